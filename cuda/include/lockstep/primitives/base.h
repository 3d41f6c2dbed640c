// What differs between a file compiled for CUDA and the same file compiled for the model.
#ifndef LOCKSTEP_PRIMITIVES_BASE_H
#define LOCKSTEP_PRIMITIVES_BASE_H

#include <stddef.h>
#include <stdint.h>

// LS_BACK_END names an inline namespace, which keeps the two apart in a program that has both.
#ifdef __CUDACC__
#define LS_FN __host__ __device__ __forceinline__
#define LS_ENTRY(symbol) lockstep_cuda_##symbol
#define LS_BACK_END on_cuda
#else
#define LS_FN inline
#define LS_ENTRY(symbol) lockstep_model_##symbol
#define LS_BACK_END on_model
#endif

#define LS_EXPORT extern "C" __attribute__((visibility("default")))

namespace ls {
inline namespace LS_BACK_END {

#ifdef __CUDACC__
LS_FN void note_load(const void *, size_t) {}
LS_FN void note_store(const void *, size_t) {}
#else
// The model reports two iterations of one primitive that touch an element which either stores to.
void note_load(const void *element, size_t size);
void note_store(const void *element, size_t size);
#endif

// Keeps a parameter out of template argument deduction.
template <class T> struct Exactly { using Type = T; };

// An array that the code gave a name to, or passes to a function. A table is a view of pointers.
template <class T> struct View {
    T *data;
    int64_t length;

    template <class U> LS_FN operator View<const U>() const {
        return {data, length};
    }
};

// An element of an array that nobody writes during the call. A plain load, because the compiler
// keeps a __ldg whose value is unused.
template <class T> LS_FN T input(const T *array, int64_t i) {
    return array[i];
}

// An element of an array that the kernel writes.
template <class T> LS_FN T load(const T *array, int64_t i) {
    note_load(array + i, sizeof(T));
    return array[i];
}

template <class T> LS_FN void store(T *array, int64_t i, typename Exactly<T>::Type value) {
    note_store(array + i, sizeof(T));
    array[i] = value;
}

} // namespace LS_BACK_END
} // namespace ls

#endif
