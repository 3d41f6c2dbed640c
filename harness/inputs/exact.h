/* Cases whose sums are exact in every order; see ls_exact.
 *
 * The bound on a sum of n floats grows with n squared, so from about 10,000 on it would hide a
 * whole element. On these cases it is zero. */
#ifndef LOCKSTEP_HARNESS_INPUTS_EXACT_H
#define LOCKSTEP_HARNESS_INPUTS_EXACT_H

#include "harness/inputs/domains.h"

/* Whether the case asks for such values, and the domain has them. */
static inline bool ls_is_exact(const ls_drawer *drawer, const ls_domain *domain) {
    return domain->coarse != NULL && ls_theme_or(drawer->trailer.exact, LS_EXACT_COUNT, -1) >= 0;
}

/* Element `rank` of a list of `count`, in the case's first array of floats or in a later one. */
int ls_exact_number(const ls_drawer *drawer, bool is_first, uint64_t seed, int64_t rank,
                    int64_t count);

/* The schedule's stage of them. The second sets the themes of one, and returns its size. */
int64_t ls_exact_case_count(void);
int64_t ls_exact_case(int64_t index, uint64_t noise, ls_header *header, ls_trailer *trailer);

#endif
