/* OpenBLAS behind the numeric catalogue's specs, which have no strides or layouts. */
#include <cblas.h>
#include <lockstep/error.h>

static int at_least_one(int n) {
    return n > 1 ? n : 1;
}

#define KERNELS(name, T, letter)                                                                   \
    lockstep_error numeric_dot_##name(T out[], const T x[], const T y[], int64_t n) {              \
        out[0] = cblas_##letter##dot((int)n, x, 1, y, 1);                                          \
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
