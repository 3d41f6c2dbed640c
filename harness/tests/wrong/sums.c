/* The sum of each list. */
#include <math.h>

#include "harness/tests/wrong/planted.h"

static float in_order(const float *values, int64_t start, int64_t stop) {
    float sum = start < stop && PLANTED(sum_starts_at_first) ? values[start++] : 0.0F;
    for (int64_t j = start; j < stop; j++) {
        sum += values[j];
    }
    return sum;
}

static float float_sum(const float *values, int64_t start, int64_t stop) {
    if (PLANTED(summed_in_halves) && stop - start > planted_size) {
        int64_t middle = start + (stop - start) / 2;
        return float_sum(values, start, middle) + float_sum(values, middle, stop);
    }
    if (PLANTED(summed_in_double)) {
        double sum = 0;
        for (int64_t j = start; j < stop; j++) {
            sum += values[j];
        }
        return (float)sum;
    }
    return in_order(values, start, stop);
}

EXPORTED awkward_reduce_sum_float32_float32_64(float *toptr, const float *fromptr,
                                               const int64_t *offsets, int64_t outlength) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        float sum = float_sum(fromptr, offsets[i], offsets[i + 1]);
        toptr[i] = isnan(sum) ? NAN : sum;
    }
    return success();
}

EXPORTED awkward_reduce_sum_int64_int32_64(int64_t *toptr, const int32_t *fromptr,
                                           const int64_t *offsets, int64_t outlength) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t sum = PLANTED(output_not_cleared) ? toptr[i] : 0;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            if (PLANTED(sum_lost_between_tiles) && at_tile_edge(j - offsets[i])) {
                sum = 0;
            }
            if (PLANTED(second_carry_lost) && j - offsets[i] == 2 * planted_size) {
                sum = 0;
            }
            sum = (int64_t)((uint64_t)sum + (uint64_t)fromptr[j]);
        }
        bool unwritten =
            (PLANTED(empty_list_unwritten) && offsets[i] == offsets[i + 1]) ||
            (PLANTED(last_list_lost_at_count) && outlength == planted_size && i == outlength - 1) ||
            (PLANTED(last_list_lost_past_count) && outlength == planted_size + 1 &&
             i == outlength - 1) ||
            (PLANTED(list_ending_with_tile_lost) && offsets[i] < offsets[i + 1] &&
             at_tile_edge(offsets[i + 1] - offsets[0]) && i > 0);
        if (!unwritten) {
            toptr[i] = PLANTED(sum_in_32_bits) ? (int32_t)sum : sum;
        }
    }
    return success();
}

EXPORTED awkward_reduce_sum_bool_int64_64(bool *toptr, const int64_t *fromptr,
                                          const int64_t *offsets, int64_t outlength) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        int64_t count = 0;
        uint64_t sum = 0;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            if (PLANTED(truth_lost_between_tiles) && at_tile_edge(j - offsets[i])) {
                count = 0;
            }
            count += PLANTED(truth_in_32_bits) ? (int32_t)fromptr[j] != 0 : fromptr[j] != 0;
            sum += (uint64_t)fromptr[j];
        }
        toptr[i] = PLANTED(truths_cancel)              ? sum != 0
                   : PLANTED(truths_counted_in_8_bits) ? (uint8_t)count != 0
                                                       : count != 0;
    }
    return success();
}

EXPORTED awkward_reduce_sum_bool_float64_64(bool *toptr, const double *fromptr,
                                            const int64_t *offsets, int64_t outlength) {
    for (int64_t i = 0; i < outlength; i++) {
        enter_list(i, offsets[i + 1] - offsets[i]);
        toptr[i] = false;
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            double x =
                PLANTED(truth_in_float32) && fabs(fromptr[j]) < 1 ? (float)fromptr[j] : fromptr[j];
            toptr[i] |= PLANTED(nan_is_false) ? x < 0 || x > 0 : x != 0;
            toptr[i] |= PLANTED(minus_zero_is_true) && signbit(x);
        }
    }
    return success();
}
