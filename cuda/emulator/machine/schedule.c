/* Runs a launch. A few blocks are resident, and start in the order of their numbers. The seed picks
 * which of their warps goes next, and for how long. In half of the launches many are resident and
 * one of the first lags behind, as it may on a GPU.
 *
 * Lanes that poll the same addresses again and again doze until their warp's next turn. If nothing
 * but that happens, more blocks are let in, up to what a large GPU holds; after that it is a
 * deadlock. */
#include <fenv.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "cuda/emulator/machine/machine.h"

enum {
    RESIDENT_BLOCKS = 4,
    CROWDED_BLOCKS = 48,
    STRAGGLER_RARITY = 64,
    DOZER_RARITY = 16,
    STEPS_IN_SHORT_TURNS = 2048,
    SPINS_PER_WARP = 64, /* between two looks at a launch that does not move */
    REMEMBERED_STATES = 32,
    MOST_SPINS = 1 << 24, /* for loops that count their tries */
    KEPT_SPARE_BYTES = 1 << 27
};

Machine machine = {.seed = 1};
pthread_mutex_t machine_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

typedef struct Spare {
    size_t size;
    struct Spare *next;
    _Alignas(16) unsigned char bytes[];
} Spare;

static Spare *spares;
static size_t spare_bytes;

static struct Grid {
    Block **blocks;
    size_t count, room, most;
    uint64_t started, total;
    uint64_t steps, most_steps;
    uint64_t short_until; /* turns are so short that a few instructions in a row are torn apart */
    uint32_t straggler;   /* the serial number of a block that runs only when the others wait */
    uint64_t next_look, states[REMEMBERED_STATES], looks;
} grid;

void *spare_rows(size_t bytes) {
    size_t size = 4096;
    while (size < bytes)
        size *= 2;
    for (Spare **link = &spares; *link; link = &(*link)->next) {
        Spare *spare = *link;
        if (spare->size == size) {
            *link = spare->next;
            spare_bytes -= size;
            return spare->bytes;
        }
    }
    Spare *spare = must_allocate(1, sizeof *spare + size);
    spare->size = size;
    return spare->bytes;
}

static void return_rows(void *bytes) {
    Spare *spare = bytes ? (Spare *)((char *)bytes - offsetof(Spare, bytes)) : NULL;
    if (!spare || spare_bytes + spare->size > KEPT_SPARE_BYTES) {
        free(spare);
        return;
    }
    spare->next = spares;
    spares = spare;
    spare_bytes += spare->size;
}

static uint32_t draw(uint64_t bound) {
    return (uint32_t)((scramble(++machine.random) >> 32) * bound >> 32);
}

int blocks_per_multiprocessor(const Program *program, unsigned threads, size_t dynamic_shared) {
    size_t shared = program->shared_size + dynamic_shared;
    size_t blocks = THREADS_PER_MULTIPROCESSOR / ((threads + WARP_LANES - 1) & -WARP_LANES);
    if (shared > 0 && SHARED_PER_MULTIPROCESSOR / shared < blocks)
        blocks = SHARED_PER_MULTIPROCESSOR / shared;
    return blocks < BLOCKS_PER_MULTIPROCESSOR ? (int)blocks : BLOCKS_PER_MULTIPROCESSOR;
}

static void start_block(void) {
    const Program *program = machine.launch->program;
    const Routine *kernel = &program->routines.items[program->routines.count - 1];
    unsigned threads = (unsigned)volume(machine.launch->block);
    Block *block = must_allocate(1, sizeof *block);
    grid.blocks = must_grow(grid.blocks, grid.count, grid.count + 1, sizeof *grid.blocks);
    grid.blocks[grid.count++] = block;
    block->serial = machine.first_serial + (uint32_t)grid.started++;
    block->is_early = machine.launch->overlaps_first != 0;
    block->alive = threads;
    block->warp_count = (threads + WARP_LANES - 1) / WARP_LANES;
    block->warps =
        memset(spare_rows(block->warp_count * sizeof(Warp)), 0, block->warp_count * sizeof(Warp));
    block->arrays = must_allocate((size_t)program->arrays.count, sizeof *block->arrays);
    for (unsigned number = 0; number < block->warp_count; number++) {
        Warp *warp = &block->warps[number];
        warp->rows = spare_rows((size_t)program->rows * sizeof(Row));
        warp->constants = (const Row *)program->constants;
        warp->block = block;
        warp->number = number;
        warp->alive = warp->active = (Lanes)low_bits(threads - number * WARP_LANES);
        warp->pc = kernel->entry;
        warp->rejoin = INT_MAX;
        for (unsigned lane = 0; program->stack_size && lane < WARP_LANES; lane++)
            open_frame(warp, NULL, lane, FIRST_FRAME, kernel->frame_size);
        for (unsigned lane = 0; !program->stack_size && lane < WARP_LANES; lane++)
            warp->rows[ROW_FRAME][lane] = FIRST_FRAME;
    }
}

