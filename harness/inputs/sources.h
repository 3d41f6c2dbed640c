/* The values that an array may hold. A pattern arranges codes, and a source turns each into a
 * value, so every pattern works for numbers, masks and subscripts alike. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SOURCES_H
#define LOCKSTEP_HARNESS_INPUTS_SOURCES_H

#include "harness/inputs/slots.h"

/* Equal codes give equal values, and the code 0 the simplest. A code's low 16 bits are a record,
 * and the rest is noise. */
typedef uint64_t ls_code;

static inline ls_code ls_code_of(ls_record record) {
    uint64_t bits = ls_record_bits(record);
    return bits | ls_scatter(bits) << 16;
}

static inline unsigned ls_code_detail(ls_code code) {
    return code & 0xff;
}

static inline unsigned ls_code_kind(ls_code code) {
    return (code >> 8) & 0xff;
}

typedef enum ls_landmark {
    LS_GROUND, /* what surrounds a peak */
    LS_PEAK,
    LS_PLATEAU, /* what surrounds a pit */
    LS_PIT
} ls_landmark;

/* Each function gives the bits of an element; see elements.h. */
typedef struct ls_source ls_source;
struct ls_source {
    uint64_t (*pick)(const ls_source *source, ls_code code, int64_t position);
    /* A value that stands out, for planting. */
    uint64_t (*odd)(const ls_source *source, ls_code code, int64_t position);
    /* Grows with `rank`, which is below `count`. */
    uint64_t (*rise)(const ls_source *source, int64_t rank, int64_t count, int64_t position);
    uint64_t (*landmark)(const ls_source *source, ls_landmark which, int64_t position);
    ls_type type;

    /* Set from the tape before any of the functions is called. */
    ls_palette palette;
    unsigned tint;  /* a byte that varies the palette */
    unsigned share; /* of 256: how many entries are zero in a mask, or missing in an index */

    /* Integers lie from `low` to `low + span`, and `low + origin` is nearest to 0. */
    uint64_t low;
    uint64_t span;
    uint64_t origin;

    /* Subscripts lie below `below`, or below `bounds[position]` if there are bounds. */
    int64_t below;
    const int64_t *bounds;
    bool missing;
    bool wrap;
};

ls_source ls_any_values(ls_type type);
ls_source ls_integers(ls_type type, int64_t low, int64_t high);
ls_source ls_floats(ls_type type);
ls_source ls_mask(ls_type type);
ls_source ls_subscripts(ls_type type, int64_t below, const int64_t *bounds, bool missing,
                        bool wrap);

/* A subscript that the source forbids. Returns false if its type has none. */
bool ls_bad_subscript(const ls_source *source, unsigned choice, int64_t position, int64_t *bad);

bool ls_is_nan(ls_type type, uint64_t bits);

/* The palette of one element: under LS_PALETTE_MIXED, its code chooses. */
static inline ls_palette ls_palette_of(const ls_source *source, ls_code code) {
    static const uint8_t mixture[] = {LS_PALETTE_SMALL,  LS_PALETTE_LIMITS, LS_PALETTE_TINY,
                                      LS_PALETTE_WIDE,   LS_PALETTE_POWERS, LS_PALETTE_HIDDEN,
                                      LS_PALETTE_CLOSE,  LS_PALETTE_BITS,   LS_PALETTE_ZEROS,
                                      LS_PALETTE_LIMITS, LS_PALETTE_SMALL,  LS_PALETTE_LIMITS};
    return source->palette == LS_PALETTE_MIXED ? (ls_palette)LS_ONE_OF(mixture, ls_code_kind(code))
                                               : source->palette;
}

/* 0, 1, -1, 2, -2 and so on. */
static inline int64_t ls_zigzag(unsigned n) {
    return n % 2 ? (int64_t)(n + 1) / 2 : -(int64_t)(n / 2);
}

#endif
