/* What lanes do together: shuffles, votes, matches, reductions and __syncwarp.
 *
 * Lanes wait until all that their mask names, and that have not exited, are at an instruction of
 * the same kind with the same mask. It need not be the same instruction. */
#include "cuda/emulator/instructions/forms.h"

typedef struct Gathering {
    Warp *warp;
    Lanes lanes, members;
    const Instruction *at[WARP_LANES];
} Gathering;

/* Gives one lane's results. All are worked out before any is stored. */
typedef void Outcome(const Gathering *gathering, unsigned lane, Value results[2]);

static Value operand(const Gathering *g, unsigned lane, int k) {
    return value_in(g->warp, g->at[lane]->in[k], lane);
}

static void taint(Value *result, Value from, uint64_t bits) {
    result->unset |= bits;
    result->origin = from.origin & ~ORIGIN_IS_PADDING;
}

static void shuffled(const Gathering *g, unsigned lane, Value results[2]) {
    const Instruction *i = g->at[lane];
    Value choice = operand(g, lane, 1);
    int me = (int)lane, b = (int)(choice.bits & 31), c = (int)operand(g, lane, 2).bits;
    int segment = c >> 8 & 31, first = me & segment, last = first | (c & 31 & ~segment);
    /* PTX gives any segment a meaning, but CUDA's intrinsics have none for such a width. */
    int width = WARP_LANES - segment;
    if (width & (width - 1) && (i->is_foreign || (i->place && is_in_toolkit(i->place))))
        halt_at(g->warp, i, lane, "shuffle", "run", "a shuffle's width is %d, and no power of two",
                width);
    int from = i->mode == MODE_UP     ? me - b
               : i->mode == MODE_DOWN ? me + b
               : i->mode == MODE_BFLY ? me ^ b
                                      : first | (b & ~segment);
    bool is_in_range = i->mode == MODE_UP ? from >= last : from <= last;
    from = is_in_range ? from : me;
    if (g->lanes >> from & 1)
        results[0] = operand(g, (unsigned)from, 0);
    else
        results[0] = (Value){unset_value(lane), UINT32_MAX,
                             origin_note(g->warp, i, lane, NULL, (size_t)from, 0)};
    results[1].bits = is_in_range;
    if (choice.unset & 31)
        taint(&results[0], choice, UINT32_MAX);
}

static void voted(const Gathering *g, unsigned me, Value results[2]) {
    Value ballot = {0};
    EACH_LANE(lane, g->lanes) {
        Value vote = operand(g, lane, 0);
        ballot.bits |= (vote.bits & 1) << lane;
        if (vote.unset & 1)
            taint(&ballot, vote, 1ULL << lane);
    }
    Lanes known = g->lanes & ~(Lanes)ballot.unset;
    bool has_yes = ballot.bits & known, has_no = ~ballot.bits & known;
    Mode mode = g->at[me]->mode;
    bool is_decided = mode == MODE_ALL ? has_no : mode == MODE_ANY ? has_yes : has_yes && has_no;
    bool outcome = mode == MODE_ANY ? ballot.bits != 0
                                    : ballot.bits == g->lanes || (mode == MODE_UNI && !ballot.bits);
    results[0] =
        mode == MODE_NONE ? ballot : (Value){outcome, ballot.unset && !is_decided, ballot.origin};
}

static void matched(const Gathering *g, unsigned me, Value results[2]) {
    uint64_t all = low_bits(g->at[me]->type.bits);
    Value mine = operand(g, me, 0);
    EACH_LANE(lane, g->lanes) {
        Value other = operand(g, lane, 0);
        results[0].bits |= (uint64_t) !((mine.bits ^ other.bits) & all) << lane;
        if (lane != me && (mine.unset | other.unset) & all)
            taint(&results[0], other.unset ? other : mine, 1ULL << lane);
    }
    if (g->at[me]->mode == MODE_ALL) {
        results[1] = (Value){results[0].bits == g->lanes, results[0].unset != 0, results[0].origin};
        results[0].bits = results[1].bits ? g->lanes : 0;
    }
}

static void reduced(const Gathering *g, unsigned me, Value results[2]) {
    EACH_LANE(lane, g->lanes) {
        Value term = operand(g, lane, 0);
        results[0].bits = lane == first_lane(g->lanes)
                              ? term.bits
                              : join_values(g->at[me], results[0].bits, term.bits, 0, false);
        if (term.unset & UINT32_MAX)
            taint(&results[0], term, UINT32_MAX);
    }
}

