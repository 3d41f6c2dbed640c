/* Masks: zeros, and anything else for true. */
#include "harness/inputs/elements.h"
#include "harness/inputs/sources.h"

static uint64_t truth(const ls_source *source, ls_code code) {
    if (source->tint % 2 == 0 || source->type == LS_BOOL) {
        return ls_integer_element(source->type, 1);
    }
    /* A test of the low bit, the sign or the low half gets one of these wrong. */
    int half = 4 * (int)ls_element_size(source->type);
    int64_t truths[] = {1,
                        2,
                        -1,
                        INT64_C(1) << half,
                        ls_element_lowest(source->type),
                        ls_element_highest(source->type),
                        2 + (int64_t)(code >> 16) % 125};
    int64_t chosen = LS_ONE_OF(truths, ls_code_detail(code));
    return ls_integer_element(source->type, chosen == 0 ? 1 : chosen);
}

static uint64_t pick(const ls_source *source, ls_code code, int64_t position) {
    (void)position;
    return ls_code_kind(code) < source->share ? 0 : truth(source, code);
}

static uint64_t odd(const ls_source *source, ls_code code, int64_t position) {
    (void)position;
    return source->share < 128 || (source->share == 128 && code % 2) ? 0 : truth(source, code);
}

static uint64_t rise(const ls_source *source, int64_t rank, int64_t count, int64_t position) {
    return rank < count / 2 ? 0 : truth(source, ls_noise(source->tint, position));
}

static uint64_t landmark(const ls_source *source, ls_landmark which, int64_t position) {
    (void)position;
    return which == LS_PEAK || which == LS_PLATEAU ? truth(source, source->tint / 2) : 0;
}

ls_source ls_mask(ls_type type) {
    return (ls_source){.pick = pick, .odd = odd, .rise = rise, .landmark = landmark, .type = type};
}
