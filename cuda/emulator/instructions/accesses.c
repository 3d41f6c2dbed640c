/* Loads, stores, atomics, fences and asynchronous copies. */
#include <stdlib.h>

#include "cuda/emulator/instructions/forms.h"

static Target target_of(Warp *warp, const Instruction *i, unsigned lane, size_t size, bool writes) {
    return locate(warp, i, lane, i->space, source(warp, i, 0)[lane] + i->offset, size, size,
                  writes);
}

static bool can_race(Target target) {
    return target.allocation->kind != MEMORY_LOCAL && !target.allocation->is_constant;
}

/* One for the whole device: each block's shared memory has addresses of its own. */
static uint64_t unique_address(const Warp *warp, Target target) {
    uint64_t address = target.allocation->address + target.offset;
    uint64_t block = (warp->block->serial - machine.first_serial) & low_bits(28);
    return target.allocation->kind == MEMORY_SHARED ? SHARED_WINDOW + (block << 32) + address
                                                    : address;
}

/* By the function that reads, or by a caller to which that returns the value. */
static bool is_tested(const Thread *thread, const Instruction *i) {
    for (const Frame *frame = thread->frame; frame && !i->is_tested && i->is_returned;
         frame = frame->caller)
        i = call_of(frame);
    return i->is_tested;
}

static inline Access access_of(const Warp *warp, const Instruction *i, unsigned lane, Target target,
                               bool writes) {
    const Thread *thread = &warp->threads[lane];
    Access access = {.serial = warp->block->serial,
                     .time = warp->block->time,
                     .site = own_instruction(warp, lane, i)->site,
                     .writes = writes,
                     .fence_since_lock = thread->fence_since_lock,
                     .thread = thread_number(warp, lane),
                     .guesses = i->is_guess,
                     .lock = thread->lock};
    if (!i->ordering && !i->join)
        return access;
    access.strength = i->flags & FLAG_BLOCK_SCOPE ? STRONG_IN_BLOCK : STRONG;
    access.swaps = i->join == JOIN_CAS;
    access.signals = is_tested(thread, i) || (i->ordering && !writes);
    bool is_flag = target.allocation->kind == MEMORY_SHARED ? i->is_awaited : is_tested(thread, i);
    if (i->ordering == ORDER_VOLATILE && !is_flag) {
        access.strength = VOLATILE;
        access.signals = writes && (thread->has_fenced || warp->block->knows.clocks[RELEASED_NEAR]);
    }
    return access;
}

static uint16_t lock_of(uint64_t address) {
    return (uint16_t)(scramble(address) % UINT16_MAX + 1);
}

/* Returns whether the thread held a lock there. */
static bool unlock(Thread *thread, uint64_t address) {
    if (thread->lock_place != lock_of(address))
        return false;
    thread->lock_place = thread->lock = 0;
    return true;
}

/* nvcc loads a whole vector where it needs only some of it, so each element is its own access.
 * Returns whether the lanes that follow may take the same values from this address unchecked. */
static bool load_lane(Warp *warp, Instruction *i, unsigned lane, Value *values) {
    size_t size = (i->type.bits + 7U) / 8;
    Target target = target_of(warp, i, lane, size * i->out_count, false);
    Access access = access_of(warp, i, lane, target, false);
    bool is_for_all = !i->ordering && target.allocation->kind != MEMORY_LOCAL;
    for (int k = 0; k < i->out_count; k++, target.offset += size) {
        if (can_race(target) && !(i->unused >> k & 1)) {
            is_for_all &= check_access(warp, i, target, size, access, false);
            if (i->ordering) {
                order_read(warp, i, lane, unique_address(warp, target), false);
                warp->threads[lane].polled += unique_address(warp, target);
            }
        }
        values[k] = read_target(warp, i, lane, target, size);
        if (i->type.is_signed) {
            values[k].bits = extended(i->type, values[k].bits);
            values[k].unset = extended(i->type, values[k].unset);
        }
    }
    return is_for_all;
}

/* Of neighbouring lanes that read one address, the first and the last stand for all. */
static void load(Warp *warp, Instruction *i, Lanes lanes) {
    const uint64_t *addresses = source(warp, i, 0);
    Value values[MOST_OPERANDS];
    bool is_for_all = false;
    for (uint64_t before = 0; lanes;) {
        unsigned lane = first_lane(lanes);
        lanes &= lanes - 1;
        if (!is_for_all || !lanes || addresses[lane] != before ||
            addresses[first_lane(lanes)] != before)
            is_for_all = load_lane(warp, i, lane, values);
        before = addresses[lane];
        for (int k = 0; k < i->out_count; k++)
            put_value(warp, i->out[k], lane, values[k]);
    }
}

