/* A float that another implementation may have computed its own way.
 *
 * Beside the set of its possible values, a sum or a product keeps a few facts about all its terms
 * or factors. The next addition or multiplication joins those facts and derives the set anew, so
 * the set covers every order, however the definition spells the chain: as a fold, a loop, an update
 * of an element or one long expression. */
#ifndef LOCKSTEP_ROUNDING_ESTIMATE_H
#define LOCKSTEP_ROUNDING_ESTIMATE_H

#include "harness/rounding/enclosure.h"

typedef enum Chain {
    CHAIN_NONE,
    CHAIN_SUM,
    CHAIN_PRODUCT
} Chain;

typedef struct Terms {
    double lows; /* their low ends add up to this plus `tail` */
    double tail;
    double widths;
    double positive; /* the most that they can add on each side of 0 */
    double negative;
    double quantum; /* the greatest power of two that divides them all; 0 if one is not known */
    double fine;    /* how many are not known or have many bits, as an epsilon has */
    double coarse_quantum; /* of the rest */
} Terms;

typedef struct Estimate {
    Enclosure set;
    Chain chain;
    bool is_total;    /* a sum that began with a written 0, as that of a list does */
    ls_type narrowed; /* a sum on its way through a narrower type: that type. Else LS_BOOL */
    /* The rest is of a chain. */
    double count;
    double growth;    /* the greatest product of some of its factors, or of some of a term's */
    double shrinkage; /* the least, but for 0 */
    union {
        Terms terms;
        Enclosure unrounded; /* the product */
    };
} Estimate;

/* These change their first argument in place, since an Estimate is large. */

static inline void estimate_set(Estimate *e, Enclosure set) {
    e->set = set;
    e->chain = CHAIN_NONE;
    e->is_total = false;
    e->narrowed = LS_BOOL;
}

void estimate_add(ls_type type, Estimate *a, const Estimate *b);
void estimate_multiply(ls_type type, Estimate *a, const Estimate *b);
void estimate_square(ls_type type, Estimate *e);
void estimate_negate(Estimate *e);
void estimate_invert(ls_type type, Estimate *e);
void estimate_raise(ls_type type, Estimate *e, int64_t exponent);
/* `to` may be a half. */
void estimate_convert(ls_type from, ls_type to, Estimate *e);

#endif
