/* OpenBLAS, under the names of the numeric catalogue's specs and of those beside this file. */
#include <cblas.h>
#include <lockstep/error.h>
#include <stdbool.h>

static int at_least_one(int n) {
    return n > 1 ? n : 1;
}

#define KERNELS(name, T, letter)                                                                   \
    lockstep_error numeric_dot_##name(T out[], const T x[], const T y[], int64_t n) {              \
        out[0] = cblas_##letter##dot((int)n, x, 1, y, 1);                                          \
        return lockstep_success();                                                                 \
    }                                                                                              \
    lockstep_error nrm2_##name(T out[], const T x[], int n) {                                      \
        out[0] = cblas_##letter##nrm2(n, x, 1);                                                    \
        return lockstep_success();                                                                 \
    }                                                                                              \
    lockstep_error gemv_##name(T y[], const T a[], const T x[], T alpha, bool by_rows, int rows,   \
                               int width) {                                                        \
        cblas_##letter##gemv(by_rows ? CblasRowMajor : CblasColMajor, CblasNoTrans, rows, width,   \
                             alpha, a, at_least_one(by_rows ? width : rows), x, 1, 1, y, 1);       \
        return lockstep_success();                                                                 \
    }                                                                                              \
    lockstep_error numeric_syrk_##name(T c[], const T a[], T alpha, T beta, int64_t n,             \
                                       int64_t k) {                                                \
        cblas_##letter##syrk(CblasRowMajor, CblasLower, CblasNoTrans, (int)n, (int)k, alpha, a,    \
                             at_least_one((int)k), beta, c, at_least_one((int)n));                 \
        return lockstep_success();                                                                 \
    }

KERNELS(float32, float, s)
KERNELS(float64, double, d)

lockstep_error iamax(int64_t out[], const float x[], int n) {
    out[0] = (int64_t)cblas_isamax(n, x, 1);
    return lockstep_success();
}
