/* A stand-in for the harness: it lends the draws memory, and calls them as generated code would. */
#ifndef LOCKSTEP_HARNESS_INPUTS_TESTS_FIXTURE_H
#define LOCKSTEP_HARNESS_INPUTS_TESTS_FIXTURE_H

#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "harness/inputs/drawer.h"
#include "harness/inputs/elements.h"

#define MOST_BLOCKS 64
#define MOST_BYTES (1 << 26)

typedef struct fixture {
    ls_run run;
    ls_drawer drawer;
    void *blocks[MOST_BLOCKS];
    int block_count;
    struct {
        void *start;
        size_t bytes;
    } maps[MOST_BLOCKS];
    int map_count;
    ls_value results[3];
    jmp_buf *escape; /* inside fixture_given */
} fixture;

static inline _Noreturn void fixture_leave(fixture *f) {
    if (f->escape == NULL) {
        abort();
    }
    longjmp(*f->escape, 1);
}

/* Each block is its own allocation, so that a sanitizer sees a draw stray from it. */
static inline void *fixture_allocate(ls_run *run, int64_t count, size_t element_size) {
    fixture *f = (fixture *)run;
    if ((uint64_t)count > MOST_BYTES / element_size) {
        fixture_leave(f);
    }
    void *block = calloc((size_t)count * element_size + (count == 0), 1);
    if (block == NULL || f->block_count == MOST_BLOCKS) {
        abort();
    }
    return f->blocks[f->block_count++] = block;
}

static inline void *fixture_allocate_sparse(ls_run *run, int64_t count, size_t element_size) {
    fixture *f = (fixture *)run;
    size_t bytes = (size_t)count * element_size;
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED || f->map_count == MOST_BLOCKS) {
        abort();
    }
    f->maps[f->map_count].bytes = bytes;
    return f->maps[f->map_count++].start = start;
}

static inline void fixture_overflow(ls_run *run, int64_t value, int64_t highest) {
    fixture *f = (fixture *)run;
    if (ls_drawer_overflow(&f->drawer, value, highest)) {
        fixture_leave(f);
    }
}

static inline void fixture_free(fixture *f) {
    while (f->map_count > 0) {
        f->map_count--;
        munmap(f->maps[f->map_count].start, f->maps[f->map_count].bytes);
    }
    while (f->block_count > 0) {
        free(f->blocks[--f->block_count]);
    }
}

static inline void fixture_start(fixture *f, const ls_tape *tape, int64_t size_cap) {
    fixture_free(f);
    f->run.allocate = fixture_allocate;
    f->run.allocate_sparse = fixture_allocate_sparse;
    f->run.overflow = fixture_overflow;
    ls_drawer_start(&f->drawer, tape, size_cap);
}

static inline bool fixture_finishes(fixture *f, void (*given)(void)) {
    jmp_buf escape;
    f->escape = &escape;
    if (setjmp(escape) != 0) {
        f->escape = NULL;
        return false;
    }
    given();
    f->escape = NULL;
    return true;
}

/* Draws a case as the harness does. Returns false if it is over budget. */
static inline bool fixture_given(fixture *f, const ls_tape *tape, void (*given)(void)) {
    bool finished;
    fixture_start(f, tape, 0);
    do {
        fixture_free(f);
        finished = fixture_finishes(f, given);
    } while (ls_drawer_again(&f->drawer));
    return finished;
}

static inline ls_value fixture_draw(fixture *f, ls_draw which, ls_type type,
                                    const ls_value *parameters) {
    ls_drawer_draw(&f->drawer, &f->run, which, type, parameters, f->results);
    return f->results[0];
}

/* Gives the first result; all of them are in `f->results`. */
#define DRAW(f, name, type, ...) fixture_draw(f, LS_DRAW_##name, type, (ls_value[]){__VA_ARGS__})

static inline ls_array any_offsets(fixture *f) {
    return DRAW(f, OFFSETS, LS_INT64, {-1}, {0}, {-1}, {0}, {-1}, {0}, {0}).array;
}

static inline int64_t integer_at(ls_array array, ls_type type, int64_t index) {
    switch (type) {
#define INTEGER_CASE(id, name, c_type, ...)                                                        \
    case id:                                                                                       \
        return (int64_t)((const c_type *)array.data)[index];
        LS_TYPES(INTEGER_CASE) /* NOLINT(bugprone-*,cert-str34-c) */
#undef INTEGER_CASE
    default:
        abort();
    }
}

#endif
