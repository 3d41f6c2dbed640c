/* Finds two accesses to one byte, of which one writes, that nothing orders.
 *
 * Each cell of memory keeps a few accesses. One is dropped once a later one stands for it; when
 * there is no room, the one nearest to the newcomer goes. Cells are as wide as the narrowest access
 * to their page, and pages and their layers are made on first use. Copies are kept as ranges. */
#include <stdlib.h>
#include <string.h>

#include "cuda/emulator/machine/machine.h"

enum {
    PAGE_BITS = 10,
    PAGE_BYTES = 1 << PAGE_BITS,
    LAYERS = 4
};

typedef struct Page {
    unsigned cell_bits, depth;
    uint32_t latest; /* serial number */
    Access *layers[LAYERS];
} Page;

typedef struct Range {
    size_t offset, size;
    uint32_t serial;
    bool writes;
} Range;

typedef struct History {
    Range *ranges;
    size_t range_count, range_room;
    Page pages[];
} History;

static size_t page_count(const Allocation *allocation) {
    return allocation->size / PAGE_BYTES + 1;
}

static History *history_of(Allocation *allocation) {
    if (!allocation->history)
        allocation->history =
            must_allocate(1, sizeof(History) + page_count(allocation) * sizeof(Page));
    return allocation->history;
}

static void clear_page(Page *page) {
    while (page->depth > 0)
        free(page->layers[--page->depth]);
}

void history_free(Allocation *allocation) {
    if (!allocation->history)
        return;
    for (size_t k = 0; k < page_count(allocation); k++)
        clear_page(&allocation->history->pages[k]);
    free(allocation->history->ranges);
    free(allocation->history);
    allocation->history = NULL;
}

static size_t cell_count(const Allocation *allocation, unsigned cell_bits) {
    return allocation->size < PAGE_BYTES ? (allocation->size >> cell_bits) + 1
                                         : (size_t)PAGE_BYTES >> cell_bits;
}

static void split_cells(const Allocation *allocation, Page *page, unsigned cell_bits) {
    size_t count = cell_count(allocation, cell_bits);
    for (unsigned k = 0; k < page->depth; k++) {
        Access *finer = must_allocate(count, sizeof *finer);
        for (size_t cell = 0; cell < count; cell++)
            finer[cell] = page->layers[k][cell >> (page->cell_bits - cell_bits)];
        free(page->layers[k]);
        page->layers[k] = finer;
    }
    page->cell_bits = cell_bits;
}

static bool is_in_scope(const Access *a, const Access *b) {
    return a->serial == b->serial ||
           (a->strength != STRONG_IN_BLOCK && b->strength != STRONG_IN_BLOCK);
}

/* Whether the two may meet in any order. `volatile` makes a flag of a word, but not of data. */
static bool may_meet(const Access *a, const Access *b) {
    if (a->strength == PLAIN || b->strength == PLAIN || !is_in_scope(a, b))
        return false;
    if (a->strength != VOLATILE && b->strength != VOLATILE)
        return true;
    const Access *weaker = a->strength == VOLATILE ? a : b, *other = weaker == a ? b : a;
    return other->strength != VOLATILE &&
           (!weaker->writes || !other->writes || weaker->signals || other->signals);
}

/* Whether whatever would race with `old` would race with `new`, which is after it. */
static bool stands_for(const Access *new, const Access *old) {
    return (new->writes || !old->writes) && new->guesses <= old->guesses &&
           (new->strength == PLAIN || new->strength == old->strength);
}

/* Had the two taken their lock in the other order, nothing would have ordered them. */
static bool lacks_fence_in_lock(const Warp *warp, const Access *old, const Access *new) {
    return old->lock && old->lock == new->lock && old->serial >= machine.first_serial &&
           old->fence_since_lock < (old->serial == new->serial ? REACH_BLOCK : REACH_DEVICE) &&
           !is_ordered_by_barriers(warp, new->thread % WARP_LANES, old);
}

static bool is_overlapped(const Warp *warp, const Access *old) {
    return warp->block->is_early && old->serial >= machine.launch->overlaps_first &&
           old->serial <= machine.launch->overlaps_last;
}

static const char *deed_of(const Access *access) {
    static const char *const manners[] = {"", " as volatile", " atomically for its block",
                                          " atomically"};
    const Instruction *at = access->site ? instruction_at(access->site) : NULL;
    Strength manner = at && at->ordering == ORDER_VOLATILE ? VOLATILE : access->strength;
    return phrase("%s%s", access->writes ? "written" : "read", manners[manner]);
}

