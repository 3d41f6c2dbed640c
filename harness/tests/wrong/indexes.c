/* Kernels over one flat index. */
#include <signal.h>

#include "harness/tests/wrong/planted.h"

static bool is_missing(int64_t entry) {
    if (PLANTED(only_minus_one_is_missing)) {
        return entry == -1;
    }
    return PLANTED(sign_in_32_bits) ? (int32_t)entry < 0 : entry < 0;
}

EXPORTED awkward_IndexedArray64_numnull(int64_t *numnull, const int64_t *fromindex,
                                        int64_t lenindex) {
    if (PLANTED(read_past_the_end) && lenindex % 2 == 1) {
        peek(&fromindex[lenindex]);
    }
    if (PLANTED(read_before_the_start) && lenindex > 0) {
        peek(&fromindex[-1]);
    }
    if (PLANTED(tail_not_counted) && lenindex > planted_size) {
        lenindex -= lenindex % planted_size;
    }
    int64_t count = 0;
    for (int64_t i = 0; i < lenindex; i++) {
        count += is_missing(fromindex[i]);
        if (PLANTED(input_changed) && fromindex[i] < -1) {
            ((int64_t *)fromindex)[i] = -1;
        }
    }
    if (PLANTED(crash) && count == 2) {
        raise(SIGSEGV);
    }
    while (PLANTED(hang) && count == 2) {
        peek(fromindex);
    }
    if (PLANTED(none_missing_unwritten) && count == 0 && lenindex > 3) {
        return success();
    }
    numnull[0] = PLANTED(count_in_16_bits) ? (uint16_t)count : count;
    return success();
}

EXPORTED awkward_IndexedArray64_numnull_parents(int64_t *numnull, int64_t *tolength,
                                                const int64_t *fromindex, int64_t lenindex) {
    tolength[0] = 0;
    for (int64_t i = 0; i < lenindex; i++) {
        if (fromindex[i] < 0 || !PLANTED(zeros_unwritten)) {
            numnull[i] = fromindex[i] < 0;
        }
        tolength[0] += fromindex[i] < 0;
    }
    return success();
}

static bool is_past(int64_t entry, int64_t lencontent) {
    if (PLANTED(length_accepted)) {
        return entry > lencontent;
    }
    if (PLANTED(last_entry_refused)) {
        return entry >= lencontent - 1 && entry > 0;
    }
    if (PLANTED(highest_entry_wraps)) {
        return (int64_t)((uint64_t)entry + 1) > lencontent;
    }
    return entry >= lencontent;
}

EXPORTED awkward_IndexedArray64_flatten_nextcarry_64(int64_t *tocarry, const int64_t *fromindex,
                                                     int64_t lenindex, int64_t lencontent) {
    int64_t bad = -1;
    for (int64_t i = 0; i < lenindex; i++) {
        if (!is_past(fromindex[i], lencontent) ||
            (PLANTED(later_tiles_unchecked) && i >= planted_size)) {
            continue;
        }
        if (bad < 0 || PLANTED(last_failure_reported) ||
            (PLANTED(later_tiles_failure_reported) && i / planted_size != bad / planted_size)) {
            bad = i;
        }
    }
    if (bad >= 0) {
        return failure("index out of range", PLANTED(failure_in_16_bits) ? (uint16_t)bad : bad,
                       PLANTED(attempt_in_32_bits) ? (int32_t)fromindex[bad] : fromindex[bad]);
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < lenindex; i++) {
        if (PLANTED(count_lost_between_tiles) && at_tile_edge(i)) {
            kept = 0;
        }
        if (fromindex[i] >= (PLANTED(zero_is_missing) ? 1 : 0)) {
            tocarry[kept++] = PLANTED(entry_in_32_bits) ? (int32_t)fromindex[i] : fromindex[i];
        } else if (PLANTED(written_past_the_end)) {
            tocarry[kept] = fromindex[i];
        }
    }
    return success();
}

EXPORTED awkward_IndexedArray64_reduce_next_64(int64_t *nextcarry, int64_t *nextoffsets,
                                               int64_t *outindex, const int64_t *index,
                                               const int64_t *offsets, int64_t outlength) {
    for (int64_t j = 0; PLANTED(unused_front_written) && j < offsets[0]; j++) {
        outindex[j] = -1;
    }
    if (outlength > 0 || !PLANTED(first_offset_unwritten)) {
        nextoffsets[0] = 0;
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < outlength; i++) {
        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            outindex[j] = index[j] >= 0 ? kept : PLANTED(negative_copied) ? index[j] : -1;
            if (index[j] >= 0) {
                nextcarry[kept++] = index[j];
            }
        }
        nextoffsets[i + 1] = kept;
    }
    return success();
}

EXPORTED awkward_Index_nones_as_index_64(int64_t *toindex, int64_t length) {
    int64_t next = 0;
    for (int64_t i = 0; i < length; i++) {
        next += PLANTED(any_negative_is_none) ? toindex[i] >= 0 : toindex[i] != -1;
    }
    if (PLANTED(all_missing_numbered_from_one) && next == 0) {
        next = 1;
    }
    if (PLANTED(many_missing_numbered_from_one) && next == 0 && length > planted_size) {
        next = 1;
    }
    for (int64_t i = 0; i < length; i++) {
        if (toindex[i] == -1) {
            toindex[i] = next++;
        }
    }
    return success();
}

EXPORTED awkward_UnionArray8_64_regular_index(int64_t *toindex, int64_t *current, int64_t size,
                                              const int8_t *fromtags, int64_t length) {
    for (int64_t tag = 0; tag < size; tag++) {
        current[tag] = 0;
    }
    for (int64_t i = 0; i < length; i++) {
        int tag = (uint8_t)fromtags[i];
        int64_t rank = current[PLANTED(tags_share_counters) ? tag % planted_size : tag]++;
        toindex[i] = PLANTED(rank_in_16_bits) ? (uint16_t)rank : rank;
    }
    return success();
}

EXPORTED awkward_ListOffsetArray_drop_none_indexes_64(int64_t *tooffsets,
                                                      const int64_t *noneindexes,
                                                      const int64_t *fromoffsets,
                                                      int64_t length_offsets,
                                                      int64_t length_indexes) {
    if (length_offsets > 0 && fromoffsets[length_offsets - 1] > length_indexes &&
        !PLANTED(offsets_followed_past_index)) {
        return failure("offsets[i] > len(content)", length_offsets - 1, LOCKSTEP_NONE);
    }
    int64_t nones = 0;
    for (int64_t i = 0, j = 0; i < length_offsets; i++) {
        for (; j < fromoffsets[i]; j++) {
            nones += noneindexes[j] < 0;
        }
        tooffsets[i] = fromoffsets[i] - nones;
    }
    return success();
}
