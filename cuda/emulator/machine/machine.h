/* The device, while it runs a kernel.
 *
 * A warp runs each instruction for all of its lanes that are at it. Its other lanes are parked,
 * each at its own place, and either ready or waiting. The ready lanes that are furthest behind go
 * next, which brings them together again. */
#ifndef LOCKSTEP_CUDA_EMULATOR_MACHINE_MACHINE_H
#define LOCKSTEP_CUDA_EMULATOR_MACHINE_MACHINE_H

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>

#include "cuda/emulator/emulator.h"
#include "cuda/emulator/instructions/program.h"
#include "cuda/emulator/machine/timeline.h"

/* The device says that it is small, so that "as many blocks as fit" are few. */
enum {
    MULTIPROCESSORS = 2,
    LARGE_GPU_MULTIPROCESSORS = 132, /* for blocks that wait for each other */
    THREADS_PER_MULTIPROCESSOR = 2048,
    BLOCKS_PER_MULTIPROCESSOR = 32,
    SHARED_PER_MULTIPROCESSOR = 164 << 10,
    BLOCK_THREADS = 1024,
    BARRIERS = 16
};

/* What a thread is known to come after, beyond its barriers. order.c says how each is used. */
typedef enum Knowing {
    FIRM,
    LOOSE,
    DONE_READING,
    SEEN_NEAR,
    SEEN_FAR,
    RELEASED_NEAR,
    RELEASED_FAR,
    KNOWINGS
} Knowing;

typedef struct Knowledge {
    VectorClock *clocks[KNOWINGS];
} Knowledge;

typedef enum Reach {
    REACH_NONE,
    REACH_BLOCK,
    REACH_DEVICE
} Reach;

typedef struct Value {
    uint64_t bits, unset;
    Origin origin;
} Value;

/* The calls that lead to a function. All zeros in the kernel itself. */
typedef struct Path {
    int first_return_pc; /* of the kernel's own call */
    uint32_t hash;       /* of all their places in the source */
} Path;

typedef struct Frame {
    int return_pc;
    Path path;
    uint64_t base, top;
    const Routine *routine;
    Value *saved; /* the registers of an earlier call of the same function */
    struct Frame *caller;
} Frame;

typedef struct AsyncCopy {
    Instruction *instruction;
    uint64_t to, from;
    unsigned size, filled, group;
    struct AsyncCopy *next;
} AsyncCopy;

typedef struct Thread {
    int pc; /* while it is parked */
    int last_store;
    Path store_path;
    Lanes members; /* of the collective that it waits at */
    uint64_t frame_top;
    Frame *frame;
    uint64_t polled, polled_before; /* sums of the addresses that a turn of a loop has polled */
    Lanes met;                      /* at its last shuffle or vote */
    uint32_t met_at;
    uint16_t lock_place,
        lock; /* hashes of the held one's address, and of that with its free value */
    uint8_t fence_since_lock;
    bool has_fenced;
    unsigned copy_groups;
    AsyncCopy *copies;
    Knowledge knows;
} Thread;

typedef struct UnsetRow {
    Row bits;
    Origin origins[WARP_LANES];
} UnsetRow;

struct Warp {
    Row *rows;
    const Row *constants;
    int pc, rejoin; /* of the active lanes, and of the next parked lanes after them */
    Lanes active, ready, dozing, alive;
    Lanes gathering, at_barrier[BARRIERS];
    Lanes knowing;            /* the others know nothing */
    Lanes has_left_something; /* frames or copies, perhaps */
    unsigned busy_turns;      /* in a row, in which it neither waited nor polled */
    struct Block *block;
    unsigned number;

    Lanes *unset_lanes; /* for each row; NULL until there are any */
    UnsetRow *unset;
    Allocation local;

    uint32_t synced_at;                 /* all lanes are after what any did before this */
    uint32_t (*lane_times)[WARP_LANES]; /* the same for each pair; NULL until part of it syncs */
    Thread threads[WARP_LANES];
};

typedef struct Barrier {
    unsigned arrived, votes;    /* threads */
    unsigned expected, counted; /* 0 if it is for all */
    Knowledge meeting;
    const Instruction *first;
    unsigned first_thread;
    Path path;
} Barrier;

