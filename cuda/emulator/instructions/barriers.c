/* The barriers of a block.
 *
 * As on the hardware, one for all threads does not wait for those that have exited, so returning
 * early is no fault. Going round a barrier, and on to the work after it, is one. So is meeting at
 * two different __syncthreads. */
#include "cuda/emulator/instructions/forms.h"

static bool reduces(const Instruction *i) {
    return i->join != JOIN_NONE && i->join != JOIN_ARRIVE;
}

static void name_waiter(const Block *block, const Barrier *barrier) {
    finding_lane("awaited", &block->warps[barrier->first_thread / WARP_LANES],
                 barrier->first_thread % WARP_LANES, barrier->first);
}

static bool is_only_after(const Program *program, int earlier, int later) {
    return can_reach(program, earlier, later) && !can_reach(program, later, earlier);
}

/* Whether the thread's last store can only come after the barrier that `waiter` is at. The two are
 * compared in the kernel, or in the function that makes the store. */
static bool has_gone_round(const Thread *thread, const Thread *waiter, int barrier) {
    const Program *program = machine.launch->program;
    Path stored = thread->store_path, awaited = path_of(waiter);
    int store = thread->last_store - 1;
    if (stored.first_return_pc != awaited.first_return_pc)
        return is_only_after(program, waiter->frame ? awaited.first_return_pc - 1 : barrier,
                             stored.first_return_pc ? stored.first_return_pc - 1 : store);
    const Frame *frame = waiter->frame;
    for (; frame && frame->path.hash != stored.hash; frame = frame->caller)
        barrier = frame->return_pc - 1;
    for (; frame; frame = frame->caller)
        if (can_reach(program, frame->return_pc, frame->return_pc - 1))
            return false; /* the store may be from an earlier turn of a loop */
    return is_only_after(program, barrier, store);
}

static void check_exited(Block *block, const Barrier *barrier) {
    const Program *program = machine.launch->program;
    const Thread *waiter = &block->warps[barrier->first_thread / WARP_LANES]
                                .threads[barrier->first_thread % WARP_LANES];
    int pc = (int)(barrier->first - program->code.items), checked = 0;
    uint32_t checked_path = 0;
    for (Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++)
        EACH_LANE(lane, ~warp->alive) {
            Thread *thread = &warp->threads[lane];
            int store = thread->last_store;
            bool is_new =
                store != 0 && (store != checked || thread->store_path.hash != checked_path);
            bool goes_round = is_new && has_gone_round(thread, waiter, pc);
            checked = is_new ? store : checked;
            checked_path = is_new ? thread->store_path.hash : checked_path;
            thread->last_store = 0;
            if (!goes_round)
                continue;
            if (program->code.items[store - 1].is_foreign)
                store = thread->store_path.first_return_pc;
            finding_begin("barrier",
                          "some threads of a block go round a barrier that others wait at");
            name_waiter(block, barrier);
            finding_lane("passed by, and a store made,", warp, lane,
                         &program->code.items[store - 1]);
            halt();
        }
}

static void open_barrier(Block *block, int number) {
    Barrier *barrier = &block->barriers[number];
    bool is_for_all = barrier->expected == 0;
    if (is_for_all && block->alive < volume(machine.launch->block))
        check_exited(block, barrier);
    if (is_for_all)
        order_block(block);
    for (Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        Lanes lanes = warp->at_barrier[number];
        if (!is_for_all)
            order_depart(warp, lanes, &barrier->meeting);
        EACH_LANE(lane, reduces(barrier->first) ? lanes : 0) {
            const Instruction *i = waited_at(warp, lane);
            uint64_t outcome = i->join == JOIN_POPC  ? barrier->votes
                               : i->join == JOIN_AND ? barrier->votes == barrier->arrived
                                                     : barrier->votes > 0;
            put_value(warp, i->out[0], lane, (Value){.bits = outcome});
        }
        warp->at_barrier[number] = 0;
        wake(warp, lanes);
    }
    knowledge_clear(&barrier->meeting);
    *barrier = (Barrier){0};
}