void check_load(Warp *warp, const Instruction *load, int element, unsigned lane) {
    size_t size = load->type.bits / 8U;
    Target target = target_of(warp, load, lane, size, false);
    target.offset += (size_t)element * size;
    if (can_race(target))
        check_access(warp, load, target, size, access_of(warp, load, lane, target, false), false);
}

void run_parameter(Warp *warp, Instruction *i, Lanes lanes) {
    size_t size = (i->type.bits + 7U) / 8;
    Target target = target_of(warp, i, first_lane(lanes), size * i->out_count, false);
    for (int k = 0; k < i->out_count; k++, target.offset += size) {
        uint64_t value = extended(i->type, read_target(warp, i, 0, target, size).bits);
        uint64_t *row = warp->rows[i->out[k]];
        if (lanes == ALL_LANES)
            for (int lane = 0; lane < WARP_LANES; lane++)
                row[lane] = value;
        else
            EACH_LANE(lane, lanes)
        row[lane] = value;
        if (warp->unset_lanes)
            warp->unset_lanes[i->out[k]] &= ~lanes;
    }
}

static void note_store(Warp *warp, const Instruction *i, unsigned lane, bool changes) {
    warp->threads[lane].last_store = (int)(i - i->program->code.items) + 1;
    warp->threads[lane].store_path = path_of(&warp->threads[lane]);
    if (changes)
        machine.spins = 0;
    if (changes && (i->ordering || i->join))
        perhaps_yield();
}

static void store(Warp *warp, Instruction *i, Lanes lanes) {
    size_t size = (i->type.bits + 7U) / 8;
    EACH_LANE(lane, lanes) {
        Target target = target_of(warp, i, lane, size * (i->in_count - 1U), true);
        Access access = access_of(warp, i, lane, target, true);
        for (int k = 1; k < i->in_count; k++, target.offset += size) {
            bool changes =
                write_target(warp, i, lane, target, size, value_in(warp, i->in[k], lane));
            if (!can_race(target))
                continue;
            note_store(warp, i, lane, changes);
            check_access(warp, i, target, size, access, !changes);
            if (!i->ordering)
                continue;
            order_write(warp, i, lane, unique_address(warp, target), false);
            unlock(&warp->threads[lane], unique_address(warp, target));
        }
    }
    warp->block->time += i->ordering != 0;
}

static Value joined_value(Warp *warp, const Instruction *i, unsigned lane, Value old,
                          bool is_global) {
    Value a = value_in(warp, i->in[1], lane), b = value_in(warp, i->in[2], lane);
    uint64_t all = low_bits(i->type.bits);
    Value new = {.bits = join_values(i, old.bits, a.bits, b.bits, is_global)};
    if (i->join == JOIN_EXCH)
        return a;
    if (i->join == JOIN_CAS && !((old.unset | a.unset) & all))
        return (old.bits ^ a.bits) & all ? old : b;
    new.unset = (old.unset | a.unset) & all;
    new.origin = (old.unset ? old.origin : a.origin) & ~ORIGIN_IS_PADDING;
    if (i->join == JOIN_AND || i->join == JOIN_OR) {
        uint64_t flip = i->join == JOIN_AND ? UINT64_MAX : 0;
        new.unset &= ~((old.bits ^ flip) & ~old.unset) & ~((a.bits ^ flip) & ~a.unset);
    } else if (new.unset) {
        new.unset = all;
    }
    return new;
}

/* All take a lock from the same value. A sum or a maximum that is kept by CAS is no lock. */
static void note_lock(Thread *thread, const Instruction *i, uint64_t address, uint64_t old) {
    if (!unlock(thread, address) && i->join == JOIN_CAS && is_tested(thread, i) &&
        !(i->ordering & ORDER_ACQUIRE)) {
        thread->lock_place = lock_of(address);
        thread->lock = lock_of(address + scramble(old));
        thread->fence_since_lock = REACH_NONE;
    }
}

