/* Sparse cases, which show an offset that overflows 32 bits.
 *
 * One size draw takes the tape's extent, of 2^31 or so, and all the others stay small. An array
 * that is then too long to fill lies in pages of zeros that cost nothing until they are touched.
 * Its two ends hold other values, and subscripts and offsets are drawn close to the far one. So a
 * wrapped offset leads outside the array, or to a value that differs. The case has a small budget,
 * which drops it if the definition walks the whole array. */
#ifndef LOCKSTEP_HARNESS_INPUTS_SPARSE_H
#define LOCKSTEP_HARNESS_INPUTS_SPARSE_H

#include "harness/inputs/domains.h"

/* Whether the case is sparse and an array of `count` elements is too long to fill. */
static inline bool ls_is_sparse_count(const ls_drawer *drawer, int64_t count) {
    return drawer->extent > 0 && count > INT64_C(4) * LS_SPARSE_EDGE;
}

/* How near it goes to the highest of a type. It asks whether offsets overflow, and not whether a
 * length can be rounded up. */
static inline int64_t ls_sparse_limit(int64_t highest) {
    return highest - highest / 64;
}

/* The domain must admit 0. */
ls_array ls_new_sparse_array(ls_drawer *drawer, ls_domain domain, int64_t count);

/* In a sparse case, narrows a domain that may be one of positions to its last few. */
void ls_aim_at_far_end(const ls_drawer *drawer, ls_domain *domain);

#endif
