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

// Where the definition makes an access, for the model's findings.
struct Site {
    const char *array;
    int line;
};

enum class Access {
    check, // of the bounds alone
    load,
    update, // atomic
    store
};

#ifdef __CUDACC__
LS_FN void note_access(Access, const void *, int64_t, size_t, Site) {}
#else
// The model ends a primitive here if the element is outside the buffer that `array` points into, or
// if the access would race with another iteration's.
void note_access(Access access, const void *array, int64_t i, size_t size, Site site);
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
template <class T> LS_FN T input(const T *array, int64_t i, Site site = {}) {
    note_access(Access::check, array, i, sizeof(T), site);
    return array[i];
}

// An element of an array that the kernel writes.
template <class T> LS_FN T load(const T *array, int64_t i, Site site = {}) {
    note_access(Access::load, array, i, sizeof(T), site);
    return array[i];
}

template <class T>
LS_FN void store(T *array, int64_t i, typename Exactly<T>::Type value, Site site = {}) {
    note_access(Access::store, array, i, sizeof(T), site);
    array[i] = value;
}

} // namespace LS_BACK_END
} // namespace ls

#endif