static const char *cause_of(const Warp *warp, const Access *old, const Access *new,
                            uint64_t address) {
    if (warp && is_overlapped(warp, old))
        return "the second was launched early, and has not called cudaGridDependencySynchronize";
    if (!warp || old->serial < machine.first_serial)
        return current_work()->stream ? "their streams do not wait for each other"
                                      : "the host has not waited for the device";
    if (old->strength != PLAIN && new->strength != PLAIN && !is_in_scope(old, new))
        return "the scope is one block, and they are in two";
    if (lacks_fence_in_lock(warp, old, new))
        return "the first took its lock with no fence, or too narrow a one, after it";
    if (is_seen_without_fence(warp, old, new, address))
        return "the second lacks a fence, or has too narrow a one, after its flag";
    if (old->serial != new->serial)
        return "no fence for the device, with a flag or an atomic after it, orders the blocks";
    return old->thread / WARP_LANES == new->thread / WARP_LANES
               ? "no __syncwarp or barrier is between the lanes"
               : "no barrier is between the warps";
}

static void describe_race(const Warp *warp, Target target, size_t size, const Access *old,
                          const Access *new) {
    finding_begin("race", "%s: %s", bytes_name(target.allocation, (int64_t)target.offset, size),
                  cause_of(warp, old, new, target.allocation->address + target.offset));
    for (const Access *side = old; side; side = side == old ? new : NULL)
        finding_side(deed_of(side), side->serial, side->thread,
                     side->site ? instruction_at(side->site) : NULL);
}

/* False on a race, which it has then described. */
static bool check_copies(const Warp *warp, Target target, size_t size, const Access *new) {
    const History *history = target.allocation->history;
    for (size_t k = history->range_count; k-- > 0 && history->ranges[k].serial >= settled_serial;) {
        const Range *range = &history->ranges[k];
        size_t start = range->offset > target.offset ? range->offset : target.offset;
        size_t end = range->offset + range->size, other_end = target.offset + size;
        end = end < other_end ? end : other_end;
        if (start < end && (range->writes || new->writes) && range->serial != new->serial &&
            !is_before_current_work(range->serial)) {
            describe_race(warp, (Target){target.allocation, start}, end - start,
                          &(Access){.serial = range->serial, .writes = range->writes}, new);
            return false;
        }
    }
    return true;
}

/* The higher, the more it is worth keeping beside the newcomer. */
static int worth(const Access *old, const Access *new) {
    int distance = old->serial != new->serial ? 3
                   : old->thread / WARP_LANES != new->thread / WARP_LANES
                       ? 2
                       : old->thread != new->thread;
    return distance + 4 * !stands_for(new, old);
}

typedef struct Visit {
    Warp *warp;
    const Instruction *instruction;
    Target target;
    size_t size;
    Access access;
    bool is_idle;
    bool is_alike_for_all; /* the lanes of the warp */
} Visit;

/* For two of which one writes. Returns whether the old one is no longer needed. */
static __attribute__((noinline)) bool meet(const Visit *visit, const Access *old) {
    const Access *new = &visit->access;
    Warp *warp = visit->warp;
    uint64_t address = visit->target.allocation->address + visit->target.offset;
    bool may_be_loose = new->strength != PLAIN || visit->instruction->flags &FLAG_UNCACHED;
    if (may_meet(old, new)) {
        bool observes = old->writes && new->signals &&new->strength != VOLATILE;
        if (observes && !(new->writes &&stands_for(new, old)))
            order_observe(warp, new->thread % WARP_LANES, old, address);
        return stands_for(new, old) &&
               (observes || is_ordered_by_barriers(warp, new->thread % WARP_LANES, old));
    }
    if (!is_overlapped(warp, old) && is_ordered(warp, old, new, address, may_be_loose) &&
        !lacks_fence_in_lock(warp, old, new))
        return stands_for(new, old);
    /* A stale first guess only costs a loop of CAS one more turn. */
    if ((old->guesses && new->swaps) || (old->swaps && new->guesses))
        return false;
    /* Stores of one value give that value in any order. */
    if (visit->is_idle && old->writes && old->strength == new->strength && !old->lock)
        return false;
    describe_race(warp, visit->target, visit->size, old, new);
    halt();
}

