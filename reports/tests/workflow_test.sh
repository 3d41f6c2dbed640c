#!/usr/bin/env bash
# The workflow that users copy is valid, and gives Lockstep only flags that it has.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
command -v actionlint >/dev/null || exit 77
example=$checkout/examples/github-actions
expect_exit 0 actionlint "$example/lockstep.yaml"

# A pull request from a fork gets no variables and no secrets, so only the job that never runs for
# one may use them.
expect_exit 1 grep -E '(vars|secrets)[.]' <(sed '/^  gpu:/,/^$/d' "$example/lockstep.yaml")
expect grep -q "github.event_name != 'pull_request'" <(sed -n '/^  gpu:/,/^$/p' "$example/lockstep.yaml")

while read -r _ command rest; do
    expect_exit 0 "$LOCKSTEP" "$command" --help
    for word in $rest; do
        [[ $word != --* ]] || expect grep -qE -- "${word}[= ]" <<<"$output"
    done
done < <(sed -e :a -e '/\\$/{N; s/\\\n//; ba}' "$example/lockstep.yaml" | grep -E '^ +lockstep [a-z]+ ')
expect test $met -gt 30
expect_summary
