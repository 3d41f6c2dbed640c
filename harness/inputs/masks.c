/* Masks: zeros, and anything else for true. */
#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"

static uint64_t truth(const ls_domain *domain, ls_code code) {
    if (domain->tint % 2 == 0 || domain->type == LS_BOOL) {
        return ls_integer_element(domain->type, 1);
    }
    /* A test of the low bit, the sign or the low half gets one of these wrong. */
    int half = 4 * (int)type_size(domain->type);
    int64_t truths[] = {1,
                        2,
                        -1,
                        INT64_C(1) << half,
                        ls_element_lowest(domain->type),
                        ls_element_highest(domain->type),
                        2 + (int64_t)(code >> 16) % 125};
    int64_t chosen = LS_ONE_OF(truths, ls_code_detail(code));
    return ls_integer_element(domain->type, chosen == 0 ? 1 : chosen);
}

static uint64_t pick(const ls_domain *domain, ls_code code, int64_t position) {
    (void)position;
    return ls_code_kind(code) < domain->share ? 0 : truth(domain, code);
}

static uint64_t odd(const ls_domain *domain, ls_code code, int64_t position) {
    (void)position;
    return domain->share < 128 || (domain->share == 128 && code % 2) ? 0 : truth(domain, code);
}

static uint64_t rise(const ls_domain *domain, int64_t rank, int64_t count, int64_t position) {
    return rank < count / 2 ? 0 : truth(domain, ls_noise(domain->tint, position));
}

static uint64_t landmark(const ls_domain *domain, ls_landmark which, int64_t position) {
    (void)position;
    return which == LS_PEAK || which == LS_PLATEAU ? truth(domain, domain->tint / 2) : 0;
}

ls_domain ls_mask(ls_type type) {
    return (ls_domain){.pick = pick,
                       .odd = odd,
                       .rise = rise,
                       .landmark = landmark,
                       .admits = ls_admits_whole_type,
                       .type = type};
}