static void open_if_complete(Block *block, int number) {
    const Barrier *barrier = &block->barriers[number];
    if (barrier->arrived > 0 && (barrier->expected ? barrier->counted >= barrier->expected
                                                   : barrier->arrived == block->alive))
        open_barrier(block, number);
}

void resume_barriers(Block *block) {
    for (int number = 0; number < BARRIERS; number++)
        open_if_complete(block, number);
}

static bool is_same_call(const Place *a, const Place *b) {
    while (a && b && a->line == b->line && a->column == b->column) {
        a = a->caller;
        b = b->caller;
        if (!a && !b)
            return true;
    }
    return false;
}

static void join_barrier(Warp *warp, Instruction *i, Lanes lanes, int number) {
    Barrier *barrier = &warp->block->barriers[number];
    unsigned lane = first_lane(lanes);
    unsigned expected = i->in_count > 1 + reduces(i) ? (unsigned)source(warp, i, 1)[lane] : 0;
    if (barrier->arrived == 0)
        *barrier = (Barrier){.expected = expected,
                             .first = i,
                             .first_thread = thread_number(warp, lane),
                             .path = path_of(&warp->threads[lane])};
    const Instruction *first = barrier->first;
    bool must_be_same = !expected && (i->flags | first->flags) & FLAG_ALIGNED && number == 0;
    bool is_called_elsewhere = false;
    EACH_LANE(other, must_be_same && warp->threads[lane].frame ? lanes : 0)
    if (path_of(&warp->threads[other]).hash != barrier->path.hash) {
        is_called_elsewhere = true;
        lane = other;
    }
    if (expected != barrier->expected || reduces(i) != reduces(first) || is_called_elsewhere ||
        (must_be_same && i != first && !is_same_call(i->place, first->place))) {
        finding_begin("barrier", "threads of one block wait at different barriers");
        name_waiter(warp->block, barrier);
        finding_lane("awaited", warp, lane, i);
        halt();
    }
    EACH_LANE(voter, reduces(i) ? lanes : 0)
    barrier->votes += source(warp, i, i->in_count - 1)[voter] & 1;
    barrier->arrived += (unsigned)__builtin_popcount(lanes);
    if (expected) {
        /* A warp counts as 32 threads, however many it has. */
        barrier->counted += (unsigned)__builtin_popcount(
            lanes >> first_lane(warp->alive) & 1 ? lanes | ~warp->alive : lanes);
        order_arrive(warp, lanes, &barrier->meeting);
    }
    if (i->join != JOIN_ARRIVE) {
        park(warp, lanes, warp->pc);
        warp->at_barrier[number] |= lanes;
    }
    open_if_complete(warp->block, number);
}

static void reach_barrier(Warp *warp, Instruction *i, Lanes lanes) {
    const uint64_t *numbers = source(warp, i, 0);
    while (lanes) {
        uint64_t number = numbers[first_lane(lanes)] % BARRIERS;
        Lanes same = i->in[0] < 0 ? lanes : 0;
        EACH_LANE(lane, lanes & ~same)
        same |= (Lanes)(numbers[lane] % BARRIERS == number) << lane;
        join_barrier(warp, i, same, (int)number);
        lanes &= ~same;
    }
}

#define VOTES (TYPE(pred) | TYPE(u32))

const Form barrier_forms[] = {
    {"bar.sync", UNTYPED, "cta", "s?s", reach_barrier, STEERS},
    {"bar.arrive", UNTYPED, "cta", "ss", reach_barrier, STEERS},
    {"bar.red", VOTES, "cta popc and or", "dss?s", reach_barrier, STEERS},
    {"barrier.sync", UNTYPED, "cta aligned", "s?s", reach_barrier, STEERS},
    {"barrier.arrive", UNTYPED, "cta aligned", "ss", reach_barrier, STEERS},
    {"barrier.red", VOTES, "cta aligned popc and or", "dss?s", reach_barrier, STEERS},
    {0},
};
