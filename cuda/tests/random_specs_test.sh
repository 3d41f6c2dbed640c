#!/usr/bin/env bash
# Either the planner refuses a random definition and says why, or the model agrees with the
# reference on it. So does CUDA, where there is a GPU.
#
# Usage: random_specs_test.sh RANDOM_SPECS FIRST_SEED COUNT
writer=$(readlink -f "$1")
# shellcheck source=cli/tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cli/tests/expect.sh"

mkdir random
expect "$writer" random "$2" "$3"
planned=()
for spec in random/*.yml; do
    if "$LOCKSTEP" explain "$spec" >/dev/null 2>&1; then
        planned+=("$spec")
    else
        expect_exit 2 "$LOCKSTEP" explain "$spec"
        expect grep -qE 'cannot run in parallel|cannot stand in a loop that runs in one' <<<"$output"
    fi
done
echo "${#planned[@]} of $3 definitions were planned"
expect test $((2 * ${#planned[@]})) -ge "$3"
expect_exit 0 "$LOCKSTEP" check --cases 400 --max-size 300 --require model "${planned[@]}"
expect_summary