static void update(Warp *warp, Instruction *i, Lanes lanes) {
    size_t size = i->type.bits / 8U;
    /* The order of the lanes is the hardware's to choose. */
    unsigned turn = (unsigned)scramble(++machine.random) % WARP_LANES;
    EACH_LANE(rank, turn ? lanes >> turn | lanes << (WARP_LANES - turn) : lanes) {
        unsigned lane = (rank + turn) % WARP_LANES;
        Target target = target_of(warp, i, lane, size, true);
        Value old = read_target(warp, i, lane, target, size);
        Value new = joined_value(warp, i, lane, old, target.allocation->kind != MEMORY_SHARED);
        bool changes = write_target(warp, i, lane, target, size, new);
        bool writes = changes || i->join != JOIN_CAS;
        if (can_race(target)) {
            uint64_t address = unique_address(warp, target);
            bool counts = i->join == JOIN_ADD || i->join == JOIN_INC || i->join == JOIN_DEC;
            if (i->out_count > 0 && !(i->unused & 1))
                order_read(warp, i, lane, address, counts && changes);
            check_access(warp, i, target, size, access_of(warp, i, lane, target, writes), false);
            if (writes)
                order_write(warp, i, lane, address, true);
            note_store(warp, i, lane, changes);
            if (changes)
                note_lock(&warp->threads[lane], i, address, old.bits);
            else
                warp->threads[lane].polled += address;
        }
        put_value(warp, i->out[0], lane, old);
    }
    warp->block->time++;
}

static void fence(Warp *warp, Instruction *i, Lanes lanes) {
    order_fence(warp, lanes, i->flags & FLAG_BLOCK_SCOPE ? REACH_BLOCK : REACH_DEVICE);
}

static void do_nothing(Warp *warp, Instruction *i, Lanes lanes) {
    (void)warp, (void)i, (void)lanes;
}

static void await_previous_kernel(Warp *warp, Instruction *i, Lanes lanes) {
    (void)i;
    warp->block->is_early &= lanes == 0;
}

/* A copy is done as late as it may be, so that a missing wait shows. */
static void start_copy(Warp *warp, Instruction *i, Lanes lanes) {
    warp->has_left_something |= lanes;
    EACH_LANE(lane, lanes) {
        Thread *thread = &warp->threads[lane];
        AsyncCopy *copy = must_allocate(1, sizeof *copy), **link = &thread->copies;
        unsigned size = (unsigned)source(warp, i, 2)[lane];
        *copy = (AsyncCopy){.instruction = i,
                            .to = source(warp, i, 0)[lane] + i->offset,
                            .from = source(warp, i, 1)[lane] + i->second_offset,
                            .size = size,
                            .filled = i->in_count > 3 ? (unsigned)source(warp, i, 3)[lane] : size,
                            .group = thread->copy_groups};
        while (*link)
            link = &(*link)->next;
        *link = copy;
    }
}

static void do_copy(Warp *warp, unsigned lane, AsyncCopy copy) {
    Instruction *i = copy.instruction;
    Target to = locate(warp, i, lane, IN_SHARED, copy.to, copy.size, copy.size, true), from = {0};
    check_access(warp, i, to, copy.size, access_of(warp, i, lane, to, true), false);
    if (copy.filled > 0) {
        from = locate(warp, i, lane, IN_GLOBAL, copy.from, copy.filled, copy.size, false);
        check_access(warp, i, from, copy.filled, access_of(warp, i, lane, from, false), false);
    }
    for (unsigned k = 0; k < copy.size; k++, to.offset++, from.offset++)
        write_target(warp, i, lane, to, 1,
                     k < copy.filled ? read_target(warp, i, lane, from, 1) : (Value){0});
}

/* All but those of the latest `kept` groups; with -1, those that are in no group yet too. */
static void finish_copies(Warp *warp, Lanes lanes, int64_t kept) {
    EACH_LANE(lane, lanes) {
        Thread *thread = &warp->threads[lane];
        while (thread->copies && thread->copies->group + kept < thread->copy_groups) {
            AsyncCopy copy = *thread->copies;
            free(thread->copies);
            thread->copies = copy.next;
            do_copy(warp, lane, copy);
        }
    }
}

static void commit_copies(Warp *warp, Instruction *i, Lanes lanes) {
    (void)i;
    EACH_LANE(lane, lanes)
    warp->threads[lane].copy_groups++;
}

static void await_groups(Warp *warp, Instruction *i, Lanes lanes) {
    finish_copies(warp, lanes, (uint32_t)source(warp, i, 0)[first_lane(lanes)]);
}