/* The same, but quick for most pairs. */
static inline bool is_spent(Visit *visit, const Access *old) {
    const Access *new = &visit->access;
    const Block *block = visit->warp->block;
    if (old->serial < retired_serial)
        return true;
    if ((old->serial < settled_serial && !is_overlapped(visit->warp, old)) ||
        (old->serial == block->serial && old->time < block->synced_at))
        return stands_for(new, old);
    if (old->writes || new->writes) {
        visit->is_alike_for_all = false;
        return meet(visit, old);
    }
    return old->serial == new->serial &&stands_for(new, old) &&
           (old->thread == new->thread || (old->thread / WARP_LANES == visit->warp->number &&
                                           old->time < visit->warp->synced_at));
}

static Access *least_worth(const Page *page, size_t cell, const Access *new) {
    Access *least = NULL;
    for (int k = 0, lowest = INT32_MAX; k < LAYERS; k++) {
        int value = worth(&page->layers[k][cell], new);
        least = value <= lowest ? &page->layers[k][cell] : least;
        lowest = value <= lowest ? value : lowest;
    }
    return least;
}

static void visit_cell(Visit *visit, Page *page, size_t cell) {
    Access *room = NULL;
    for (unsigned k = 0; k < page->depth; k++) {
        Access *old = &page->layers[k][cell];
        if (is_spent(visit, old)) {
            old->serial = 0;
            room = room ? room : old;
        }
    }
    if (!room && page->depth < LAYERS) {
        size_t cells = cell_count(visit->target.allocation, page->cell_bits);
        page->layers[page->depth] = must_allocate(cells, sizeof(Access));
        room = &page->layers[page->depth++][cell];
    }
    *(room ? room : least_worth(page, cell, &visit->access)) = visit->access;
}

bool check_access(Warp *warp, const Instruction *instruction, Target target, size_t size,
                  Access access, bool is_idle) {
    Allocation *allocation = target.allocation;
    History *history = history_of(allocation);
    if (history->range_count && !check_copies(warp, target, size, &access))
        halt();
    if (is_on_host(allocation))
        watch(allocation);
    Visit visit = {warp, instruction, target, size, access, is_idle, true};
    unsigned cell_bits = (unsigned)__builtin_ctzll(size | target.offset);
    for (size_t at = target.offset; at < target.offset + size;) {
        Page *page = &history->pages[at / PAGE_BYTES];
        if (page->depth == 0 || cell_bits < page->cell_bits)
            split_cells(allocation, page, cell_bits);
        page->latest = page->latest > access.serial ? page->latest : access.serial;
        visit_cell(&visit, page, at % PAGE_BYTES >> page->cell_bits);
        at += (size_t)1 << page->cell_bits;
    }
    return visit.is_alike_for_all;
}

static bool check_cells(Allocation *allocation, size_t offset, size_t size, const Access *new) {
    for (size_t at = offset; at < offset + size;) {
        const Page *page = &allocation->history->pages[at / PAGE_BYTES];
        unsigned bits = page->latest < settled_serial ? PAGE_BITS : page->cell_bits;
        for (unsigned k = 0; bits < PAGE_BITS && k < page->depth; k++) {
            const Access *old = &page->layers[k][at % PAGE_BYTES >> bits];
            if ((old->writes || new->writes) && !is_before_current_work(old->serial)) {
                describe_race(NULL, (Target){allocation, at >> bits << bits}, 1U << bits, old, new);
                return false;
            }
        }
        at = ((at >> bits) + 1) << bits;
    }
    return true;
}

static void keep_range(History *history, Range range) {
    size_t kept = 0;
    for (size_t k = 0; history->range_count == history->range_room && k < history->range_count; k++)
        if (history->ranges[k].serial >= retired_serial)
            history->ranges[kept++] = history->ranges[k];
    if (history->range_count == history->range_room) {
        history->range_count = kept;
        history->range_room = 2 * kept + 4;
        history->ranges = must_grow(history->ranges, kept, history->range_room, sizeof range);
    }
    history->ranges[history->range_count++] = range;
}

bool check_range(Allocation *allocation, size_t offset, size_t size, bool writes) {
    History *history = history_of(allocation);
    const Access new = {.serial = current_work()->first, .writes = writes};
    if (!check_copies(NULL, (Target){allocation, offset}, size, &new) ||
        !check_cells(allocation, offset, size, &new)) {
        finding_end();
        return false;
    }
    if (current_work()->stream) {
        keep_range(history, (Range){offset, size, new.serial, writes});
        if (is_on_host(allocation))
            watch(allocation);
    }
    return true;
}
