// cuBLAS, cuFFT and cuSPARSE behind the specs' prototypes.
#include <cublas_v2.h>
#include <cufftXt.h>
#include <cusparse.h>

#include <map>

#include "libraries_against_cuda.h"

// Each library's status for success is 0.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        if (call)                                                                                  \
            return lockstep_error{#call, LOCKSTEP_COULD_NOT_RUN, 0, 0};                            \
    } while (0)

template <class Routine, class... Arguments>
static lockstep_error blas(cudaStream_t stream, Routine routine, Arguments... arguments) {
    static cublasHandle_t handle = nullptr;
    if (!handle)
        TRY(cublasCreate(&handle));
    TRY(cublasSetStream(handle, stream));
    TRY(routine(handle, arguments...));
    return lockstep_success();
}

static cublasFillMode_t triangle(bool lower) {
    return lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

lockstep_error axpy_float32_cuda(cudaStream_t stream, int32_t n, float alpha, const float *x,
                                 int32_t incx, float *y, int32_t incy) {
    return blas(stream, cublasSaxpy, n, &alpha, x, incx, y, incy);
}

lockstep_error axpy_float64_cuda(cudaStream_t stream, int32_t n, double alpha, const double *x,
                                 int32_t incx, double *y, int32_t incy) {
    return blas(stream, cublasDaxpy, n, &alpha, x, incx, y, incy);
}

lockstep_error syrk_float32_cuda(cudaStream_t stream, bool lower, int32_t n, int32_t k, float alpha,
                                 const float *a, int32_t lda, float beta, float *c, int32_t ldc) {
    return blas(stream, cublasSsyrk, triangle(lower), CUBLAS_OP_N, n, k, &alpha, a, lda, &beta, c,
                ldc);
}

lockstep_error syrk_float64_cuda(cudaStream_t stream, bool lower, int32_t n, int32_t k,
                                 double alpha, const double *a, int32_t lda, double beta, double *c,
                                 int32_t ldc) {
    return blas(stream, cublasDsyrk, triangle(lower), CUBLAS_OP_N, n, k, &alpha, a, lda, &beta, c,
                ldc);
}

template <class T>
static lockstep_error dft(cudaStream_t stream, cudaDataType type, T *y, const T *x, long long n,
                          bool inverse) {
    static std::map<long long, cufftHandle> plans;
    if (n == 0)
        return lockstep_success();
    if (!plans.count(n))
        TRY(cufftPlan1d(&plans[n], n, type == CUDA_C_32F ? CUFFT_C2C : CUFFT_Z2Z, 1));
    // cuFFT needs its data aligned to a whole complex number, which the spec does not promise.
    size_t size = 2 * n * sizeof(T);
    void *data;
    TRY(cudaMallocAsync(&data, size, stream));
    TRY(cudaMemcpyAsync(data, x, size, cudaMemcpyDefault, stream));
    TRY(cufftSetStream(plans[n], stream));
    TRY(cufftXtExec(plans[n], data, data, inverse ? CUFFT_INVERSE : CUFFT_FORWARD));
    TRY(cudaMemcpyAsync(y, data, size, cudaMemcpyDefault, stream));
    TRY(cudaFreeAsync(data, stream));
    return lockstep_success();
}

extern "C" lockstep_error numeric_dft_float32_cuda(cudaStream_t stream, float *y, const float *x,
                                                   int64_t n, bool inverse) {
    return dft(stream, CUDA_C_32F, y, x, n, inverse);
}

extern "C" lockstep_error numeric_dft_float64_cuda(cudaStream_t stream, double *y, const double *x,
                                                   int64_t n, bool inverse) {
    return dft(stream, CUDA_C_64F, y, x, n, inverse);
}

template <class T>
static lockstep_error spmv(cudaStream_t stream, cudaDataType type, T *y, const T *values,
                           const int32_t *columns, const int32_t *offsets, const T *x, int64_t rows,
                           int64_t width, int64_t count) {
    static cusparseHandle_t handle = nullptr;
    if (rows == 0)
        return lockstep_success();
    if (!handle)
        TRY(cusparseCreate(&handle));
    TRY(cusparseSetStream(handle, stream));
    cusparseConstSpMatDescr_t matrix;
    cusparseConstDnVecDescr_t input;
    cusparseDnVecDescr_t output;
    TRY(cusparseCreateConstCsr(&matrix, rows, width, count, offsets, columns, values,
                               CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                               type));
    TRY(cusparseCreateConstDnVec(&input, width, x, type));
    TRY(cusparseCreateDnVec(&output, rows, y, type));
    const T one = 1, zero = 0;
    auto multiply = [&](auto routine, auto last) {
        return routine(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output,
                       type, CUSPARSE_SPMV_ALG_DEFAULT, last);
    };
    size_t size;
    void *scratch;
    TRY(multiply(cusparseSpMV_bufferSize, &size));
    TRY(cudaMallocAsync(&scratch, size, stream));
    TRY(multiply(cusparseSpMV, scratch));
    TRY(cudaFreeAsync(scratch, stream));
    TRY(cusparseDestroySpMat(matrix) || cusparseDestroyDnVec(input) ||
        cusparseDestroyDnVec(output));
    return lockstep_success();
}

lockstep_error spmv_float32_cuda(cudaStream_t stream, float *y, const float *values,
                                 const int32_t *columns, const int32_t *offsets, const float *x,
                                 int64_t rows, int64_t width, int64_t count) {
    return spmv(stream, CUDA_R_32F, y, values, columns, offsets, x, rows, width, count);
}

lockstep_error spmv_float64_cuda(cudaStream_t stream, double *y, const double *values,
                                 const int32_t *columns, const int32_t *offsets, const double *x,
                                 int64_t rows, int64_t width, int64_t count) {
    return spmv(stream, CUDA_R_64F, y, values, columns, offsets, x, rows, width, count);
}
