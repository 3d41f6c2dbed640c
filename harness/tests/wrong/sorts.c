/* Sorting within lists, and sorting strings. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "harness/tests/wrong/planted.h"

typedef struct keys {
    const double *numbers;
    const uint8_t *bytes;
    const int64_t *offsets;
    bool ascending;
} keys;

static int compare_numbers(const keys *by, int64_t a, int64_t b) {
    double x = by->numbers[a];
    double y = by->numbers[b];
    if (isnan(x) || isnan(y)) {
        int order = (isnan(y) != 0) - (isnan(x) != 0);
        if (order == 0 && PLANTED(nans_ordered_by_bits)) {
            return memcmp((const uint8_t *)&x, (const uint8_t *)&y, sizeof x);
        }
        bool last = PLANTED(nans_last) || (PLANTED(nans_last_when_descending) && !by->ascending);
        return last ? -order : order;
    }
    int order = (x > y) - (x < y);
    if (order == 0 && PLANTED(minus_zero_sorts_first)) {
        order = (signbit(y) != 0) - (signbit(x) != 0);
    }
    return by->ascending ? order : -order;
}

static int compare_strings(const keys *by, int64_t a, int64_t b) {
    int64_t length_a = by->offsets[a + 1] - by->offsets[a];
    int64_t length_b = by->offsets[b + 1] - by->offsets[b];
    int order = (length_a > length_b) - (length_a < length_b);
    for (int64_t i = 0; i < length_a && i < length_b; i++) {
        int x = by->bytes[by->offsets[a] + i];
        int y = by->bytes[by->offsets[b] + i];
        if (PLANTED(only_a_prefix_compared) && i == planted_size) {
            break;
        }
        if (x != y) {
            order = PLANTED(bytes_compared_as_signed) ? (x ^ 128) - (y ^ 128) : x - y;
            break;
        }
    }
    return by->ascending ? order : -order;
}

static int compare(const void *left, const void *right, void *context) {
    const keys *by = context;
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    int order = by->offsets != NULL ? compare_strings(by, a, b) : compare_numbers(by, a, b);
    if (order != 0) {
        return order;
    }
    bool reversed = (PLANTED(descending_reverses_ties) && !by->ascending) ||
                    (PLANTED(merge_takes_right_tie) && a / planted_size != b / planted_size);
    if (reversed && PLANTED(merge_takes_right_tie)) {
        return a / planted_size < b / planted_size ? 1 : -1;
    }
    return reversed ? (a < b) - (a > b) : (a > b) - (a < b);
}

static void sort_positions(int64_t *positions, int64_t count, keys by) {
    for (int64_t i = 0; i < count; i++) {
        positions[i] = i;
    }
    int64_t run = PLANTED(runs_not_merged) ? planted_size : count;
    for (int64_t i = 0; i < count; i += run) {
        qsort_r(&positions[i], (size_t)(count - i < run ? count - i : run), sizeof *positions,
                compare, &by);
    }
}

static void *allocate(int64_t count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static lockstep_error check_bounds(int64_t length, const int64_t *offsets, int64_t offsetslength) {
    if (length < 0 || offsetslength < 0) {
        return failure(length < 0 ? "length must be non-negative"
                                  : "offsetslength must be non-negative",
                       LOCKSTEP_NONE, LOCKSTEP_NONE);
    }
    for (int64_t i = 0, least = 0; i < offsetslength; least = offsets[i++]) {
        if (offsets[i] < least || offsets[i] > length) {
            return failure(offsets[i] < 0        ? "offsets must be non-negative"
                           : offsets[i] > length ? "offsets exceed length"
                                                 : "offsets must be nondecreasing",
                           i, LOCKSTEP_NONE);
        }
    }
    return success();
}

EXPORTED awkward_argsort_float64_int64(int64_t *toptr, const double *fromptr, int64_t length,
                                       const int64_t *offsets, int64_t offsetslength,
                                       bool ascending, bool stable) {
    (void)stable;
    lockstep_error error = check_bounds(length, offsets, offsetslength);
    if (error.str != NULL) {
        return error;
    }
    int64_t used = offsetslength > 1 ? offsets[offsetslength - 1] : length;
    for (int64_t j = 0; j < (PLANTED(unused_tail_unwritten) ? used : length); j++) {
        toptr[j] = j;
    }
    for (int64_t i = 0; i + 1 < offsetslength; i++) {
        int64_t start = offsets[i];
        enter_list(i, offsets[i + 1] - start);
        sort_positions(&toptr[start], offsets[i + 1] - start,
                       (keys){.numbers = &fromptr[start], .ascending = ascending});
    }
    return success();
}

EXPORTED awkward_sort_float64(double *toptr, const double *fromptr, int64_t length,
                              const int64_t *offsets, int64_t offsetslength, bool ascending,
                              bool stable) {
    lockstep_error error = check_bounds(length, offsets, offsetslength);
    if (error.str != NULL) {
        return error;
    }
    int64_t *order = allocate(length, sizeof *order);
    awkward_argsort_float64_int64(order, fromptr, length, offsets, offsetslength, ascending,
                                  stable);
    for (int64_t i = 0, j = 0; i < offsetslength; i++) {
        for (int64_t start = j; j < offsets[i]; j++) {
            double x = fromptr[start + order[j]];
            toptr[j] = PLANTED(nan_payload_lost) && isnan(x) ? copysign(NAN, x) : x;
        }
    }
    free(order);
    return success();
}

EXPORTED awkward_NumpyArray_sort_asstrings_uint8(uint8_t *toptr, const uint8_t *fromptr,
                                                 const int64_t *offsets, int64_t offsetslength,
                                                 int64_t *outoffsets, bool ascending, bool stable) {
    int64_t count = offsetslength - 1;
    keys by = {.bytes = fromptr, .offsets = offsets, .ascending = ascending};
    int64_t *order = allocate(count, sizeof *order);
    sort_positions(order, count, by);
    if (PLANTED(equal_strings_crash) && count >= planted_size && !ascending && !stable &&
        offsets[1] > offsets[0] && compare_strings(&by, order[0], order[count - 1]) == 0) {
        raise(SIGSEGV);
    }
    outoffsets[0] = 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t start = offsets[order[i]];
        int64_t length = offsets[order[i] + 1] - start;
        for (int64_t j = 0; j < length; j++) {
            toptr[outoffsets[i] + j] = fromptr[start + (PLANTED(position_in_8_bits) ? j % 256 : j)];
        }
        outoffsets[i + 1] = outoffsets[i] + length;
    }
    free(order);
    return success();
}

EXPORTED awkward_NumpyArray_unique_strings_uint8(uint8_t *toptr, const int64_t *offsets,
                                                 int64_t offsetslength, int64_t *outoffsets,
                                                 int64_t *tolength) {
    int64_t size = offsets[offsetslength - 1];
    uint8_t *copy = allocate(size, 1);
    for (int64_t j = 0; j < size; j++) {
        copy[j] = toptr[j];
    }
    keys by = {.bytes = PLANTED(compaction_overwrites_input) ? toptr : copy, .offsets = offsets};
    int64_t kept = 0;
    int64_t written = 0;
    outoffsets[0] = offsets[0];
    for (int64_t i = 0; i + 1 < offsetslength; i++) {
        if (i == 0 || compare_strings(&by, i - 1, i) != 0) {
            for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
                toptr[written++] = copy[j];
            }
            outoffsets[++kept] = written;
        }
    }
    tolength[0] = kept + 1;
    free(copy);
    return success();
}
