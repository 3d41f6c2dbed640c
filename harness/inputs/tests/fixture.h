/* A stand-in for the harness: it lends the draws memory, and calls them as generated code would. */
#ifndef LOCKSTEP_HARNESS_INPUTS_TESTS_FIXTURE_H
#define LOCKSTEP_HARNESS_INPUTS_TESTS_FIXTURE_H

#include <stdlib.h>

#include "harness/inputs/drawer.h"
#include "harness/inputs/elements.h"

#define MOST_BLOCKS 64

typedef struct fixture {
    ls_run run;
    ls_drawer drawer;
    void *blocks[MOST_BLOCKS];
    int block_count;
    ls_value results[3];
} fixture;

/* Each block is its own allocation, so that a sanitizer sees a draw stray from it. */
static inline void *fixture_allocate(ls_run *run, int64_t count, size_t element_size) {
    fixture *f = (fixture *)run;
    void *block = calloc((size_t)count * element_size + (count == 0), 1);
    if (block == NULL || f->block_count == MOST_BLOCKS) {
        abort();
    }
    return f->blocks[f->block_count++] = block;
}

static inline void fixture_free(fixture *f) {
    while (f->block_count > 0) {
        free(f->blocks[--f->block_count]);
    }
}

static inline void fixture_start(fixture *f, const ls_tape *tape, int64_t size_cap) {
    fixture_free(f);
    f->run.allocate = fixture_allocate;
    ls_drawer_start(&f->drawer, tape, size_cap);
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
#define INTEGER_CASE(id, name, c_type)                                                             \
    case id:                                                                                       \
        return (int64_t)((const c_type *)array.data)[index];
        LS_TYPES(INTEGER_CASE) /* NOLINT(bugprone-signed-char-misuse,cert-str34-c) */
#undef INTEGER_CASE
    default:
        abort();
    }
}

#endif