static void end_thread(Thread *thread) {
    knowledge_clear(&thread->knows);
    for (Frame *frame = thread->frame, *caller; frame; frame = caller) {
        caller = frame->caller;
        free(frame->saved);
        free(frame);
    }
    for (AsyncCopy *copy = thread->copies, *next; copy; copy = next) {
        next = copy->next;
        free(copy);
    }
}

static void end_block(size_t index) {
    Block *block = grid.blocks[index];
    grid.blocks[index] = grid.blocks[--grid.count];
    for (Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++) {
        EACH_LANE(lane, warp->knowing | warp->has_left_something)
        end_thread(&warp->threads[lane]);
        return_rows(warp->rows);
        return_rows(warp->unset);
        free(warp->unset_lanes);
        free(warp->lane_times);
        allocation_end(&warp->local);
    }
    for (int k = 0; k < machine.launch->program->arrays.count; k++)
        allocation_end(&block->arrays[k]);
    for (int k = 0; k < BARRIERS; k++)
        knowledge_clear(&block->barriers[k].meeting);
    knowledge_clear(&block->knows);
    free(block->arrays);
    return_rows(block->warps);
    free(block);
}

void park(Warp *warp, Lanes lanes, int pc) {
    EACH_LANE(lane, lanes)
    warp->threads[lane].pc = pc;
    warp->active &= ~lanes;
    warp->rejoin = 0;
}

void wake(Warp *warp, Lanes lanes) {
    warp->ready |= lanes;
    warp->rejoin = 0;
}

Instruction *waited_at(const Warp *warp, unsigned lane) {
    return &machine.launch->program->code.items[warp->threads[lane].pc - 1];
}

/* Makes the ready lanes that are first, from `least_pc` on, the active ones. */
static bool regroup(Warp *warp, int least_pc) {
    Lanes lanes = warp->active | warp->ready;
    park(warp, warp->active, warp->pc);
    warp->pc = warp->rejoin = INT_MAX;
    EACH_LANE(lane, lanes) {
        int pc = warp->threads[lane].pc;
        if (pc < least_pc)
            continue;
        if (pc < warp->pc) {
            warp->rejoin = warp->pc;
            warp->pc = pc;
            warp->active = 0;
        } else if (pc > warp->pc && pc < warp->rejoin) {
            warp->rejoin = pc;
        }
        warp->active |= (Lanes)(pc == warp->pc) << lane;
    }
    warp->ready = lanes & ~warp->active;
    return warp->active != 0;
}

static Lanes guarded_lanes(const Warp *warp, Instruction *i) {
    const uint64_t *guard = warp->rows[i->guard];
    Lanes lanes = 0;
    if (warp->active == ALL_LANES)
        for (int lane = WARP_LANES; lane-- > 0;)
            lanes = lanes << 1 | (Lanes)(guard[lane] & 1);
    else
        EACH_LANE(lane, warp->active)
    lanes |= (Lanes)(guard[lane] & 1) << lane;
    lanes ^= i->is_guard_negated ? warp->active : 0;
    i->taken += lanes != 0;
    i->not_taken += lanes != warp->active;
    if (machine.guide)
        guide_by_guard(i, warp->active, lanes);
    return lanes;
}

void perhaps_yield(void) {
    if (draw(2))
        machine.budget = 0;
}

static void run_turn(Warp *warp) {
    Instruction *code = machine.launch->program->code.items;
    uint64_t spins = machine.spins;
    if (warp->dozing)
        wake(warp, warp->dozing);
    warp->dozing = 0;
    /* Now and then, lanes that are ahead go first, so that no loop starves them. */
    unsigned favourite = warp->ready ? draw(8ULL * WARP_LANES) : WARP_LANES;
    if (favourite < WARP_LANES && warp->ready >> favourite & 1 && warp->busy_turns > 0)
        regroup(warp, warp->threads[favourite].pc);
    machine.budget = grid.steps < grid.short_until ? 1 + (int)draw(8) : 16 << draw(8);
    machine.cycles += (uint64_t)machine.budget;
    for (; machine.budget > 0; machine.budget--) {
        if ((warp->pc >= warp->rejoin || !warp->active) && !regroup(warp, 0))
            break;
        Instruction *i = &code[warp->pc++];
        Lanes lanes = i->guard == ROW_ZERO ? warp->active : guarded_lanes(warp, i);
        i->runs++;
        grid.steps++;
        if (warp->unset_lanes)
            run_with_unset(warp, i, lanes);
        else if (lanes)
            i->run(warp, i, lanes);
        if (i->decides && machine.guide)
            guide_by_predicate(warp, i, lanes);
    }
    bool is_busy = machine.budget == 0 && machine.spins == spins;
    warp->busy_turns = is_busy ? warp->busy_turns + 1 : 0;
    if (warp->busy_turns > 8)
        machine.spins = 0;
}

static bool can_run(const Warp *warp) {
    return warp->active | warp->ready | warp->dozing;
}

static const char *wait_of(const Warp *warp, unsigned lane) {
    return warp->gathering >> lane & 1
               ? phrase("awaited with mask 0x%08x", warp->threads[lane].members)
               : "a barrier is awaited";
}

