/* Happens-before among the threads of one kernel.
 *
 * An access bears its block's time. Barriers, which are most of the ordering, are one number in the
 * block or the warp. Only fences and atomics need vector clocks, as in PTX's memory model:
 *
 *   a fence          RELEASED = all that the thread is after; FIRM takes in what it has SEEN
 *   a strong write   leaves RELEASED at its address
 *   a strong read    adds what was left there to SEEN
 *
 * NEAR is what a fence for the block is enough for, and FAR needs one for the device. The classic
 * idioms, which NVIDIA's own guide uses and which have no fence on the reading side, get two more
 * rules. A volatile read or an old-style atomic other than CAS adds to LOOSE, which orders later
 * volatile accesses, since those are not cached. Taking a ticket from a counter adds to FIRM.
 *
 * A block's reads are over once it has passed a barrier. Compaction in place relies on that, in CUB
 * and Thrust: a relaxed store passes on DONE_READING, which orders reads alone, with no fence. */
#include <stdlib.h>

#include "cuda/emulator/machine/machine.h"

/* Each block's keys in a clock: its threads, its warps, itself, and its strong writes by address.
 */
enum {
    KEY_WARPS = BLOCK_THREADS,
    KEY_BLOCK = KEY_WARPS + WARP_LANES,
    KEY_ADDRESSES = 2048,
    KEYS = 4096
};

/* What has been released at an address, to the device or else to one block. */
typedef struct Release {
    uint64_t address;
    uint32_t serial; /* 0 for the device */
    uint32_t run;    /* a store ends a run of atomics; the device's entry has the current one */
    VectorClock *clock, *done_reading;
} Release;

static Release *releases;
static size_t release_count, release_room;

static uint64_t key_of(uint32_t serial, unsigned key) {
    return (uint64_t)(serial - machine.first_serial) * KEYS + key;
}

static unsigned address_key(uint64_t address) {
    return KEY_ADDRESSES + (unsigned)(scramble(address) % (KEYS - KEY_ADDRESSES));
}

static bool covers(const VectorClock *clock, const Access *access, uint64_t address) {
    if (!clock)
        return false;
    uint64_t keys = key_of(access->serial, 0);
    return clock_time(clock, keys + KEY_BLOCK) > access->time ||
           clock_time(clock, keys + access->thread) > access->time ||
           clock_time(clock, keys + KEY_WARPS + access->thread / WARP_LANES) > access->time ||
           (access->writes && access->strength != PLAIN &&
            clock_time(clock, keys + address_key(address)) > access->time);
}

bool is_ordered_by_barriers(const Warp *warp, unsigned lane, const Access *earlier) {
    if (earlier->serial != warp->block->serial)
        return false;
    if (earlier->time < warp->block->synced_at)
        return true;
    unsigned other = earlier->thread % WARP_LANES;
    const Thread *thread = &warp->threads[lane];
    /* A shuffle or a vote is no fence, but a lane that has reached one has done its reading. */
    return earlier->thread / WARP_LANES == warp->number &&
           (other == lane || earlier->time < warp->synced_at ||
            (warp->lane_times && earlier->time < warp->lane_times[lane][other]) ||
            (!earlier->writes && thread->met >> other & 1 && earlier->time < thread->met_at));
}

bool is_ordered(const Warp *warp, const Access *earlier, const Access *later, uint64_t address,
                bool may_be_loose) {
    unsigned lane = later->thread % WARP_LANES;
    if (earlier->serial < machine.first_serial)
        return is_before_current_work(earlier->serial);
    if (is_ordered_by_barriers(warp, lane, earlier))
        return true;
    VectorClock *const *own = warp->threads[lane].knows.clocks;
    VectorClock *const *common = warp->block->knows.clocks;
    return covers(own[FIRM], earlier, address) || covers(common[FIRM], earlier, address) ||
           (!earlier->writes && (covers(own[DONE_READING], earlier, address) ||
                                 covers(common[DONE_READING], earlier, address))) ||
           (may_be_loose &&
            (covers(own[LOOSE], earlier, address) || covers(common[LOOSE], earlier, address)));
}

static VectorClock **clocks_of(Warp *warp, unsigned lane) {
    warp->knowing |= 1U << lane;
    return warp->threads[lane].knows.clocks;
}

void order_observe(Warp *warp, unsigned lane, const Access *write, uint64_t address) {
    if (write->serial >= machine.first_serial)
        clock_raise(&clocks_of(warp, lane)[FIRM], key_of(write->serial, address_key(address)),
                    write->time + 1);
}

