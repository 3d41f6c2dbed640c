#!/usr/bin/env bash
# SciPy and NumPy pass the numeric catalogue on general values, and arithmetic in halves is found.
export OPENBLAS_NUM_THREADS=1 # a trial forks
python3 -c 'import scipy, sys; sys.exit(tuple(map(int, scipy.__version__.split(".")[:2])) < (1, 13))' \
    2>/dev/null || exit 77
"$LOCKSTEP" list 'numeric_*' >/dev/null 2>&1 || exit 77 # LOCKSTEP_SPECS may leave them out
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE
check() {
    PYTHONPATH=$checkout/python python3 "$checkout/harness/rounding/tests/scipy_trial.py" check \
        --only against --cases 1500 --max-size 1000 --json report.json "$@"
}

expect_exit 0 check
expect holds report.json '.summary.passed == 16 and .counts.ties > 0 and .counts.within_bounds > 1000'

KEEP_HALVES=1 expect_exit 1 check numeric_softmax_float16
expect_output "rounding allows"
expect_summary
