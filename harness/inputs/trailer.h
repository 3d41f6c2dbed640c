/* The end of a tape, which asks for what chance alone would never draw.
 *
 * It lies at a fixed place past the last slot. Most tapes stop short of it, and so ask for nothing.
 */
#ifndef LOCKSTEP_HARNESS_INPUTS_TRAILER_H
#define LOCKSTEP_HARNESS_INPUTS_TRAILER_H

#include "harness/inputs/tape.h"

#define LS_PINS 4

/* Bits of a pin's `form`. */
enum {
    LS_PIN_BITS = 1,      /* for a float, the value is its bits and not a whole number */
    LS_PIN_EVERYWHERE = 2 /* it fills the array */
};

/* An exact value for one draw, which takes it if it could legally have drawn it. */
typedef struct ls_pin {
    uint8_t draw; /* counted from 1 */
    uint8_t form;
    uint8_t where[2]; /* in an array */
    uint8_t value[8];
} ls_pin;

/* Whole tiles of one special value, in the longest list of an array. */
typedef struct ls_tiles {
    uint8_t power; /* a tile has 2^power elements; 0 for none */
    uint8_t first; /* 0 or 1: that tile. Otherwise all from that one on */
    uint8_t value; /* which of the type's limits */
    uint8_t array; /* counted from 1 among the arrays of values; 0 for all */
} ls_tiles;

/* Floats on which every order of a sum is exact, so that no bound on rounding hides a lost element.
 * None is zero. */
typedef enum ls_exact {
    LS_EXACT_ONES,     /* whose differences are exact too, as a softmax needs */
    LS_EXACT_POSITIVE, /* 1 to 3 */
    LS_EXACT_SIGNS,    /* 1 and -1, whose product is exact too */
    /* Each list of the first array adds up to 0, as does its product with a later array. Then a
     * mean is exact, and one element shows even in a total of 8 bits. */
    LS_EXACT_BALANCED,
    LS_EXACT_COUNT
} ls_exact;

typedef struct ls_trailer {
    uint8_t twin; /* see ls_tape_twin */
    /* Lists leave no content unused, and a peak or a pit stands among values from 1 to 8, so that
     * a sum depends on every element. */
    uint8_t rough;
    ls_tiles tiles;
    /* Above 0, the case is sparse: the size draw that has the focus takes this in place of the
     * case's size, which stays small. See sparse.h. */
    uint8_t extent[5];
    uint8_t shared; /* the size draw after that one takes the extent too */
    uint8_t exact;  /* a theme of ls_exact */
    uint8_t unused[3];
    ls_pin pins[LS_PINS];
} ls_trailer;

ls_trailer ls_tape_trailer(const ls_tape *tape);
/* A trailer of zeros is left off. */
void ls_tape_set_trailer(ls_tape *tape, const ls_trailer *trailer);

/* Numbers on a tape are little-endian. */
uint64_t ls_read_number(const uint8_t *bytes, size_t length);
void ls_write_number(uint8_t *bytes, size_t length, uint64_t number);

#endif
