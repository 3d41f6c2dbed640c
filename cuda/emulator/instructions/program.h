/* A kernel, and the functions that it calls, as code that a warp runs. */
#ifndef LOCKSTEP_CUDA_EMULATOR_INSTRUCTIONS_PROGRAM_H
#define LOCKSTEP_CUDA_EMULATOR_INSTRUCTIONS_PROGRAM_H

#include "cuda/emulator/ptx/module.h"

enum {
    WARP_LANES = 32,
    MOST_OPERANDS = 8
};

typedef uint32_t Lanes;
#define ALL_LANES UINT32_MAX
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane` */
#define EACH_LANE(lane, lanes)                                                                     \
    for (Lanes lane##s_left = (lanes), lane = 0;                                                   \
         lane##s_left && ((lane) = (Lanes)__builtin_ctz(lane##s_left), true);                      \
         lane##s_left &= lane##s_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* One register of all lanes. Bits above its type's width mean nothing. */
typedef uint64_t Row[WARP_LANES];

/* A register's number, or the complement of a constant's. */
typedef int32_t RowId;
enum {
    ROW_ZERO = ~0,
    ROW_SINK = 0,
    ROW_CARRY,
    ROW_FRAME,
    ROW_TEMPORARIES,
    FIXED_ROWS = ROW_TEMPORARIES + MOST_OPERANDS + 1
};

typedef enum Rounding {
    ROUND_NEAREST,
    ROUND_TO_ZERO,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_AWAY
} Rounding;

/* A comparison is the set of outcomes for which it holds. */
enum {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_GREATER = 4,
    IS_UNORDERED = 8
};

typedef enum Join {
    JOIN_NONE,
    JOIN_AND,
    JOIN_OR,
    JOIN_XOR,
    JOIN_ADD,
    JOIN_MIN,
    JOIN_MAX,
    JOIN_INC,
    JOIN_DEC,
    JOIN_EXCH,
    JOIN_CAS,
    JOIN_POPC,
    JOIN_ARRIVE,
    JOIN_DROP
} Join;

typedef enum Mode {
    MODE_NONE,
    MODE_UP,
    MODE_DOWN,
    MODE_BFLY,
    MODE_ALL,
    MODE_ANY,
    MODE_UNI
} Mode;

typedef enum Ordering {
    ORDER_UNSTATED,
    ORDER_ACQUIRE = 1,
    ORDER_RELEASE = 2,
    ORDER_RELAXED = 4,
    ORDER_VOLATILE = 8
} Ordering;

typedef enum Flag {
    FLAG_FTZ = 1,
    FLAG_SAT = 2,
    FLAG_RELU = 4,
    FLAG_NAN = 8,
    FLAG_XORSIGN = 16,
    FLAG_APPROXIMATE = 32,
    FLAG_INTEGRAL = 64,
    FLAG_FINITE = 128,
    FLAG_BLOCK_SCOPE = 256,
    FLAG_UNCACHED = 512,
    FLAG_CLAMP = 1024,
    FLAG_HIGH = 2048,
    FLAG_CARRY_OUT = 4096,
    FLAG_ALIGNED = 8192
} Flag;

/* What an instruction does with bits that come from unset memory. */
typedef enum Role {
    COMPUTES,
    MOVES,    /* it only rearranges them */
    ACCESSES, /* its first source is an address; it sees to the others itself */
    GATHERS,  /* across lanes; it sees to them itself */
    STEERS    /* none may be unset */
} Role;

typedef struct Warp Warp;
typedef struct Instruction Instruction;
typedef void Run(Warp *warp, Instruction *instruction, Lanes lanes);

typedef struct Routine {
    const PtxFunction *function;
    int entry, end;
    RowId first_row, end_row;
    size_t frame_size;
} Routine;

typedef struct Slot {
    size_t offset, size; /* in a frame */
} Slot;

typedef struct Call {
    const PtxFunction *function; /* NULL if it goes through a pointer */
    LIST(Slot) results, arguments;
} Call;

/* One element of an earlier load, which counts where a predicate among the sources lets it pass. */
typedef struct Speculation {
    const Instruction *load;
    int element, decider;
    bool passes_if;
} Speculation;

struct Instruction {
    Run *run;
    uint64_t runs, taken, not_taken;
    RowId guard; /* ROW_ZERO if it has none */
    bool is_guard_negated;
    uint8_t role, out_count, in_count;
    PtxType type, from; /* the first and the last that it names */
    uint8_t rounding, comparison, join, space, ordering, mode;
    uint16_t flags;
    RowId out[MOST_OPERANDS], in[MOST_OPERANDS + 2];
    uint64_t offset; /* added to its address */
    uint64_t second_offset;
    LIST(int) targets;
    const Call *call;
    LIST(Speculation) speculations;
    Run *ungated;       /* if it has any */
    uint8_t unused;     /* a bit for each destination whose load is not checked here */
    bool is_tested;     /* what it reads from memory goes into a comparison */
    bool is_awaited;    /* and that in a loop which only waits */
    bool is_returned;   /* what it reads, or what it calls gives, is its function's result */
    bool is_guess;      /* what it reads is what a compare-and-swap then expects */
    bool is_foreign;    /* it is in a called function, and has no line of the user's */
    bool decides;       /* it gives a predicate */
    uint8_t ways_taken; /* a bit for each edge that a fuzzer has been told of */
    uint32_t site;      /* its number among all that are loaded */
    const char *opcode;
    const Place *place;
    const struct Program *program;
};

enum {
    DYNAMIC_ARRAY,
    RESERVED_ARRAY, /* the driver's, which starts as zeros; cooperative groups use it */
    FIRST_STATIC_ARRAY
};

typedef struct SharedArray {
    const char *name;
    size_t size;
} SharedArray;

typedef struct Program {
    const Module *module;
    const PtxFunction *kernel;
    const Place *place;
    LIST(Instruction) code;
    LIST(Routine) routines; /* the kernel's is the last */
    Row *constants;
    int rows;
    LIST(SharedArray) arrays;
    size_t shared_size, parameters_size, stack_size;
    uint64_t hash;     /* of the kernel's name */
    bool heeds_others; /* it uses what an atomic reads, or tests a flag */
    int rehearsals;
} Program;

/* The program lives in the module's workspace; `scratch` may be freed afterwards. An instruction
 * that the table lacks becomes one that refuses when it is reached. */
Program *decode_kernel(Workspace *scratch, const Module *module, PtxFunction *kernel);

/* rows.c */
void pack_rows(Program *program);

/* speculation.c */
void gate_speculations(Program *program);

/* flow.c */
bool is_among(const RowId *rows, int count, RowId row);
void study_flow(Program *program);
bool can_reach(const Program *program, int from, int to);

#endif
