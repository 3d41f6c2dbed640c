#!/usr/bin/env bash
# FFTW meets the tolerance of the catalogue's DFT, and a transform that is slightly wrong does not.
read -ra fftw < <(pkg-config --cflags --libs fftw3 fftw3f 2>/dev/null)
((${#fftw[@]} > 0)) || exit 77
# shellcheck source=harness/tests/fixture.sh
source "$(dirname "$0")/../../tests/fixture.sh" ""
unset LOCKSTEP_SUITE

cat >transforms.c <<'END'
#include <fftw3.h>
#include <stdbool.h>

#define TRANSFORM(name, T, fftw)                                                                \
    lockstep_error numeric_dft_##name(T *y, T *x, int64_t n, bool inverse) {                    \
        if (n == 0)                                                                             \
            return lockstep_success();                                                          \
        fftw##_plan plan = fftw##_plan_dft_1d(n, (fftw##_complex *)x, (fftw##_complex *)y,      \
                                              inverse ? FFTW_BACKWARD : FFTW_FORWARD,           \
                                              FFTW_ESTIMATE);                                   \
        fftw##_execute(plan);                                                                   \
        fftw##_destroy_plan(plan);                                                              \
        AFTERWARDS;                                                                             \
        return lockstep_success();                                                              \
    }
TRANSFORM(float32, float, fftwf)
TRANSFORM(float64, double, fftw)
END
check() {
    "$LOCKSTEP" check "$checkout/specs/kernels/numeric/dft.yml" --only against --against mine.so \
        --cases 2000 --no-tests --no-shrink --json report.json
}

build_from -DAFTERWARDS= "${fftw[@]}" <transforms.c
expect_exit 0 check
expect holds report.json '.summary.passed == 2 and
    all(.results[]; .counts.within_bounds > 500 and .counts.unjudged == 0)'

# One output loses its last seven bits or so.
build_from '-DAFTERWARDS=y[n] *= 1 + (sizeof *y == 4 ? 0x1p-16 : 0x1p-45)' "${fftw[@]}" <transforms.c
expect_exit 1 check
expect_output "0 passed, 2 failed"
expect_output "its tolerance is"
expect_summary