static void await_copies(Warp *warp, Instruction *i, Lanes lanes) {
    (void)i;
    finish_copies(warp, lanes, -1);
}

static void start_phases(Warp *warp, Instruction *i, Lanes lanes) {
    EACH_LANE(lane, lanes) {
        Target target = target_of(warp, i, lane, 8, true);
        uint64_t count = (uint32_t)source(warp, i, 1)[lane];
        write_target(warp, i, lane, target, 8, (Value){.bits = count << 32 | count});
        check_access(warp, i, target, 8, access_of(warp, i, lane, target, true), false);
    }
}

static void arrive(Warp *warp, Instruction *i, Lanes lanes) {
    i->ordering = i->ordering ? i->ordering : ORDER_RELEASE;
    update(warp, i, lanes);
}

static void test_phase(Warp *warp, Instruction *i, Lanes lanes) {
    bool is_parity = strstr(i->opcode, ".parity") != NULL;
    i->ordering = i->ordering ? i->ordering : ORDER_ACQUIRE;
    EACH_LANE(lane, lanes) {
        Target target = target_of(warp, i, lane, 8, false);
        check_access(warp, i, target, 8, access_of(warp, i, lane, target, false), false);
        Value state = read_target(warp, i, lane, target, 8);
        require_set(warp, i, lane, state, 64, "was taken for an mbarrier");
        uint64_t awaited = source(warp, i, 1)[lane] >> (is_parity ? 0 : 63) & 1;
        if (state.bits >> 63 != awaited)
            order_read(warp, i, lane, unique_address(warp, target), false);
        warp->threads[lane].polled += unique_address(warp, target);
        put_value(warp, i->out[0], lane, (Value){.bits = state.bits >> 63 != awaited});
    }
}

#define SHARED "shared shared::cta "
#define SCOPES "cta gpu sys "
#define PLACES SHARED SCOPES "global local param weak volatile relaxed v2 v4 v8 "
#define UPDATES SHARED SCOPES "global relaxed release noftz and or xor add min max inc dec "

const Form access_forms[] = {
    {"ld", DATA, PLACES "const acquire nc ca cg cs lu cv", "Da?s", load, ACCESSES},
    {"ldu", DATA, "global v2 v4", "Da", load, ACCESSES},
    {"st", DATA, PLACES "release wb cg cs wt", "aS", store, ACCESSES},
    {"atom", DATA, UPDATES "acquire acq_rel exch cas", "das?s", update, ACCESSES},
    {"red", DATA, UPDATES, "as", update, ACCESSES},
    {"membar", UNTYPED, "cta gl sys", "", fence, STEERS},
    {"fence", UNTYPED, SCOPES "sc acq_rel", "", fence, STEERS},
    {"prefetch", UNTYPED, "global local L1 L2", "a", do_nothing, COMPUTES},
    {"griddepcontrol.wait", UNTYPED, "", "", await_previous_kernel, COMPUTES},
    {"griddepcontrol.launch_dependents", UNTYPED, "", "", do_nothing, COMPUTES},
    {"prefetchu", UNTYPED, "L1", "a", do_nothing, COMPUTES},
    {"cp.async.global", UNTYPED, SHARED "ca cg", "aas?s", start_copy, STEERS},
    {"cp.async.commit_group", UNTYPED, "", "", commit_copies, STEERS},
    {"cp.async.wait_group", UNTYPED, "", "s", await_groups, STEERS},
    {"cp.async.wait_all", UNTYPED, "", "", await_copies, STEERS},
    {"cp.async.mbarrier.arrive", TYPE(b64), SHARED, "a", await_copies, ACCESSES},
    {"mbarrier.init", TYPE(b64), SHARED, "as", start_phases, ACCESSES},
    {"mbarrier.inval", TYPE(b64), SHARED, "a", do_nothing, ACCESSES},
    {"mbarrier.arrive", TYPE(b64), SHARED "noComplete release cta", "da?s", arrive, ACCESSES},
    {"mbarrier.arrive_drop", TYPE(b64), SHARED "noComplete release cta", "da?s", arrive, ACCESSES},
    {"mbarrier.test_wait", TYPE(b64), SHARED "parity acquire cta", "das", test_phase, ACCESSES},
    {"mbarrier.try_wait", TYPE(b64), SHARED "parity acquire cta", "das?s", test_phase, ACCESSES},
    {0},
};
