#!/usr/bin/env bash
# A run that does not reach its end leaves no report that passes.
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../cli/tests/expect.sh"
spec=specs/folds/count.yml

mkdir passed
expect_exit 0 "$LOCKSTEP" coverage $spec --only reference --cases 20 --dir passed
expect_exit 0 "$LOCKSTEP" mutate $spec --cases 20 --sample 2 --json passed/mutate.json
expect_exit 0 "$LOCKSTEP" check $spec --only reference --cases 20 --json passed/own.json \
    --junit passed/own.xml
cp "$checkout"/reports/tests/format-1/{fuzz,bench}.json passed
expect_exit 0 "$LOCKSTEP" report passed/*.json

# after CODE WORD...: a run over the reports that passed.
after() {
    rm -rf out && cp -r passed out
    expect_exit "$1" "$LOCKSTEP" "${@:2}"
}
unfinished() {
    expect_exit 1 "$LOCKSTEP" report "out/$1.json" --markdown /dev/stdout
    expect_output "Failed: $1"
    expect_output "did not finish"
}

for mistake in missing.yml --unknown -Z --seed=x; do
    after 2 coverage "$mistake" --dir out
    unfinished coverage
    unfinished check
    after 2 mutate "$mistake" --json out/mutate.json
    unfinished mutate
done
for command in check replay fuzz bench; do
    kind=${command/replay/check}
    after 2 $command --unknown --json "out/$kind.json"
    unfinished "$kind"
done
after 2 check missing.yml --junit out/own.xml
expect grep -q 'errors="1"' out/own.xml
after 2 coverage --dir out --from missing.info
unfinished coverage
after 0 coverage --dir out --from out/coverage.info
expect_exit 0 "$LOCKSTEP" report out/check.json out/coverage.json
after 2 coverage --dir out --from out/coverage.info missing.yml
unfinished check
after 0 mutate --json out/mutate.json --help
expect cmp passed/mutate.json out/mutate.json
after 2 mutate missing.yml --json $spec
expect grep -q definition $spec

# This run waits for its input until it is killed.
mkfifo never
"$LOCKSTEP" coverage --from never --dir out &
exec 3>never
kill -KILL $!
wait $! 2>/dev/null
unfinished coverage
expect_summary
