/* The maths functions are one text for both widths, and for C, C++ and CUDA. They use only
 * operations that IEEE 754 rounds correctly, so they give the same bits everywhere, provided that
 * nothing is contracted. LS_EITHER chooses the width. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LS_(name) LS_EITHER(ls_##name##_float32, ls_##name##_float64)
#define Real LS_EITHER(float, double)
#define Word LS_EITHER(uint32_t, uint64_t)
#define Pair LS_(pair)
#define LS_FRACTION LS_EITHER(23, 52)
#define LS_BIAS LS_EITHER(127, 1023)
#define LS_SIGN ((Word)1 << LS_EITHER(31, 63))

#ifdef __CUDACC__
#define LS_OFTEN static __host__ __device__ __forceinline__
#define LS_SELDOM static __host__ __device__ __noinline__
#elif defined(__GNUC__) || defined(__clang__)
#define LS_OFTEN static inline __attribute__((unused))
#define LS_SELDOM static __attribute__((unused, noinline))
#else
#include <math.h>
#define LS_OFTEN static inline
#define LS_SELDOM static
#endif
