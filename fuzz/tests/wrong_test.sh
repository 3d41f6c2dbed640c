#!/usr/bin/env bash
# wrong_test.sh LIBRARY GROUP SECONDS [OPTION...]: with no corpus, a campaign finds each planted
# fault within 15 seconds, and still has one finding after SECONDS more.
# shellcheck source=harness/tests/wrong/faults.sh
source "$(dirname "$0")/../../harness/tests/wrong/faults.sh"
# shellcheck source=fuzz/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"
unset LOCKSTEP_SUITE

has_verdict() {
    any_file "$fault/findings" -name '*.yml' || ! kill -0 "$campaign"
}

while read -r symbol fault _; do
    LOCKSTEP_PLANTED_FAULT=$fault "$LOCKSTEP" fuzz "$symbol" --against "$1" --for 15s --jobs 1 \
        --dir "$fault" --json report.json "${@:4}" >log 2>&1 &
    campaign=$!
    await has_verdict
    sleep "$3"
    kill $campaign 2>/dev/null
    wait $campaign
    code=$?
    output="$fault: $(<log)"
    expect test $code = 1
    expect has_files 1 "$fault"/findings/*.yml
    expect holds report.json '[.results[].findings[] | .flaky] | length > 0 and all(not)'
    echo "$fault $(jq .campaign.seconds report.json)"
done < <(list_faults "$2")
expect_summary
