/* Reading unset memory is no fault: tiles are often loaded whole and used in part. So its bits are
 * followed, until they decide a branch or an address, or reach the host.
 *
 * No instruction needs a rule of its own. One with unset bits in its sources is tried with several
 * patterns in their place, and the bits of its result that then differ are unset. */
#include <string.h>

#include "cuda/emulator/machine/machine.h"

enum {
    TRIALS = 7
};

void mark_unset(Warp *warp, RowId row, unsigned lane, Value value) {
    if (!warp->unset_lanes) {
        size_t rows = (size_t)machine.launch->program->rows;
        warp->unset_lanes = must_allocate(rows, sizeof *warp->unset_lanes);
        warp->unset = spare_rows(rows * sizeof *warp->unset);
    }
    warp->unset_lanes[row] |= 1U << lane;
    warp->unset[row].bits[lane] = value.unset;
    warp->unset[row].origins[lane] = value.origin;
}

void require_set(Warp *warp, const Instruction *instruction, unsigned lane, Value value,
                 unsigned bits, const char *use) {
    if (!(value.unset & low_bits(bits)))
        return;
    finding_of_unset(value.origin, phrase("the value %s", use));
    finding_lane("used", warp, lane, instruction);
    halt();
}

static Lanes unset_in(const Warp *warp, RowId row) {
    return row < 0 ? 0 : warp->unset_lanes[row];
}

/* Zeros, ones, the extremes of signed numbers and of floats, and the other source. Neighbouring
 * sources get the same, and then opposites. */
static uint64_t pattern(const Instruction *i, int trial, int k, uint64_t other) {
    unsigned bits = i->from.bits;
    uint64_t sign = 1ULL << (bits - 1);
    uint64_t large = i->from.is_float ? 0x7b7b7b7b7b7b7b7b & ~sign : ~sign;
    uint64_t small = i->from.is_float ? large ^ sign ^ 1 : sign;
    switch (trial) {
    case 0:
        return 0;
    case 1:
        return UINT64_MAX;
    case 2:
    case 3:
        return (trial + k) % 2 ? large : small;
    case 4:
        return k % 2 ? 0x5555555555555555 : 0xaaaaaaaaaaaaaaaa;
    case 5:
        return other;
    default:
        return k % 2 ? 0x3c3c3c3c3c3c3c3d : 0x4141414141414141;
    }
}

static void copy_rows(Row *to, const Warp *warp, const RowId *rows, int count) {
    for (int k = 0; k < count; k++)
        memcpy(to[k], row_of(warp, rows[k]), sizeof(Row));
}

static void restore_sources(Warp *warp, const Instruction *i, Row *sources) {
    for (int k = 0; k < i->in_count; k++)
        if (i->in[k] >= 0)
            memcpy(warp->rows[i->in[k]], sources[k], sizeof(Row));
}

static Origin origin_among(const Warp *warp, const Instruction *i, unsigned lane) {
    Origin origin = 0;
    for (int k = 0; k < i->in_count; k++)
        if (unset_in(warp, i->in[k]) >> lane & 1 && (!origin || origin & ORIGIN_IS_PADDING))
            origin = warp->unset[i->in[k]].origins[lane];
    return i->role == MOVES ? origin : origin & ~ORIGIN_IS_PADDING;
}

static void compute(Warp *warp, Instruction *i, Lanes lanes, Lanes doubtful) {
    Row sources[MOST_OPERANDS + 2], first[MOST_OPERANDS], differing[MOST_OPERANDS];
    copy_rows(sources, warp, i->in, i->in_count < 2 ? 2 : i->in_count);
    memset(differing, 0, i->out_count * sizeof(Row));
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int k = 0; k < i->in_count; k++)
            EACH_LANE(lane, doubtful & unset_in(warp, i->in[k])) {
                uint64_t bits = pattern(i, trial, k, sources[k == 0][lane]);
                warp->rows[i->in[k]][lane] = sources[k][lane] ^ ((sources[k][lane] ^ bits) &
                                                                 warp->unset[i->in[k]].bits[lane]);
            }
        i->run(warp, i, doubtful);
        if (trial == 0)
            copy_rows(first, warp, i->out, i->out_count);
        for (int k = 0; k < i->out_count; k++)
            EACH_LANE(lane, doubtful)
        differing[k][lane] |= first[k][lane] ^ warp->rows[i->out[k]][lane];
        restore_sources(warp, i, sources);
    }
    i->run(warp, i, lanes);

    bool spreads = i->role == COMPUTES && i->type.is_float && strncmp(i->opcode, "setp", 4) != 0;
    EACH_LANE(lane, lanes) {
        Origin origin = origin_among(warp, i, lane);
        for (int k = 0; k < i->out_count; k++) {
            uint64_t unset = differing[k][lane];
            if (spreads && unset && i->type.id != PTX_f16x2 && i->type.id != PTX_bf16x2)
                unset = low_bits(i->type.bits);
            put_value(warp, i->out[k], lane, (Value){warp->rows[i->out[k]][lane], unset, origin});
        }
    }
}

static void run_guarded(Warp *warp, Instruction *i, Lanes lanes) {
    Lanes doubtful = 0;
    for (int k = 0; k < i->in_count; k++)
        doubtful |= unset_in(warp, i->in[k]) & lanes;
    if (i->role == ACCESSES || i->role == STEERS)
        for (int k = 0; k < (i->role == STEERS ? i->in_count : 1); k++)
            EACH_LANE(lane, doubtful)
    require_set(warp, i, lane, value_in(warp, i->in[k], lane),
                i->role == ACCESSES && i->space != IN_SHARED ? 64 : 32,
                i->role == ACCESSES ? "went into an address" : "decided what runs");
    if (doubtful && i->role <= MOVES) {
        compute(warp, i, lanes, doubtful);
        return;
    }
    for (int k = 0; i->role <= MOVES && k < i->out_count; k++)
        warp->unset_lanes[i->out[k]] &= ~lanes;
    i->run(warp, i, lanes);
}

void run_with_unset(Warp *warp, Instruction *i, Lanes lanes) {
    Lanes undecided = 0;
    Origin origins[WARP_LANES];
    EACH_LANE(lane, warp->active & unset_in(warp, i->guard)) {
        Value guard = value_in(warp, i->guard, lane);
        if (i->role > MOVES)
            require_set(warp, i, lane, guard, 1, "decided a branch");
        undecided |= (Lanes)(guard.unset & 1) << lane;
        origins[lane] = guard.origin;
    }
    if (lanes)
        run_guarded(warp, i, lanes);
    for (int k = 0; k < i->out_count; k++)
        EACH_LANE(lane, undecided)
    mark_unset(warp, i->out[k], lane, (Value){0, UINT64_MAX, origins[lane]});
}