static void complete(const Gathering *g) {
    Warp *warp = g->warp;
    const Instruction *i = g->at[first_lane(g->lanes)];
    char kind = i->opcode[0];
    if (kind == 'b') {
        order_warp(warp, g->members);
        return;
    }
    Outcome *outcome = kind == 's'   ? shuffled
                       : kind == 'm' ? matched
                       : kind == 'v' ? voted
                                     : reduced;
    Value results[WARP_LANES][2];
    uint32_t now = ++warp->block->time;
    order_exchange(warp, g->lanes);
    EACH_LANE(lane, g->lanes) {
        results[lane][0] = results[lane][1] = (Value){0};
        if (lane == first_lane(g->lanes) || kind == 's' || kind == 'm')
            outcome(g, lane, results[lane]);
        else
            results[lane][0] = results[first_lane(g->lanes)][0];
    }
    EACH_LANE(lane, g->lanes) {
        for (int k = 0; k < g->at[lane]->out_count && k < 2; k++)
            put_value(warp, g->at[lane]->out[k], lane, results[lane][k]);
        warp->threads[lane].met = g->members;
        warp->threads[lane].met_at = now;
    }
}

void resume_collectives(Warp *warp) {
    for (Lanes left = warp->gathering; left;) {
        unsigned first = first_lane(left);
        Gathering g = {warp, 0, warp->threads[first].members, {0}};
        const Instruction *kind = waited_at(warp, first);
        EACH_LANE(lane, left) {
            g.at[lane] = waited_at(warp, lane);
            if (warp->threads[lane].members == g.members && g.at[lane]->mode == kind->mode &&
                g.at[lane]->join == kind->join && g.at[lane]->opcode[0] == kind->opcode[0])
                g.lanes |= 1U << lane;
        }
        left &= ~g.lanes;
        if (g.lanes == (g.members & warp->alive)) {
            complete(&g);
            warp->gathering &= ~g.lanes;
            wake(warp, g.lanes);
        }
    }
}

static void gather(Warp *warp, Instruction *i, Lanes lanes) {
    RowId mask_row = i->in[i->in_count - 1];
    const uint64_t *masks = row_of(warp, mask_row);
    Gathering g;
    g.warp = warp;
    g.lanes = lanes;
    g.members = (Lanes)masks[first_lane(lanes)];
    bool is_complete = (g.members & warp->alive) == lanes;
    EACH_LANE(lane, mask_row < 0 && is_complete ? 0 : lanes) {
        require_set(warp, i, lane, value_in(warp, mask_row, lane), 32, "went into a mask of lanes");
        if (!(masks[lane] >> lane & 1))
            halt_at(warp, i, lane, "shuffle", "run",
                    "lane %u runs `%s`, but is not in its mask 0x%08x", lane, i->opcode,
                    (Lanes)masks[lane]);
        is_complete &= (Lanes)masks[lane] == g.members;
    }
    if (is_complete) {
        for (int lane = 0; lane < WARP_LANES; lane++)
            g.at[lane] = i;
        complete(&g);
        return;
    }
    EACH_LANE(lane, lanes)
    warp->threads[lane].members = (Lanes)masks[lane];
    park(warp, lanes, warp->pc);
    warp->gathering |= lanes;
    resume_collectives(warp);
}

static void active_mask(Warp *warp, Instruction *i, Lanes lanes) {
    EACH_LANE(lane, lanes)
    warp->rows[i->out[0]][lane] = lanes;
}

const Form collective_forms[] = {
    {"shfl.sync", TYPE(b32), "up down bfly idx", "Dssss", gather, GATHERS},
    {"vote.sync", TYPE(pred), "all any uni", "dss", gather, GATHERS},
    {"vote.sync.ballot", TYPE(b32), "", "dss", gather, GATHERS},
    {"match.sync", BITS, "all any", "Dss", gather, GATHERS},
    {"redux.sync", WORDS, "add min max and or xor", "dss", gather, GATHERS},
    {"bar.warp.sync", UNTYPED, "", "s", gather, GATHERS},
    {"activemask", TYPE(b32), "", "d", active_mask, COMPUTES},
    {0},
};
