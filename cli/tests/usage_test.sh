#!/usr/bin/env bash
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/expect.sh"

expect_exit 0 "$LOCKSTEP" --version
expect grep -qE '^lockstep [0-9]+\.[0-9]+\.[0-9]+$' <<<"$output"
expect_exit 2 "$LOCKSTEP"
expect_exit 2 "$LOCKSTEP" chek
expect_output "did you mean \`check\`"

expect_exit 0 "$LOCKSTEP" --help
mapfile -t commands < <(sed -n 's/^  \([a-z]*\) .*/\1/p' <<<"$output")
expect test ${#commands[@]} -ge 5
for command in "${commands[@]}"; do
    expect_exit 0 "$LOCKSTEP" "$command" --help
    expect_output "Usage: lockstep $command"
    expect_exit 2 "$LOCKSTEP" "$command" --no-such-flag
    expect_output --no-such-flag
done

"$LOCKSTEP" --help >/dev/full 2>/dev/null
expect test $? = 2

expect_summary
