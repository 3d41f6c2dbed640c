/* Results and memory for the reference that ships. */
#include <stdlib.h>

#define LS_SUCCESS ((lockstep_error){NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE})
#define LS_NO_MEMORY ((lockstep_error){"out of memory", __FILE__, LOCKSTEP_NONE, LOCKSTEP_NONE})

/* Makes room for `count` elements. What the buffer held is lost. */
LS_HELPER bool ls_reserve(ls_buffer *buffer, int64_t count, size_t size) {
    if (buffer->data == NULL || count > buffer->capacity) {
        free(buffer->data);
        buffer->capacity = count > 0 ? count : 1;
        buffer->data = calloc((size_t)buffer->capacity, size);
    }
    return buffer->data != NULL;
}

LS_HELPER bool ls_reserve_zeros(ls_buffer *buffer, int64_t count, size_t size) {
    buffer->capacity = -1;
    return ls_reserve(buffer, ls_max_int64(count, 0), size);
}