typedef struct Block {
    uint32_t serial;
    uint32_t time, synced_at; /* its own time moves on at each synchronisation */
    unsigned alive, warp_count;
    bool is_early; /* it overlaps some, and none of its threads has waited for them */
    Warp *warps;
    Allocation *arrays; /* each without bytes until it is touched */
    Barrier barriers[BARRIERS];
    Knowledge knows; /* what all its threads do */
} Block;

typedef struct Launch {
    Program *program;
    Extent grid, block;
    size_t dynamic_shared;
    uint8_t *parameters;
    uint64_t grid_workspace;                /* for a cooperative launch */
    uint32_t overlaps_first, overlaps_last; /* the blocks that it may start before the end of */
} Launch;

typedef struct Machine {
    const Launch *launch;
    uint32_t first_serial;
    uint64_t seed, random, cycles;
    int budget;          /* instructions left in this turn */
    uint64_t spins;      /* since anything last changed */
    const Warp *spinner; /* the latest */
    unsigned spinning_lane;
    const Instruction *spinning_at;
    const EmulatorGuide *guide;
    const Instruction *approximation;
    bool keeps_findings, has_finding;
    jmp_buf stop;
} Machine;

extern Machine machine;
/* Held by whichever host thread is in the runtime. It may be taken again. */
extern pthread_mutex_t machine_lock;

static inline const uint64_t *row_of(const Warp *warp, RowId row) {
    return row < 0 ? warp->constants[~row] : warp->rows[row];
}

static inline const uint64_t *source(const Warp *warp, const Instruction *instruction, int k) {
    return row_of(warp, instruction->in[k]);
}

static inline unsigned thread_number(const Warp *warp, unsigned lane) {
    return warp->number * WARP_LANES + lane;
}

static inline unsigned first_lane(Lanes lanes) {
    return (unsigned)__builtin_ctz(lanes);
}

static inline Path path_of(const Thread *thread) {
    return thread->frame ? thread->frame->path : (Path){0};
}

static inline const Instruction *call_of(const Frame *frame) {
    return &machine.launch->program->code.items[frame->return_pc - 1];
}

/* The instruction that the lane is at; or if that is the toolkit's, the user's call that led there.
 */
static inline const Instruction *own_instruction(const Warp *warp, unsigned lane,
                                                 const Instruction *at) {
    const Instruction *own = at;
    for (const Frame *frame = warp->threads[lane].frame; frame && own->is_foreign;
         frame = frame->caller)
        own = call_of(frame);
    return own->place ? own : at;
}

static inline uint64_t volume(Extent extent) {
    return (uint64_t)extent.x * extent.y * extent.z;
}

static inline Extent position_in(Extent extent, uint64_t number) {
    return (Extent){(unsigned)(number % extent.x), (unsigned)(number / extent.x % extent.y),
                    (unsigned)(number / extent.x / extent.y)};
}

