/* Kernels that are right until a fault is switched on. They show that the harness can fail.
 *
 * LOCKSTEP_PLANTED_FAULT names the fault, as NAME or NAME:SIZE, and faults.txt lists them. Each
 * kernel is written from its contract and shares nothing with the generated code. */
#ifndef LOCKSTEP_HARNESS_TESTS_WRONG_PLANTED_H
#define LOCKSTEP_HARNESS_TESTS_WRONG_PLANTED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lockstep/error.h"

#define EXPORTED __attribute__((visibility("default"))) lockstep_error

bool is_planted(const char *name);

/* The SIZE of the fault, or 1. */
extern int64_t planted_size;

/* A SIZE of longN confines a fault to the lists longer than N, and lateN to those after the first
 * N. A kernel calls this as it comes to each list. */
void enter_list(int64_t index, int64_t length);
extern bool planted_here;

/* Each use looks its name up once, so it may stand in an inner loop. */
#define PLANTED(name)                                                                              \
    __extension__({                                                                                \
        static int answer = -1;                                                                    \
        (answer < 0 ? (answer = is_planted(#name)) : answer) && planted_here;                      \
    })

/* Whether `position` is the first of a tile of the fault's size, other than the first tile. */
static inline bool at_tile_edge(int64_t position) {
    return position > 0 && position % planted_size == 0;
}

static inline lockstep_error success(void) {
    return (lockstep_error){NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE};
}

static inline lockstep_error failure(const char *message, int64_t at, int64_t attempt) {
    return (lockstep_error){message, "wrong", at, attempt};
}

/* A read that the compiler must keep. */
static inline int64_t peek(const int64_t *address) {
    return *(const volatile int64_t *)address;
}

#endif
