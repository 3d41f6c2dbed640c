#!/usr/bin/env bash
# --vectors: cases in the layout of Awkward Array's test data.
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/fixture.sh"

# vector VALUES INDEX RESULT [MESSAGE]
vector() {
    jq -cn --argjson values "$1" --argjson index "$2" --argjson result "$3" --arg message "${4:-}" \
        '{error: ($message != ""), $message, outputs: {$result},
          inputs: {$values, count: ($values | length), $index, length: ($index | length)}}'
}

# with_vectors CODE TEXT VECTOR...
with_vectors() {
    jq -s '{"unit-tests": [{name: "lookup", tests: .}]}' <<<"${*:3}" >vectors.json
    expect_exit "$1" "$LOCKSTEP" check --cases 0 --no-tests --vectors vectors.json --json report.json
    expect_output "$2"
}

sound=$(vector '[1, 2]' '[1, 0]' '[4, 2]')
with_vectors 0 "vectors: 3 cases in 6 runs, and 0 invalid" "$sound" \
    "$(vector '[1]' '[0]' '[2, 123]')" "$(vector '[1]' '[1]' '[]' 'out of range')"
expect_output "4 passed, 0 failed"
with_vectors 1 "case 1 of lookup in vectors.json" "$sound" "$(vector '[1]' '[0]' '[3]')"
with_vectors 1 "fails with \"other\"" "$(vector '[1]' '[1]' '[]' other)"

# A buffer that is too short for what the definition stores, even on its way to a failure.
with_vectors 0 "invalid vector: lookup 1: \`result\` has length 1 but needs 2" "$sound" \
    "$(vector '[1]' '[0, 0]' '[2]')" "$(vector '[1]' '[0, 1]' '[]' 'out of range')"
expect holds report.json '.vectors.cases == 1 and (.vectors.invalid | keys) == ["lookup 1", "lookup 2"]'

with_vectors 2 "every case of vectors.json for these kernels is invalid" "$(vector '[1]' '[0, 0]' '[2]')"
expect_exit 1 "$LOCKSTEP" report report.json
expect_no_output Passed

# Numbers that are not finite, as Python writes them.
for answer in 'NaN, Infinity, -Infinity:0' 'NaN, Infinity, Infinity:1'; do
    echo '{"unit-tests": [{"name": "lookup", "tests": [{"message": "a \" NaN", "inputs": {"values":
        [NaN, Infinity, -Infinity], "count": 3, "index": [0, 1, 2], "length": 3},
        "outputs": {"result": ['"${answer%:*}"']}}]}]}' >vectors.json
    expect_exit "${answer#*:}" "$LOCKSTEP" check --cases 0 --no-tests --vectors vectors.json
done

with_vectors 2 "\`index\` holds something other than a number" "$(vector '[1]' '["a"]' '[2]')"
with_vectors 2 "\`cuont\` is not an argument" "${sound/count/cuont}"
with_vectors 2 "has no case for these kernels"
echo '{"unit-tests": [' >vectors.json
expect_exit 2 "$LOCKSTEP" check --vectors vectors.json
expect_output "vectors.json:2:"
echo '[]' >vectors.json
expect_exit 2 "$LOCKSTEP" check --vectors vectors.json
expect_summary