static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 31 ^ 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static inline void *host_pointer(uint64_t address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

/* schedule.c. The launch is the current work. False if it was given up after about `most_steps`
 * instructions of its warps. */
bool run_launch(const Launch *launch, uint64_t most_steps);
int blocks_per_multiprocessor(const Program *program, unsigned threads, size_t dynamic_shared);
/* Takes active lanes out, to go on at `pc` once they are ready again. */
void park(Warp *warp, Lanes lanes, int pc);
void wake(Warp *warp, Lanes lanes);
/* Room for registers, with anything in it. It lasts as long as the launch needs it. */
void *spare_rows(size_t bytes);
/* After a signal to other threads, which should get the chance to act on it at once. */
void perhaps_yield(void);
/* What a waiting lane waits at. */
Instruction *waited_at(const Warp *warp, unsigned lane);

/* rehearse.c: before run_launch. */
void choose_schedule(const Launch *launch);

/* guide.c: only while there is a guide. The second is for after the instruction has run. */
void guide_by_guard(Instruction *instruction, Lanes active, Lanes passed);
void guide_by_predicate(const Warp *warp, Instruction *instruction, Lanes lanes);

/* The instructions' own files: after lanes have exited, others may no longer have to wait. */
void resume_collectives(Warp *warp);
void resume_barriers(Block *block);

/* access.c: one lane's loads and stores. */
typedef struct Target {
    Allocation *allocation;
    size_t offset;
} Target;

/* Halts unless all the bytes are there, and aligned to `alignment`. */
Target locate(Warp *warp, const Instruction *instruction, unsigned lane, StateSpace space,
              uint64_t address, size_t size, size_t alignment, bool writes);
Value read_target(Warp *warp, const Instruction *instruction, unsigned lane, Target target,
                  size_t size);
/* Returns whether memory changed. */
bool write_target(Warp *warp, const Instruction *instruction, unsigned lane, Target target,
                  size_t size, Value value);
/* Makes room for a frame, whose bytes then count as set. */
void open_frame(Warp *warp, const Instruction *instruction, unsigned lane, uint64_t base,
                size_t size);
void copy_bytes(Target to, Target from, size_t size);

/* unset.c: follows bits from unset memory through the registers. */
void run_with_unset(Warp *warp, Instruction *instruction, Lanes lanes);
void mark_unset(Warp *warp, RowId row, unsigned lane, Value value);
/* Halts if any of the value's low `bits` are unset. `use` ends "...and then USE". */
void require_set(Warp *warp, const Instruction *instruction, unsigned lane, Value value,
                 unsigned bits, const char *use);

static inline Value value_in(const Warp *warp, RowId row, unsigned lane) {
    Value value = {.bits = row_of(warp, row)[lane]};
    if (warp->unset_lanes && row >= 0 && warp->unset_lanes[row] >> lane & 1) {
        value.unset = warp->unset[row].bits[lane];
        value.origin = warp->unset[row].origins[lane];
    }
    return value;
}

static inline void put_value(Warp *warp, RowId row, unsigned lane, Value value) {
    warp->rows[row][lane] = value.bits;
    if (value.unset)
        mark_unset(warp, row, lane, value);
    else if (warp->unset_lanes)
        warp->unset_lanes[row] &= ~(1U << lane);
}

/* races.c */
typedef enum Strength {
    PLAIN,
    VOLATILE,
    STRONG_IN_BLOCK,
    STRONG
} Strength;

typedef struct Access {
    uint32_t serial, time;
    uint32_t site : 26, strength : 2, writes : 1;
    uint32_t signals : 1; /* a strong read that is tested, or a volatile store after a fence */
    uint32_t fence_since_lock : 2;
    uint32_t thread : 14, lock : 16;
    uint32_t guesses : 1, swaps : 1; /* the first read of a loop of CAS, and a CAS */
} Access;

/* Halts on a race with an earlier access, and keeps this one for those to come. `is_idle` is for a
 * store of what is already there. Returns whether any lane of the warp would have passed too. */
bool check_access(Warp *warp, const Instruction *instruction, Target target, size_t size,
                  Access access, bool is_idle);
/* The same for a copy or a fill, which is the current work; or for the host. False on a race. */
bool check_range(Allocation *allocation, size_t offset, size_t size, bool writes);
void history_free(Allocation *allocation);

/* order.c: happens-before within a kernel. */
bool is_ordered(const Warp *warp, const Access *earlier, const Access *later, uint64_t address,
                bool may_be_loose);
bool is_ordered_by_barriers(const Warp *warp, unsigned lane, const Access *earlier);
bool is_seen_without_fence(const Warp *warp, const Access *earlier, const Access *later,
                           uint64_t address);
void order_observe(Warp *warp, unsigned lane, const Access *write, uint64_t address);
void order_read(Warp *warp, const Instruction *instruction, unsigned lane, uint64_t address,
                bool counts);
void order_write(Warp *warp, const Instruction *instruction, unsigned lane, uint64_t address,
                 bool continues);
void order_fence(Warp *warp, Lanes lanes, Reach reach);
void order_warp(Warp *warp, Lanes lanes);
/* For a shuffle or a vote: what one lane has seen of other warps, all have. */
void order_exchange(Warp *warp, Lanes lanes);
void order_block(Block *block);
/* For a barrier that only some threads take part in. */
void order_arrive(Warp *warp, Lanes lanes, Knowledge *meeting);
void order_depart(Warp *warp, Lanes lanes, const Knowledge *meeting);
void knowledge_clear(Knowledge *knowledge);
void order_end_launch(void);

/* watch.c: faults the host's accesses to memory that unfinished work uses. */
void watch(Allocation *allocation);
void unwatch(Allocation *allocation);
void unwatch_finished(void);
/* Around the emulator's own accesses. */
void pause_watching(void);
void resume_watching(void);

/* counts.c */
void register_program(Program *program);
Instruction *instruction_at(uint32_t site);
/* Moves its counts to what the next call writes. */
void count_program(Program *program);
void write_program_counts(FILE *out);

#include "cuda/emulator/machine/findings.h"

#endif
