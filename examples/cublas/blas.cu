// cuBLAS behind the specs' prototypes.
#include <cublas_v2.h>

#include "blas_against_cuda.h"

template <class Routine, class... Arguments>
static lockstep_error call(cudaStream_t stream, Routine routine, Arguments... arguments) {
    static cublasHandle_t handle = nullptr;
    cublasStatus_t status = handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&handle);
    status = status ? status : cublasSetStream(handle, stream);
    status = status ? status : routine(handle, arguments...);
    return status ? lockstep_error{cublasGetStatusString(status), LOCKSTEP_COULD_NOT_RUN, 0, 0}
                  : lockstep_success();
}

static cublasFillMode_t triangle(bool lower) {
    return lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

lockstep_error axpy_float32_cuda(cudaStream_t stream, int32_t n, float alpha, const float *x,
                                 int32_t incx, float *y, int32_t incy) {
    return call(stream, cublasSaxpy, n, &alpha, x, incx, y, incy);
}

lockstep_error axpy_float64_cuda(cudaStream_t stream, int32_t n, double alpha, const double *x,
                                 int32_t incx, double *y, int32_t incy) {
    return call(stream, cublasDaxpy, n, &alpha, x, incx, y, incy);
}

lockstep_error syrk_float32_cuda(cudaStream_t stream, bool lower, int32_t n, int32_t k, float alpha,
                                 const float *a, int32_t lda, float beta, float *c, int32_t ldc) {
    return call(stream, cublasSsyrk, triangle(lower), CUBLAS_OP_N, n, k, &alpha, a, lda, &beta, c,
                ldc);
}

lockstep_error syrk_float64_cuda(cudaStream_t stream, bool lower, int32_t n, int32_t k,
                                 double alpha, const double *a, int32_t lda, double beta, double *c,
                                 int32_t ldc) {
    return call(stream, cublasDsyrk, triangle(lower), CUBLAS_OP_N, n, k, &alpha, a, lda, &beta, c,
                ldc);
}