/* All of its threads wait for each other. */
static _Noreturn void halt_stuck(const Block *block) {
    const Warp *stuck = NULL;
    for (const Warp *warp = block->warps + block->warp_count; warp-- > block->warps;)
        stuck = warp->gathering ? warp : stuck;
    if (stuck)
        finding_begin("shuffle", "lanes that a mask names never come with that mask");
    else
        finding_begin("deadlock", "a barrier waits for threads that never come");
    const Instruction *shown = NULL;
    Lanes shown_members = 0;
    for (unsigned number = 0, sides = 0; number < block->warp_count; number++) {
        const Warp *warp = &block->warps[number];
        EACH_LANE(lane, !stuck || warp == stuck ? warp->alive : 0) {
            Lanes members = warp->gathering >> lane & 1 ? warp->threads[lane].members : 0;
            if ((waited_at(warp, lane) != shown || members != shown_members) && sides++ < 3)
                finding_lane(wait_of(warp, lane), warp, lane, waited_at(warp, lane));
            shown = waited_at(warp, lane);
            shown_members = members;
        }
    }
    halt();
}

static _Noreturn void halt_spinning(void) {
    finding_begin("deadlock", "threads wait in a loop for something that no thread will do%s",
                  grid.started < grid.total ? ", while more blocks than a GPU holds wait to start"
                                            : "");
    const Warp *warp = machine.spinner;
    finding_lane("awaited", warp, machine.spinning_lane, machine.spinning_at);
    halt();
}

/* A loop that counts its tries may yet give up. One whose registers come round again never will. */
static bool has_been_here(void) {
    uint64_t state = 0;
    size_t bytes = (size_t)machine.launch->program->rows * sizeof(Row);
    for (size_t k = 0; k < grid.count; k++)
        for (unsigned number = 0; number < grid.blocks[k]->warp_count; number++)
            if (can_run(&grid.blocks[k]->warps[number]))
                state += XXH3_64bits(grid.blocks[k]->warps[number].rows, bytes);
    for (uint64_t k = 0; k < grid.looks && k < REMEMBERED_STATES; k++)
        if (grid.states[k] == state)
            return true;
    grid.states[grid.looks++ % REMEMBERED_STATES] = state;
    return false;
}

static void look_at_spinning(void) {
    uint64_t interval = SPINS_PER_WARP * grid.count * grid.blocks[0]->warp_count;
    if (machine.spins < interval) {
        grid.next_look = interval;
        grid.looks = 0;
    } else if (grid.started < grid.total && grid.room < grid.most) {
        grid.room = 2 * grid.room < grid.most ? 2 * grid.room : grid.most;
        machine.spins = 0;
    } else if (machine.spins >= grid.next_look) {
        if (has_been_here() || machine.spins > MOST_SPINS)
            halt_spinning();
        grid.next_look = machine.spins + interval + machine.spins / 16;
    }
}

static void run_grid(void) {
    while (grid.steps < grid.most_steps) {
        while (grid.count < grid.room && grid.started < grid.total)
            start_block();
        if (grid.count == 0)
            return;
        size_t index = draw(grid.count);
        Block *block = grid.blocks[index];
        if (block->serial == grid.straggler && grid.count > 1 && machine.spins < 2 * grid.count &&
            draw(STRAGGLER_RARITY) > 0)
            continue;
        unsigned number = draw(block->warp_count);
        for (unsigned tries = 1; !can_run(&block->warps[number]); tries++) {
            if (tries == block->warp_count)
                halt_stuck(block);
            number = number + 1 == block->warp_count ? 0 : number + 1;
        }
        const Warp *warp = &block->warps[number];
        if (!(warp->active | warp->ready) && draw(DOZER_RARITY) > 0)
            continue;
        run_turn(&block->warps[number]);
        if (block->alive == 0)
            end_block(index);
        else
            look_at_spinning();
    }
}

bool run_launch(const Launch *launch, uint64_t most_steps) {
    fenv_t host_environment;
    fegetenv(&host_environment);
    fesetenv(FE_DFL_ENV);
    size_t fit = (size_t)blocks_per_multiprocessor(launch->program, (unsigned)volume(launch->block),
                                                   launch->dynamic_shared);
    grid = (struct Grid){.total = volume(launch->grid), .most = fit * LARGE_GPU_MULTIPROCESSORS};
    bool is_crowded = draw(2);
    grid.room = launch->grid_workspace ? grid.total : is_crowded ? CROWDED_BLOCKS : RESIDENT_BLOCKS;
    grid.straggler = is_crowded ? current_work()->first + draw(2) : 0;
    grid.most_steps = most_steps;
    grid.short_until = launch->program->heeds_others && draw(2) ? STEPS_IN_SHORT_TURNS : 0;
    machine.launch = launch;
    machine.first_serial = current_work()->first;
    machine.spins = 0;
    set_parameters(launch->parameters, launch->program->parameters_size);
    if (setjmp(machine.stop) == 0)
        run_grid();
    while (grid.count > 0)
        end_block(0);
    free(grid.blocks);
    order_end_launch();
    machine.launch = NULL;
    set_parameters(NULL, 0);
    fesetenv(&host_environment);
    return grid.steps < most_steps;
}
