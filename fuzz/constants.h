/* Numbers that a fault may hang on: what an instrumented library compares, what it keeps in
 * read-only data, what the spec says, and the round numbers that people choose as markers. */
#ifndef LOCKSTEP_FUZZ_CONSTANTS_H
#define LOCKSTEP_FUZZ_CONSTANTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Constant {
    int64_t value;
    bool is_bits; /* of a float, where it meets one; otherwise it is a whole number */
} Constant;

/* For code that is not instrumented, but interpreted. A constant comes first. */
void constants_note(const void *place, uint64_t first, uint64_t second, int bits, bool is_constant);

void constants_read_spec(const char *text);

Constant constants_pick(uint64_t noise);

/* Constants that the code compares with one after another, as it does for a magic word. Returns
 * how many, up to `most`. */
int constants_pick_run(int64_t *values, int most, uint64_t noise);

/* By how much the two sides of some comparison differed when it last ran, or 0. */
int64_t constants_pick_gap(uint64_t noise);

/* Gives each constant that code has compared with, once. Returns false if there is no new one. */
bool constants_next_new(int64_t *value);

#endif
