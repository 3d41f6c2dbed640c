/* Kernels over lists given by starts and stops, or by offsets. */
#include "harness/tests/wrong/planted.h"

EXPORTED awkward_ListArray64_compact_offsets_64(int64_t *tooffsets, const int64_t *fromstarts,
                                                const int64_t *fromstops, int64_t length) {
    tooffsets[0] = 0;
    for (int64_t i = 0; i < length; i++) {
        int64_t start = fromstarts[i];
        int64_t stop = fromstops[i];
        if (stop < start || (PLANTED(stray_empty_range_refused) && start < 0)) {
            return failure("stops[i] < starts[i]", i, LOCKSTEP_NONE);
        }
        if (i > 0 && start < stop && fromstarts[i - 1] < fromstops[i - 1]) {
            bool gap = start > fromstops[i - 1];
            bool overlap = start < fromstops[i - 1] && start >= fromstarts[i - 1];
            if ((PLANTED(gaps_counted) && gap) || (PLANTED(overlaps_counted_once) && overlap)) {
                start = fromstops[i - 1];
            }
            if (PLANTED(starts_assumed_sorted) && stop <= fromstarts[i - 1]) {
                start = stop;
            }
        }
        int64_t before = PLANTED(offset_lost_between_tiles) && at_tile_edge(i) ? 0 : tooffsets[i];
        tooffsets[i + 1] = before + (stop - start);
    }
    return success();
}

EXPORTED awkward_ListArrayU32_compact_offsets_64(int64_t *tooffsets, const uint32_t *fromstarts,
                                                 const uint32_t *fromstops, int64_t length) {
    tooffsets[0] = 0;
    for (int64_t i = 0; i < length; i++) {
        if (PLANTED(unsigned_compared_as_signed) ? (int32_t)fromstops[i] < (int32_t)fromstarts[i]
                                                 : fromstops[i] < fromstarts[i]) {
            return failure("stops[i] < starts[i]", i, LOCKSTEP_NONE);
        }
        int64_t total = tooffsets[i] + (fromstops[i] - fromstarts[i]);
        tooffsets[i + 1] = PLANTED(total_in_31_bits) ? (int32_t)total : total;
    }
    return success();
}

EXPORTED awkward_ListArray64_localindex_64(int64_t *toindex, const int64_t *offsets,
                                           int64_t length) {
    int64_t origin = PLANTED(output_rebased) ? offsets[0] : 0;
    for (int64_t i = 0; i < length; i++) {
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            int64_t rank = j - offsets[i];
            if (PLANTED(rank_restarts_with_tile) && j % planted_size < rank) {
                rank = j % planted_size;
            }
            toindex[j - origin] = rank;
        }
    }
    if (PLANTED(merged_tile_loses_its_last) && offsets[length] > offsets[0] &&
        at_tile_edge(length + offsets[length] - offsets[0]) && length > 2) {
        toindex[offsets[length] - 1] = -1;
    }
    return success();
}

EXPORTED awkward_ListArray64_getitem_next_at_64(int64_t *tocarry, const int64_t *fromstarts,
                                                const int64_t *fromstops, int64_t lenstarts,
                                                int64_t at) {
    for (int64_t i = 0; i < lenstarts; i++) {
        int64_t length = fromstops[i] - fromstarts[i];
        int64_t checked = PLANTED(at_checked_in_32_bits) ? (int32_t)at : at;
        if (checked < -length || checked >= length) {
            return failure("index out of range", i, at);
        }
        int64_t place = fromstarts[i] + (checked < 0 ? length + checked : checked);
        tocarry[i] = PLANTED(carry_in_32_bits) ? (uint32_t)place : place;
    }
    return success();
}

static int64_t slice_bound(int64_t bound, int64_t length, int64_t absent, int64_t least) {
    if (bound == LOCKSTEP_NONE) {
        return absent;
    }
    bound = bound < 0 ? bound + length : bound;
    if (bound < least) {
        return PLANTED(backward_slice_stops_at_zero) && length > 0 ? 0 : least;
    }
    return bound > length + least ? length + least : bound;
}