/* Adds all that the lane is after, and all that it has done. The block's time must then move on. */
static void add_past(VectorClock **clock, Warp *warp, unsigned lane) {
    Block *block = warp->block;
    uint64_t keys = key_of(block->serial, 0);
    for (Knowing k = FIRM; k <= LOOSE; k++) {
        clock_join(clock, warp->threads[lane].knows.clocks[k]);
        clock_join(clock, block->knows.clocks[k]);
    }
    clock_raise(clock, keys + KEY_BLOCK, block->synced_at);
    if (warp->synced_at > block->synced_at)
        clock_raise(clock, keys + KEY_WARPS + warp->number, warp->synced_at);
    for (unsigned other = 0; warp->lane_times && other < WARP_LANES; other++)
        if (warp->lane_times[lane][other] > block->synced_at)
            clock_raise(clock, keys + thread_number(warp, other), warp->lane_times[lane][other]);
    clock_raise(clock, keys + thread_number(warp, lane), block->time + 1);
}

static void acquire(Warp *warp, unsigned lane, Reach reach) {
    VectorClock **own = clocks_of(warp, lane);
    for (Knowing k = SEEN_NEAR; k <= (reach == REACH_DEVICE ? SEEN_FAR : SEEN_NEAR); k++) {
        clock_join(&own[FIRM], own[k]);
        clock_join(&own[FIRM], warp->block->knows.clocks[k]);
        clock_clear(&own[k]);
    }
}

void order_fence(Warp *warp, Lanes lanes, Reach reach) {
    EACH_LANE(lane, lanes) {
        Thread *thread = &warp->threads[lane];
        VectorClock **own = clocks_of(warp, lane);
        acquire(warp, lane, reach);
        clock_clear(&own[RELEASED_NEAR]);
        add_past(&own[RELEASED_NEAR], warp, lane);
        if (reach == REACH_DEVICE)
            clock_join(&own[RELEASED_FAR], own[RELEASED_NEAR]);
        thread->has_fenced = true;
        if (thread->fence_since_lock < reach)
            thread->fence_since_lock = (uint8_t)reach;
    }
    warp->block->time++;
}

static Release *release_slot(uint64_t address, uint32_t serial) {
    for (size_t at = scramble(address + ((uint64_t)serial << 32));; at++) {
        Release *slot = &releases[at & (release_room - 1)];
        if (!slot->address || (slot->address == address && slot->serial == serial))
            return slot;
    }
}

/* Leaves room for two more. */
static void reserve_releases(void) {
    if (2 * (release_count + 2) <= release_room)
        return;
    Release *old = releases;
    size_t old_room = release_room;
    release_room = old_room ? 2 * old_room : 64;
    releases = must_allocate(release_room, sizeof *releases);
    for (size_t k = 0; k < old_room; k++)
        if (old[k].address)
            *release_slot(old[k].address, old[k].serial) = old[k];
    free(old);
}

static Release *add_release(uint64_t address, uint32_t serial) {
    Release *slot = release_slot(address, serial);
    release_count += !slot->address;
    slot->address = address;
    slot->serial = serial;
    return slot;
}

static Reach reach_of(const Instruction *i) {
    return i->flags & FLAG_BLOCK_SCOPE ? REACH_BLOCK : REACH_DEVICE;
}

void order_read(Warp *warp, const Instruction *i, unsigned lane, uint64_t address, bool counts) {
    const Release *far = release_count ? release_slot(address, 0) : NULL;
    if (!far || !far->address)
        return;
    const Release *near = release_slot(address, warp->block->serial);
    VectorClock *seen[] = {near->run == far->run ? near->clock : NULL,
                           reach_of(i) == REACH_DEVICE ? far->clock : NULL};
    bool is_classic = !(i->ordering & ~ORDER_VOLATILE) && i->join != JOIN_CAS;
    VectorClock **own = clocks_of(warp, lane);
    if (reach_of(i) == REACH_DEVICE && i->ordering & ORDER_RELAXED)
        clock_join(&own[DONE_READING], far->done_reading);
    for (int k = 0; k < 2; k++) {
        if (i->ordering & ORDER_ACQUIRE || (is_classic && counts)) {
            clock_join(&own[FIRM], seen[k]);
            continue;
        }
        clock_join(&own[SEEN_NEAR + k], seen[k]);
        if (is_classic)
            clock_join(&own[LOOSE], seen[k]);
    }
}

