#!/usr/bin/env bash
# A library that nobody here wrote passes on general values, and its one fault is found.
read -ra openblas < <(pkg-config --cflags --libs openblas 2>/dev/null)
((${#openblas[@]} > 0)) || exit 77
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE
export OPENBLAS_NUM_THREADS=1
specs=$checkout/harness/rounding/tests/openblas
build_from "${openblas[@]}" <"$specs/blas.c"
against=(--only against --against mine.so)

expect_exit 0 "$LOCKSTEP" check "$checkout"/specs/kernels/numeric/{dot,syrk}.yml \
    "$specs"/{nrm2,gemv}.yml "${against[@]}" --cases 1000 --max-size 1000 --json report.json
expect holds report.json '.summary.passed == 8 and all(.results[]; .counts.within_bounds > 0)'

# The fault is of this release, in its kernels for x86-64.
if [[ $(pkg-config --modversion openblas) == 0.3.21 && $(uname -m) == x86_64 ]]; then
    expect_exit 1 "$LOCKSTEP" check "$specs/iamax.yml" "${against[@]}" --max-size 100
    expect_output "[output]: out[0] is"
    expect_output "nan"
fi
expect_summary
