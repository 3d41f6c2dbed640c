/* Subscripts, budgets and memory for the checked build. */

#define LS_SUCCESS ((lockstep_error){NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE})
#define LS_OUT_OF_LINE static __attribute__((unused, noinline))
#define LS_IN_LINE static inline __attribute__((unused, always_inline))

LS_OUT_OF_LINE __attribute__((cold)) _Noreturn void
ls_give_up(ls_run *run, ls_stop why, const ls_place *place, int64_t first, int64_t second) {
    run->stop(run, why, place, first, second);
    __builtin_trap();
}

LS_IN_LINE void ls_step(ls_run *run, const ls_place *place) {
    if (--run->steps_left < 0) {
        ls_give_up(run, LS_STOP_STEPS, place, 0, 0);
    }
}

LS_IN_LINE void *ls_at(ls_run *run, ls_array array, int64_t index, size_t size,
                       const ls_place *place) {
    if ((uint64_t)index >= (uint64_t)array.length) {
        ls_give_up(run, LS_STOP_SUBSCRIPT, place, index, array.length);
    }
    return (char *)array.data + (size_t)index * size;
}

#ifdef LS_MARKS_TOUCHES
#include <lockstep/touches.h>

__attribute__((visibility("default"))) ls_touches lockstep_touches;

/* An element is aligned to its size, so its bits lie in one byte of a map. */
LS_IN_LINE void *ls_touch(void *element, size_t size, bool stores) {
    const ls_touches *touches = &lockstep_touches;
    size_t at = (uintptr_t)element - (uintptr_t)touches->start;
    unsigned bits = ((1U << size) - 1) << at % 8;
    if (at < touches->bytes && stores) {
        touches->written[at / 8] |= (uint8_t)bits;
    } else if (at < touches->bytes) {
        touches->read[at / 8] |= (uint8_t)(bits & ~touches->written[at / 8]);
    }
    return element;
}
#define LS_TOUCHING_AT(name, stores)                                                               \
    LS_IN_LINE void *name(ls_run *run, ls_array array, int64_t index, size_t size,                 \
                          const ls_place *place) {                                                 \
        return ls_touch(ls_at(run, array, index, size, place), size, stores);                      \
    }
LS_TOUCHING_AT(ls_load_at, false)
LS_TOUCHING_AT(ls_store_at, true)
#else
#define ls_load_at ls_at
#define ls_store_at ls_at
#endif

/* For a key, all of which may be compared. */
LS_IN_LINE const uint8_t *ls_load_bytes(ls_array bytes) {
#ifdef LS_MARKS_TOUCHES
    for (int64_t i = 0; i < bytes.length; i++) {
        ls_touch((char *)bytes.data + i, 1, false);
    }
#endif
    return bytes.data;
}

LS_IN_LINE void ls_note_overflow(ls_run *run, int64_t value, int64_t highest) {
    if (value > highest && run->overflow != NULL) {
        run->overflow(run, value, highest);
    }
}

LS_OUT_OF_LINE ls_array ls_slice(ls_run *run, ls_array array, int64_t from, int64_t to, size_t size,
                                 const ls_place *place) {
    if (to <= from) {
        return (ls_array){array.data, 0};
    }
    (void)ls_at(run, array, to - 1, size, place);
    return (ls_array){ls_at(run, array, from, size, place), to - from};
}

LS_OUT_OF_LINE ls_array ls_zeros(ls_run *run, int64_t count, size_t size) {
    count = ls_max_int64(count, 0);
    return (ls_array){run->allocate(run, count, size), count};
}

/* Makes room for `count` elements, and keeps the first `kept`. */
LS_OUT_OF_LINE void ls_enlarge(ls_run *run, ls_buffer *buffer, int64_t count, int64_t kept,
                               size_t size) {
    int64_t capacity = ls_max_int64(count, 2 * buffer->capacity);
    void *data = run->allocate(run, capacity, size);
    if (kept > 0) {
        memcpy(data, buffer->data, (size_t)kept * size);
    }
    *buffer = (ls_buffer){data, capacity};
}

LS_IN_LINE void ls_reserve(ls_run *run, ls_buffer *buffer, int64_t count, int64_t kept,
                           size_t size) {
    if (count > buffer->capacity) {
        ls_enlarge(run, buffer, count, kept, size);
    }
}

LS_OUT_OF_LINE void ls_fit(ls_run *run, ls_array *input, int64_t declared, const ls_place *place) {
    if (input->length < declared) {
        ls_give_up(run, LS_STOP_SHORT, place, input->length, declared);
    }
    input->length = ls_max_int64(declared, 0);
}

LS_OUT_OF_LINE void ls_fit_rows(ls_run *run, ls_array table, int64_t declared,
                                const ls_place *place) {
    for (int64_t row = 0; row < table.length; row++) {
        ls_fit(run, (ls_array *)table.data + row, declared, place);
    }
}

LS_OUT_OF_LINE ls_array ls_size_rows(ls_run *run, int64_t rows, int64_t length) {
    ls_array table = ls_zeros(run, rows, sizeof(ls_array));
    for (int64_t row = 0; row < table.length; row++) {
        ((ls_array *)table.data)[row].length = ls_max_int64(length, 0);
    }
    return table;
}