void order_write(Warp *warp, const Instruction *i, unsigned lane, uint64_t address,
                 bool continues) {
    Block *block = warp->block;
    VectorClock *const *own = warp->threads[lane].knows.clocks;
    bool ends_reading = !continues && i->ordering == ORDER_RELAXED && reach_of(i) == REACH_DEVICE &&
                        block->synced_at > 0;
    bool has_any = ends_reading || own[RELEASED_NEAR] || block->knows.clocks[RELEASED_NEAR] ||
                   i->ordering & ORDER_RELEASE;
    if (!has_any && (continues || !release_count || !release_slot(address, 0)->address))
        return;
    reserve_releases();
    Release *far = add_release(address, 0), *near = add_release(address, block->serial);
    if (!continues) {
        clock_clear(&far->clock);
        clock_clear(&far->done_reading);
        far->run++;
    }
    if (ends_reading) {
        clock_join(&far->done_reading, own[DONE_READING]);
        clock_join(&far->done_reading, block->knows.clocks[DONE_READING]);
        clock_raise(&far->done_reading, key_of(block->serial, KEY_BLOCK), block->synced_at);
    }
    if (near->run != far->run)
        clock_clear(&near->clock);
    near->run = far->run;
    VectorClock *past = NULL;
    if (i->ordering & ORDER_RELEASE)
        add_past(&past, warp, lane);
    for (int k = 0; k < (int)reach_of(i); k++) {
        VectorClock **left = k == 0 ? &near->clock : &far->clock;
        clock_join(left, own[RELEASED_NEAR + k]);
        clock_join(left, block->knows.clocks[RELEASED_NEAR + k]);
        clock_join(left, past);
    }
    clock_clear(&past);
}

void order_end_launch(void) {
    for (size_t k = 0; k < release_room; k++) {
        clock_clear(&releases[k].clock);
        clock_clear(&releases[k].done_reading);
    }
    free(releases);
    releases = NULL;
    release_count = release_room = 0;
}

void knowledge_clear(Knowledge *knowledge) {
    for (Knowing k = FIRM; k < KNOWINGS; k++)
        clock_clear(&knowledge->clocks[k]);
}

static void learn(Knowledge *to, const Knowledge *from) {
    for (Knowing k = FIRM; k < KNOWINGS; k++)
        clock_join(&to->clocks[k], from->clocks[k]);
}

void order_depart(Warp *warp, Lanes lanes, const Knowledge *meeting) {
    EACH_LANE(lane, lanes) {
        knowledge_clear(&warp->threads[lane].knows);
        learn(&warp->threads[lane].knows, meeting);
    }
    warp->knowing |= lanes;
}

void order_arrive(Warp *warp, Lanes lanes, Knowledge *meeting) {
    EACH_LANE(lane, lanes) {
        learn(meeting, &warp->threads[lane].knows);
        add_past(&meeting->clocks[FIRM], warp, lane);
    }
    warp->block->time++;
}

static void order_part_of_warp(Warp *warp, Lanes lanes, uint32_t now) {
    if (!warp->lane_times)
        warp->lane_times = must_allocate(WARP_LANES, sizeof *warp->lane_times);
    uint32_t times[WARP_LANES] = {0};
    EACH_LANE(lane, lanes)
    for (int other = 0; other < WARP_LANES; other++)
        if (times[other] < warp->lane_times[lane][other])
            times[other] = warp->lane_times[lane][other];
    EACH_LANE(lane, lanes)
    times[lane] = now;
    EACH_LANE(lane, lanes)
    for (int other = 0; other < WARP_LANES; other++)
        warp->lane_times[lane][other] = times[other];
}

void order_warp(Warp *warp, Lanes lanes) {
    uint32_t now = ++warp->block->time;
    if (lanes == ALL_LANES)
        warp->synced_at = now;
    else
        order_part_of_warp(warp, lanes, now);
    if (!(warp->knowing & lanes))
        return;
    Knowledge meeting = {0};
    EACH_LANE(lane, warp->knowing & lanes)
    learn(&meeting, &warp->threads[lane].knows);
    order_depart(warp, lanes, &meeting);
    knowledge_clear(&meeting);
}

void order_exchange(Warp *warp, Lanes lanes) {
    if (!(warp->knowing & lanes))
        return;
    for (Knowing k = FIRM; k <= SEEN_FAR; k++) {
        VectorClock *all = NULL;
        EACH_LANE(lane, warp->knowing & lanes)
        clock_join(&all, warp->threads[lane].knows.clocks[k]);
        EACH_LANE(lane, all ? lanes : 0) {
            clock_clear(&clocks_of(warp, lane)[k]);
            clock_join(&clocks_of(warp, lane)[k], all);
        }
        clock_clear(&all);
    }
}

void order_block(Block *block) {
    block->synced_at = ++block->time;
    for (Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        EACH_LANE(lane, warp->knowing) {
            learn(&block->knows, &warp->threads[lane].knows);
            knowledge_clear(&warp->threads[lane].knows);
        }
        warp->knowing = 0;
    }
}

bool is_seen_without_fence(const Warp *warp, const Access *earlier, const Access *later,
                           uint64_t address) {
    for (Knowing k = SEEN_NEAR; k <= SEEN_FAR; k++)
        if (covers(warp->threads[later->thread % WARP_LANES].knows.clocks[k], earlier, address) ||
            covers(warp->block->knows.clocks[k], earlier, address))
            return true;
    return false;
}
