#!/usr/bin/env bash
# A library that nobody here wrote passes on general values, and its one fault is found.
flags=$(pkg-config --cflags --libs openblas 2>/dev/null) || exit 77
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE
export OPENBLAS_NUM_THREADS=1
specs=$checkout/harness/rounding/tests/openblas
against=(--only against --against libopenblas.so)
sizes=(--cases 1000 --max-size 1000 --json report.json)

expect_exit 0 "$LOCKSTEP" check "$specs"/{axpy,dot,dotu,nrm2,gemv}.yml "${against[@]}" "${sizes[@]}"
expect holds report.json '.summary.passed == 10 and
    all(.results[]; .kernel == "axpy" or .counts.within_bounds > 0)'
expect_output "against: /"

expect_exit 0 "$LOCKSTEP" check "$checkout"/specs/kernels/numeric/{dot,syrk}.yml "${sizes[@]}" \
    --only against --against "$specs/blas.c" --build-flags "$flags"
expect holds report.json '.summary.passed == 4 and all(.results[]; .counts.within_bounds > 0)'

for spec in "$specs"/{axpy,dot,gemv}.yml; do
    grep -v ^returns "$spec" >"unsaid-${spec##*/}"
done
expect_exit 1 "$LOCKSTEP" check unsaid-*.yml "${against[@]}" "${sizes[@]}"
expect holds report.json '[.results[].findings[].kind] == [range(6) | "returns"]'

# The fault is of this release, in its kernels for x86-64.
if [[ $(pkg-config --modversion openblas) == 0.3.21 && $(uname -m) == x86_64 ]]; then
    expect_exit 1 "$LOCKSTEP" check "$specs/iamax.yml" "${against[@]}" --max-size 100
    expect_output "[output]: at[0] is"
    expect_output "nan"
fi
expect_summary
