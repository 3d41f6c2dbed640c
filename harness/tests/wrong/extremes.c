/* The greatest or least element of each list, or its position. */
#include <math.h>

#include "harness/tests/wrong/planted.h"

static bool beats(int64_t x, int64_t best, int64_t position, int64_t best_position) {
    if (PLANTED(compared_as_double)) {
        return (double)x > (double)best;
    }
    if (PLANTED(compared_in_32_bits)) {
        return (int32_t)x > (int32_t)best;
    }
    if (PLANTED(compared_by_difference)) {
        return (int64_t)((uint64_t)x - (uint64_t)best) > 0;
    }
    if (PLANTED(later_tie_wins) || (PLANTED(later_tile_wins_ties) &&
                                    position / planted_size != best_position / planted_size)) {
        return x >= best;
    }
    return x > best;
}

static int64_t argmax(const int64_t *values, int64_t start, int64_t stop) {
    int64_t length = stop - start;
    if ((PLANTED(last_dropped_at_length) && length == planted_size) ||
        (PLANTED(last_dropped_past_length) && length == planted_size + 1) ||
        (PLANTED(last_dropped_short_of_length) && length == planted_size - 1)) {
        stop--;
    }
    int64_t best = -1;
    for (int64_t j = start; j < stop; j++) {
        if (PLANTED(lowest_means_empty) && values[j] == INT64_MIN) {
            continue;
        }
        if (PLANTED(tile_start_skipped) && at_tile_edge(j - start)) {
            continue;
        }
        if (best < 0 || beats(values[j], values[best], j, best) ||
            (PLANTED(best_lost_between_tiles) && at_tile_edge(j - start))) {
            best = j;
        }
    }
    return PLANTED(position_in_16_bits) && best >= 0 ? start + (uint16_t)(best - start) : best;
}

EXPORTED awkward_reduce_argmax_int64_64(int64_t *toptr, const int64_t *fromptr,
                                        const int64_t *offsets, const int64_t *starts,
                                        int64_t outlength) {
    (void)starts;
    if (PLANTED(no_lists_refused) && outlength == 0) {
        return failure("invalid configuration argument", LOCKSTEP_NONE, LOCKSTEP_NONE);
    }
    if (PLANTED(only_empty_lists_skipped) && outlength > 1 && offsets[0] == offsets[outlength]) {
        return success();
    }
    int64_t lists = outlength;
    if (PLANTED(a_thread_for_each_element) && offsets[outlength] > 0 &&
        lists > 8 * offsets[outlength] + 32) {
        lists = 8 * offsets[outlength] + 32;
    }
    int64_t empty_run = 0;
    for (int64_t i = 0; i < lists; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t start = i == 0 && PLANTED(first_offset_taken_as_zero) ? 0 : offsets[i];
        int64_t stop = offsets[i + 1];
        toptr[i] = argmax(fromptr, start, stop);
        if (PLANTED(empty_first_list) && i == 0 && start == stop && start < offsets[outlength]) {
            toptr[i] = start;
        }
        if (PLANTED(lost_after_empty_run) && empty_run >= planted_size && start < stop) {
            toptr[i] = -1;
        }
        if (PLANTED(empty_list_at_tile_edge) && start == stop && at_tile_edge(start) &&
            stop < offsets[outlength]) {
            toptr[i] = start;
        }
        if (PLANTED(giant_spills_into_neighbour) && i > 0 && stop - start < 4 &&
            start - offsets[i - 1] >= planted_size) {
            toptr[i] = toptr[i - 1];
        }
        empty_run = start == stop ? empty_run + 1 : 0;
    }
    return success();
}

EXPORTED awkward_reduce_argmin_int64_64(int64_t *toptr, const int64_t *fromptr,
                                        const int64_t *offsets, const int64_t *starts,
                                        int64_t outlength) {
    (void)starts;
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        if (PLANTED(empty_last_list_read)) {
            peek(&fromptr[offsets[i]]);
        }
        int64_t best = -1;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            if (best < 0 || fromptr[j] < fromptr[best] ||
                (PLANTED(least_lost_between_tiles) && at_tile_edge(j))) {
                best = j;
            }
        }
        toptr[i] = best;
    }
    return success();
}

static float flushed(float x) {
    return PLANTED(subnormals_flushed) && fpclassify(x) == FP_SUBNORMAL ? 0 : x;
}

static bool float_beats(float x, float best) {
    if (PLANTED(plus_zero_beats_minus_zero) && x == 0 && best == 0) {
        return signbit(best) && !signbit(x);
    }
    if (PLANTED(leading_nan_loses) && isnan(best)) {
        return !isnan(x);
    }
    return flushed(x) > flushed(best) || (PLANTED(later_nan_wins) && isnan(x) && !isnan(best));
}

EXPORTED awkward_reduce_argmax_float32_64(int64_t *toptr, const float *fromptr,
                                          const int64_t *offsets, const int64_t *starts,
                                          int64_t outlength) {
    (void)starts;
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t best = -1;
        int64_t nans = 0;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            nans += isnan(fromptr[j]) != 0;
            if (PLANTED(nan_hides_its_tile) && at_tile_edge(j - offsets[i]) && isnan(fromptr[j])) {
                j += planted_size - 1;
            } else if (best < 0 || float_beats(fromptr[j], fromptr[best])) {
                best = j;
            }
        }
        int64_t length = offsets[i + 1] - offsets[i];
        bool lost =
            (PLANTED(list_of_nans_looks_empty) && length > 2 && nans == length) ||
            (PLANTED(list_of_infinities_looks_empty) && length > 2 && fromptr[best] == -INFINITY);
        toptr[i] = lost ? -1 : best;
    }
    return success();
}

EXPORTED awkward_reduce_argmax_complex128_64(int64_t *toptr, const double *fromptr,
                                             const int64_t *offsets, int64_t outlength) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t best = -1;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            const double *x = &fromptr[2 * j];
            const double *y = best < 0 ? x : &fromptr[PLANTED(pair_not_doubled) ? best : 2 * best];
            if (best < 0 || x[0] > y[0] || (x[0] == y[0] && x[1] > y[1])) {
                best = j;
            }
        }
        toptr[i] = best;
    }
    return success();
}

EXPORTED awkward_reduce_max_int64_int64_64(int64_t *toptr, const int64_t *fromptr,
                                           const int64_t *offsets, int64_t outlength,
                                           int64_t identity) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t best = identity;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            int64_t x = fromptr[PLANTED(first_blocks_scratch_read) ? j % planted_size : j];
            bool first = j == offsets[i] && PLANTED(identity_only_for_empty_lists);
            best = x > best || first ? x : best;
        }
        bool padded = PLANTED(warp_padded_with_zeros) && offsets[i + 1] - offsets[i] > planted_size;
        toptr[i] = padded && best < 0 ? 0 : best;
    }
    return success();
}

static int64_t bits_of(double x) {
    union {
        double value;
        int64_t bits;
    } both = {x};
    return both.bits;
}

EXPORTED awkward_reduce_min_float64_float64_64(double *toptr, const double *fromptr,
                                               const int64_t *offsets, int64_t outlength,
                                               double identity) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        double best = identity;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            double x = fromptr[j];
            bool less = x < best;
            if (PLANTED(atomic_loses_negatives) && x < 0 && best < 0) {
                less = bits_of(x) < bits_of(best);
            }
            best = less || (PLANTED(later_zero_wins) && x == best) ? x : best;
        }
        toptr[i] = best;
    }
    return success();
}
