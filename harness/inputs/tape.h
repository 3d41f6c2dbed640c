/* The bytes that a case is drawn from.
 *
 * A case is wholly determined by its tape and a cap on its size. Every tape is legal, reads as
 * zeros once it is exhausted, and gives the simplest case when it is all zeros. A tape holds no
 * pointers, so it may be copied or shared between processes. */
#ifndef LOCKSTEP_HARNESS_INPUTS_TAPE_H
#define LOCKSTEP_HARNESS_INPUTS_TAPE_H

#include <stddef.h>
#include <stdint.h>

#define LS_TAPE_CAPACITY 2048
/* The largest size that a tape can ask for. */
#define LS_LARGEST_SIZE ((INT64_C(1) << 40) - 1)

typedef struct ls_tape {
    size_t length;
    uint8_t bytes[LS_TAPE_CAPACITY];
} ls_tape;

/* Takes a fuzzer's bytes, as far as they fit. */
void ls_tape_from_bytes(ls_tape *tape, const uint8_t *bytes, size_t length);
/* Fills the whole tape from a generator. */
void ls_tape_from_seed(ls_tape *tape, uint64_t seed);

/* About how many lists or elements the case has, before any cap. */
int64_t ls_tape_size(const ls_tape *tape);
void ls_tape_set_size(ls_tape *tape, int64_t size);

#endif
