#include "harness/inputs/sparse.h"

#include "harness/inputs/elements.h"

enum {
    SINGLE_ELEMENTS = 16, /* at each end; the runs then double, so that the case is saved briefly */
    LAST_FEW = 4,
    WIDE_SPAN = 256
};

/* A product of an extent and other sizes may pass what can be mapped. */
#define MOST_ELEMENTS (INT64_C(1) << 36)

ls_array ls_new_sparse_array(ls_drawer *drawer, ls_domain domain, int64_t count) {
    ls_run *run = drawer->run;
    if (count > MOST_ELEMENTS) {
        run->overflow(run, count, MOST_ELEMENTS);
    }
    ls_array array = {run->allocate_sparse(run, count, type_size(domain.type)), count};
    drawer->drawn.sparse = true;
    ls_count_elements(drawer, count);
    ls_make_rough(&domain);
    for (int64_t at = 0, n = 0; at < LS_SPARSE_EDGE; n++) {
        /* Numbers are from 1 to 4 at the far end, and from 5 to 8 at the near one. */
        ls_code far = ls_code_of((ls_pair){(uint8_t)(n % 4), 0});
        ls_code near = ls_code_of((ls_pair){(uint8_t)(n % 4 + 4), 0});
        for (int64_t end = at < SINGLE_ELEMENTS ? at + 1 : 2 * at; at < end; at++) {
            int64_t mirrored = count - 1 - at;
            ls_put_element(array, domain.type, at, domain.pick(&domain, near, at));
            ls_put_element(array, domain.type, mirrored, domain.pick(&domain, far, mirrored));
        }
    }
    return array;
}

void ls_aim_at_far_end(const ls_drawer *drawer, ls_domain *domain) {
    if (drawer->extent == 0) {
        return;
    }
    uint64_t highest = domain->low + domain->span;
    if (domain->is_subscript) {
        domain->palette = LS_PALETTE_CLOSE;
        domain->share /= 8;
    } else if (domain->span >= WIDE_SPAN && domain->origin <= 1 &&
               highest < (uint64_t)ls_element_highest(domain->type)) {
        domain->low = highest - (LAST_FEW - 1);
        domain->span = LAST_FEW - 1;
        domain->origin = 0;
    }
}
