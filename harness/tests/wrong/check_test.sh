#!/usr/bin/env bash
# check_test.sh LIBRARY SEEDS GROUP: a default check finds each planted fault on each seed, shrinks
# it, and saves a case that shows it again. The specs' own tests are left out, so that the draws
# must do the finding. The group `none` is the library with no fault, which must pass; any
# further arguments are for its check.
# shellcheck source=harness/tests/wrong/faults.sh
source "$(dirname "$0")/faults.sh"
# shellcheck source=cli/tests/expect.sh
source "$(dirname "$0")/../../../cli/tests/expect.sh"
against=(--against "$1" --only against --time-limit 1)
seeds=$2
faults=$(list_faults "$3")

report_holds() {
    [[ $(<report.json) =~ $1 ]]
}

if [[ $3 == none ]]; then
    mapfile -t symbols < <(list_faults '*' | cut -d ' ' -f 1 | sort -u)
    expect_exit 0 "$LOCKSTEP" check "${symbols[@]}" "${against[@]}" "${@:4}"
    expect_summary
    exit
fi

while read -r symbol fault need; do
    export LOCKSTEP_PLANTED_FAULT=$fault
    for ((seed = 1; seed <= seeds; seed++)); do
        rm -rf "$fault"
        expect_exit 1 "$LOCKSTEP" check "$symbol" "${against[@]}" --no-tests --seed $seed \
            --findings "$fault" --json report.json
        output="$fault, seed $seed: $output"
        expect report_holds '"implementation": "against".*"flaky": false'
        [[ $need == sized ]] || expect report_holds '"longest": [0-8],'
    done
    expect_exit 1 "$LOCKSTEP" replay "$fault"/*.yml "${against[@]}"
    unset LOCKSTEP_PLANTED_FAULT
    expect_exit 0 "$LOCKSTEP" replay "$fault"/*.yml "${against[@]}"
done <<<"$faults"
expect_summary
