/* The values that an array may hold. A pattern arranges codes, and a domain turns each into a
 * value, so every pattern works for numbers, masks and subscripts alike. */
#ifndef LOCKSTEP_HARNESS_INPUTS_DOMAINS_H
#define LOCKSTEP_HARNESS_INPUTS_DOMAINS_H

#include "harness/inputs/slots.h"

/* Equal codes give equal values, and the code 0 the simplest. A code's low 16 bits are a pair,
 * and the rest is noise. */
typedef uint64_t ls_code;

static inline ls_code ls_code_of(ls_pair pair) {
    uint64_t bits = ls_pair_bits(pair);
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
typedef struct ls_domain ls_domain;
struct ls_domain {
    uint64_t (*pick)(const ls_domain *domain, ls_code code, int64_t position);
    /* A value that stands out, for planting. */
    uint64_t (*odd)(const ls_domain *domain, ls_code code, int64_t position);
    /* Grows with `rank`, which is below `count`. */
    uint64_t (*rise)(const ls_domain *domain, int64_t rank, int64_t count, int64_t position);
    uint64_t (*landmark)(const ls_domain *domain, ls_landmark which, int64_t position);
    /* Whether an element may be this number. */
    bool (*admits)(const ls_domain *domain, int64_t number, int64_t position);
    /* NULL but for floats: the small whole `number`, or what stands for it on a coarse grid. */
    uint64_t (*coarse)(const ls_domain *domain, int number);
    ls_type type;
    bool is_subscript;
    bool has_any_bits; /* it holds every float of its type */

    /* Set from the tape before any of the functions is called. */
    ls_palette palette;
    unsigned tint;  /* a byte that varies the palette */
    unsigned share; /* of 256: how many entries are zero in a mask, or missing in an index */

    /* Integers lie from `low` to `low + span`, and `low + origin` is nearest to 0. */
    uint64_t low;
    uint64_t span;
    uint64_t origin;

    /* Floats in a range lie from `least` to `most`, which are finite and of their type. */
    double least;
    double most;

    /* Subscripts lie below `below`, or below `bounds[position]` if there are bounds. */
    int64_t below;
    const int64_t *bounds;
    bool missing;
    bool wrap;
};

ls_domain ls_any_values(ls_type type);
ls_domain ls_integers(ls_type type, int64_t low, int64_t high);
ls_domain ls_floats(ls_type type);
ls_domain ls_floats_between(ls_type type, double low, double high);
ls_domain ls_mask(ls_type type);
ls_domain ls_subscripts(ls_type type, int64_t below, const int64_t *bounds, bool missing,
                        bool wrap);

/* The float that lies this share of the way through a range. */
uint64_t ls_float_along(const ls_domain *range, double share);

/* A subscript that the domain forbids. Returns false if its type has none. */
bool ls_bad_subscript(const ls_domain *domain, unsigned choice, int64_t position, int64_t *bad);

/* Makes `pick` give small values that are neither 0 nor missing: for numbers, 1 to 8. */
static inline void ls_make_rough(ls_domain *domain) {
    domain->palette = LS_PALETTE_POSITIVE;
    domain->tint = domain->share = 0;
}

bool ls_admits_whole_type(const ls_domain *domain, int64_t number, int64_t position);

/* The element that a pin asks for. Returns false if the domain has no such element, though a
 * `faulty` subscript may be any of its type. */
bool ls_pinned_element(const ls_domain *domain, const ls_pin *pin, int64_t position, bool faulty,
                       uint64_t *bits);

bool ls_is_nan(ls_type type, uint64_t bits);

/* The palette of one element: under LS_PALETTE_MIXED, its code chooses. */
static inline ls_palette ls_palette_of(const ls_domain *domain, ls_code code) {
    static const uint8_t mixture[] = {LS_PALETTE_SMALL,  LS_PALETTE_LIMITS, LS_PALETTE_TINY,
                                      LS_PALETTE_WIDE,   LS_PALETTE_POWERS, LS_PALETTE_HIDDEN,
                                      LS_PALETTE_CLOSE,  LS_PALETTE_BITS,   LS_PALETTE_ZEROS,
                                      LS_PALETTE_LIMITS, LS_PALETTE_SMALL,  LS_PALETTE_LIMITS};
    return domain->palette == LS_PALETTE_MIXED ? (ls_palette)LS_ONE_OF(mixture, ls_code_kind(code))
                                               : domain->palette;
}

/* 0, 1, -1, 2, -2 and so on. */
static inline int64_t ls_zigzag(unsigned n) {
    return ((int64_t)n + 1) / 2 * (2 * (int64_t)(n % 2) - 1);
}

#endif