EXPORTED awkward_ListArray64_getitem_next_range_64(int64_t *tooffsets, int64_t *tocarry,
                                                   const int64_t *fromstarts,
                                                   const int64_t *fromstops, int64_t lenstarts,
                                                   int64_t start, int64_t stop, int64_t step) {
    tooffsets[0] = 0;
    for (int64_t i = 0; i < lenstarts; i++) {
        int64_t length = fromstops[i] - fromstarts[i];
        int64_t least = step > 0 ? 0 : -1;
        int64_t first = slice_bound(start, length, step > 0 ? 0 : length - 1, least);
        int64_t end = slice_bound(stop, length, step > 0 ? length : -1, least);
        if (step == 0 && first > end) {
            return failure("slice step cannot be zero", i, LOCKSTEP_NONE);
        }
        int64_t count = 0;
        if (length > 0 && step != 0 && (step > 0 ? first < end : first > end)) {
            count = PLANTED(count_rounded_down) ? (end - first) / step
                                                : (end - first - (step > 0 ? 1 : -1)) / step + 1;
        }
        for (int64_t j = 0; j < count; j++) {
            tocarry[tooffsets[i] + j] = fromstarts[i] + first + j * step;
        }
        tooffsets[i + 1] = tooffsets[i] + count;
    }
    return success();
}

static lockstep_error check_jagged_list(int64_t i, int64_t slicestart, int64_t slicestop,
                                        int64_t sliceinnerlen, int64_t start, int64_t stop,
                                        int64_t contentlen) {
    if (slicestart == slicestop && !PLANTED(unsliced_list_checked)) {
        return success();
    }
    if (slicestop < slicestart) {
        return failure("jagged slice's stops[i] < starts[i]", i, LOCKSTEP_NONE);
    }
    if (slicestart != slicestop && slicestop > sliceinnerlen) {
        return failure("jagged slice's offsets extend beyond its content", i, slicestop);
    }
    if (stop < start && !(PLANTED(checks_out_of_order) && stop > contentlen)) {
        return failure("stops[i] < starts[i]", i, LOCKSTEP_NONE);
    }
    if (start != stop && stop - PLANTED(stop_past_content_accepted) > contentlen) {
        return failure("stops[i] > len(content)", i, LOCKSTEP_NONE);
    }
    return success();
}

static bool is_outside(int64_t x, int64_t length) {
    if (PLANTED(lowest_index_wraps) && x == INT64_MIN) {
        return false;
    }
    int64_t least = -length - PLANTED(one_before_the_first_accepted) +
                    (PLANTED(minus_length_refused) && length > 1);
    return x < least || x >= length + PLANTED(index_at_length_accepted);
}

EXPORTED awkward_ListArray64_getitem_jagged_apply_64(
    int64_t *tooffsets, int64_t *tocarry, const int64_t *slicestarts, const int64_t *slicestops,
    int64_t sliceouterlen, const int64_t *sliceindex, int64_t sliceinnerlen,
    const int64_t *fromstarts, const int64_t *fromstops, int64_t contentlen) {
    for (int64_t i = 0; PLANTED(outer_failures_first) && i < sliceouterlen; i++) {
        lockstep_error error = check_jagged_list(i, slicestarts[i], slicestops[i], sliceinnerlen,
                                                 fromstarts[i], fromstops[i], contentlen);
        if (error.str != NULL) {
            return error;
        }
    }
    bool has_room = true; /* a reversed slice makes tocarry too short for those before it */
    for (int64_t i = 0; i < sliceouterlen; i++) {
        has_room &= slicestarts[i] <= slicestops[i];
    }
    int64_t count = 0;
    tooffsets[0] = 0;
    for (int64_t i = 0; i < sliceouterlen; i++) {
        lockstep_error error = check_jagged_list(i, slicestarts[i], slicestops[i], sliceinnerlen,
                                                 fromstarts[i], fromstops[i], contentlen);
        if (error.str != NULL) {
            return error;
        }
        int64_t length = fromstops[i] - fromstarts[i];
        for (int64_t j = slicestarts[i]; j < slicestops[i]; j++) {
            bool packed = PLANTED(slices_assumed_packed) && count < sliceinnerlen;
            int64_t x = sliceindex[packed ? count : j];
            if (is_outside(x, length)) {
                return failure("index out of range", i, x);
            }
            int64_t place = x >= 0 || (PLANTED(minus_one_not_wrapped) && x == -1) ? x : x + length;
            bool lost = (PLANTED(long_slice_cut_short) && j - slicestarts[i] >= planted_size) ||
                        (PLANTED(late_lists_lost) && i >= planted_size);
            if (has_room) {
                tocarry[count] = lost ? -1 : (int64_t)((uint64_t)fromstarts[i] + (uint64_t)place);
            }
            count++;
        }
        tooffsets[i + 1] = count;
    }
    return success();
}
