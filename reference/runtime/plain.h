/* What only the reference that ships needs: linkage, results and memory. */
#include <stdlib.h>

#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define LS_VISIBLE __attribute__((visibility("default")))
#else
#define LS_VISIBLE
#endif
#ifdef __cplusplus
#define LS_PUBLIC extern "C" LS_VISIBLE
#else
#define LS_PUBLIC LS_VISIBLE
#endif

LS_HELPER lockstep_error ls_failure(const char *str, const char *filename, int64_t identity,
                                    int64_t attempt) {
    lockstep_error error = {str, filename, identity, attempt};
    return error;
}

#define LS_NO_MEMORY ls_failure("out of memory", __FILE__, LOCKSTEP_NONE, LOCKSTEP_NONE)

/* These change nothing. They stand where a compiler might warn that it knows the outcome, as of
 * `x < 0` in the one specialization where x is unsigned. */
#define LS_VALUE(name, T)                                                                          \
    LS_HELPER T ls_value_##name(T a) {                                                             \
        return a;                                                                                  \
    }
LS_VALUE(bool, bool)
LS_VALUE(int64, int64_t)
LS_VALUE(uint64, uint64_t)

/* Makes room for `count` elements. What the buffer held is lost. */
LS_HELPER bool ls_reserve(ls_buffer *buffer, int64_t count, size_t size) {
    if (buffer->data == NULL || count > buffer->capacity) {
        free(buffer->data);
        buffer->capacity = count > 0 ? count : 1;
        bool fits = (uint64_t)buffer->capacity <= (uint64_t)PTRDIFF_MAX / size;
        buffer->data = fits ? calloc((size_t)buffer->capacity, size) : NULL;
    }
    return buffer->data != NULL;
}

LS_HELPER bool ls_reserve_zeros(ls_buffer *buffer, int64_t count, size_t size) {
    buffer->capacity = -1;
    return ls_reserve(buffer, ls_max_int64(count, 0), size);
}
