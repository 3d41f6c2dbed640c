/* What a fuzzer learns from device code. nvcc joins conditions into one predicate, or selects with
 * them, as often as it branches. So an edge is one outcome of any instruction that gives a
 * predicate, as well as one way of a guard. */
#include "cuda/emulator/machine/machine.h"

static void count_edge(Instruction *i, unsigned way) {
    const EmulatorGuide *guide = machine.guide;
    uint64_t edge = scramble(i->program->hash + 4 * (uint64_t)(i - i->program->code.items) + way);
    uint8_t *counter = &guide->counters[edge % guide->counter_count];
    *counter += *counter < UINT8_MAX;
    *guide->edges += !(i->ways_taken >> way & 1);
    i->ways_taken |= 1U << way;
}

void guide_by_guard(Instruction *i, Lanes active, Lanes passed) {
    if (passed)
        count_edge(i, 0);
    if (passed != active)
        count_edge(i, 1);
}

void guide_by_predicate(const Warp *warp, Instruction *i, Lanes lanes) {
    unsigned outcomes = 0;
    EACH_LANE(lane, lanes)
    outcomes |= 1U << (warp->rows[i->out[0]][lane] & 1);
    EACH_LANE(outcome, outcomes)
    count_edge(i, 2 + outcome);
    if (!lanes || !i->comparison)
        return;
    int first = i->in[1] < 0;
    unsigned lane = first_lane(lanes);
    uint64_t all = low_bits(i->type.bits);
    machine.guide->compare(i, source(warp, i, first)[lane] & all,
                           source(warp, i, !first)[lane] & all, i->type.bits, i->in[first] < 0);
}
