#!/usr/bin/env bash
# The numeric catalogue stays out of the way of whoever has only Awkward's kernels.
"$LOCKSTEP" list 'numeric_*' awkward_reduce_sum >/dev/null 2>&1 || exit 77 # see LOCKSTEP_SPECS
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../harness/tests/fixture.sh" ""
unset LOCKSTEP_SUITE
"$LOCKSTEP" list --json >list.json
awkwards=$("$LOCKSTEP" list --names 'awkward_*' | wc -l)
symbols=$(jq '[.kernels[].specializations[] | select(.symbol | startswith("awkward_"))] | length' list.json)

# No short name of one catalogue's kernels is also one of the other's.
# shellcheck disable=SC2016
expect holds list.json '
    def endings($prefix): [.kernels[].name | select(startswith($prefix)) | split("_") |
                           .[range(1; length):] | join("_")];
    endings("awkward_") as $old | endings("numeric_") | length > 0 and . - $old == .'

# With no NAME, a library owes all of Awkward's symbols, and no others.
build_from </dev/null
against=(--only against --against mine.so --cases 0 --json report.json)
expect_exit 1 "$LOCKSTEP" check "${against[@]}"
expect_output "the numeric kernels run only if named"
expect_output "[missing-symbol]"
expect holds report.json "(.results | length) == $symbols and all(.results[]; .kernel | startswith(\"awkward_\"))"
expect_exit 1 "$LOCKSTEP" check numeric_dot "${against[@]}"
expect_output "[missing-symbol]"

# Our own implementations owe both.
expect_exit 0 "$LOCKSTEP" check --only reference --cases 0 --json report.json
expect holds report.json 'any(.results[]; .kernel == "numeric_dot")'

# Files that were written for a kernel's earlier arguments still open.
if "$LOCKSTEP" list argsort_strings >/dev/null 2>&1; then
    cat >old.yml <<'END'
- symbol: awkward_ListOffsetArray_argsort_strings
  inputs: {fromparents: [0, 0], length: 2, stringdata: [], stringstarts: [0, 0], stringstops: [0, 0],
           is_stable: true, is_ascending: false, is_local: false}
  outputs: {tocarry: [1, 0]}
END
    expect_exit 0 "$LOCKSTEP" replay old.yml --only reference
    expect_output "specs/earlier"
    mkdir -p campaign/findings
    cp old.yml campaign/findings/awkward_ListOffsetArray_argsort_strings-model-output-0123abcd.yml
    if "$LOCKSTEP" fuzz --for 0.1s --dir probe argsort_strings >/dev/null 2>&1; then
        expect_exit 1 "$LOCKSTEP" fuzz --for 0.1s --dir campaign argsort_strings
        expect_output "earlier arguments"
    fi
    sed -i 's/fromparents/parents/' old.yml
    expect_exit 2 "$LOCKSTEP" replay old.yml --only reference
    expect_output "\`parents\`"
    known=$checkout/specs/known/awkward-cpp-56.yml
    expect_exit 1 "$LOCKSTEP" check argsort_strings "${against[@]}" --known "$known"
    sed 's/(fromparents/(parents/' "$known" >misspelt.yml
    expect_exit 2 "$LOCKSTEP" check argsort_strings "${against[@]}" --known misspelt.yml
fi

echo 'kernels: [{name: other, specializations: [{name: other, args: [{name: n, type: bool, dir: in}]}]}]' >other.yml
expect_exit 0 "$LOCKSTEP" import other.yml --dry-run
expect_output "1 new, $awkwards gone"
expect_no_output numeric_
expect_summary
