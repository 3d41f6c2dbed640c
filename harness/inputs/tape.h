/* The bytes that a case is drawn from.
 *
 * A case is wholly determined by its tape and a cap on its size. Every tape is legal, reads as
 * zeros once it is exhausted, and gives the simplest case when it is all zeros. A tape holds no
 * pointers, so it may be copied or shared between processes. */
#ifndef LOCKSTEP_HARNESS_INPUTS_TAPE_H
#define LOCKSTEP_HARNESS_INPUTS_TAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The header and the slots come first (header.h), and then the trailer (trailer.h). */
#define LS_SLOTS_END 2048
#define LS_TAPE_CAPACITY (LS_SLOTS_END + 64)
/* The largest size that a tape can ask for. */
#define LS_LARGEST_SIZE ((INT64_C(1) << 40) - 1)

typedef struct ls_tape {
    size_t length;
    uint8_t bytes[LS_TAPE_CAPACITY];
} ls_tape;

/* Takes a fuzzer's bytes, as far as they fit. */
void ls_tape_from_bytes(ls_tape *tape, const uint8_t *bytes, size_t length);
/* Fills the header and the slots from a generator. */
void ls_tape_from_seed(ls_tape *tape, uint64_t seed);

/* About how many lists or elements the case has, before any cap. */
int64_t ls_tape_size(const ls_tape *tape);
void ls_tape_set_size(ls_tape *tape, int64_t size);

/* Makes it the tape of a case with the same scalars and the same lengths of arrays, but with other
 * contents. */
void ls_tape_twin(ls_tape *tape);

/* Whether it asks for an array of some 2^31 elements, nearly all zeros. Its size is still small. */
bool ls_tape_is_sparse(const ls_tape *tape);

#endif
