/* Everything that can be put on trial. A new implementation is a file in this folder that defines
 * an Implementation, and a row in this table. */
#ifndef LOCKSTEP_IMPLEMENTATIONS_IMPLEMENTATION_H
#define LOCKSTEP_IMPLEMENTATIONS_IMPLEMENTATION_H

#include <fenv.h>

#include "harness/case/placement.h"
#include "harness/include/lockstep/callbacks.h"

/* They run, and are reported, in this order. Nothing else depends on it. */
#define IMPLEMENTATIONS(ROW)                                                                       \
    ROW(REFERENCE, reference_row)                                                                  \
    ROW(MODEL, model_row)                                                                          \
    ROW(EMULATOR, emulator_row)                                                                    \
    ROW(CUDA, cuda_row)                                                                            \
    ROW(HOST_LIBRARY, host_library_row)                                                            \
    ROW(CUDA_LIBRARY, cuda_library_row)                                                            \
    ROW(EMULATED_LIBRARY, emulated_library_row)                                                    \
    ROW(HOST_CALLBACKS, host_callbacks_row)                                                        \
    ROW(CUDA_CALLBACKS, cuda_callbacks_row)                                                        \
    ROW(MUTANT, mutant_row)                                                                        \
    ROW(OUTSIDE_MUTANT, outside_mutant_row)                                                        \
    ROW(THREAD_PER_LIST, thread_per_list_row)                                                      \
    ROW(STOCK_CUB, stock_cub_row)

/* Whoever runs at some moment, and so whom a fault is blamed on. */
typedef enum Runner {
    IMPLEMENTATIONS(ENUMERATOR_OF) IMPLEMENTATION_COUNT,
    THE_SPEC = IMPLEMENTATION_COUNT,
    RUNNER_COUNT
} Runner;

/* A set of them. */
typedef unsigned Runners;
#define RUNNER_BIT(runner) (1U << (runner))
#define FOR_EACH_IN(runner, set)                                                                   \
    for (Runner runner = 0; (runner) < RUNNER_COUNT; (runner)++)                                   \
        if ((set)&RUNNER_BIT(runner))

typedef enum Trait {
    GENERATED = 1 << 0,    /* from the spec: a check runs it unasked, and coverage can count it */
    OUTSIDE = 1 << 1,      /* gets the spec's freedom, and may have known differences */
    PEER = 1 << 2,         /* a benchmark times it beside the generated code */
    ON_GPU = 1 << 3,       /* so it may be unavailable, and its process must not fork */
    TAKES_SPARSE = 1 << 4, /* it works on the host's memory, and does not track it */
    TINY_TILES = 1 << 5,   /* small cases take all its paths, so it gets no sweeps */
    EMULATED = 1 << 6      /* CUDA on the CPU; slow, so generated code runs there only if named */
} Trait;

/* Someone else's code: a library's path, or the name of callbacks. */
typedef struct Outside {
    const char *name;
    const lockstep_implementation *callbacks;
    const femode_t *float_mode; /* in which their program runs */
    const char *compiled;       /* the library made of it, if the name is a source file's */
    const char *build_flags;    /* for the compiler of a C or C++ file */
    bool is_counted;            /* by `coverage` */
} Outside;

typedef struct Implementation Implementation;

/* An implementation that is open in this process. */
typedef struct Instance {
    const Implementation *row;
    const Outside *outside;
    bool is_open;
    const char *change_at_load; /* to the floating-point mode, or NULL */
    void *library;
    Device device;
    const ls_specialization *bound; /* whose `function` this is */
    ls_function function;
} Instance;

enum {
    MOST_PLACEMENTS = 3
};

struct Implementation {
    const char *name; /* in reports and on the command line */
    unsigned traits;
    Library library; /* the one of a suite's that it needs */

    /* Returns NULL, or why it is not available. */
    const char *(*open)(Instance *instance, const Suite *suite);
    /* Finds the target's kernel, or sets `fault`. NULL if there is nothing to find. */
    void (*bind)(Instance *instance, const Target *target, Fault *fault);
    const char *prefix; /* for bind_symbol */
    const char *suffix;
    /* Sets `fault` if the call could not be made. */
    lockstep_error (*call)(Instance *instance, const Case *c, const Placement *placement,
                           Fault *fault);

    PlacementKind placements[MOST_PLACEMENTS]; /* each case runs in each */
    int64_t largest_scheduled; /* the size of a case that nobody asked for by name */
    int64_t largest;
};

/* Larger cases are scheduled only for the generated CUDA. */
#define LARGEST_FOR_ALL (INT64_C(1) << 22)

#define DECLARE_ROW(id, row) extern const Implementation row;
IMPLEMENTATIONS(DECLARE_ROW)

const Implementation *row_of(Runner implementation);
const char *runner_name(Runner runner);
/* Any of these. */
bool has_trait(Runner runner, unsigned traits);
/* Those that have all of these. */
Runners with_traits(unsigned traits);
/* The generated ones that run when none is named. */
Runners usual_runners(void);
Libraries libraries_for(Runners implementations);
/* Those that a command line can name. Each list ends in NULL. */
const char *const *generated_names(void);
const char *const *checked_names(void);
Runners runners_named(Words names, Runners among);

/* What rows share. */
const char *open_from_suite(Instance *instance, const Suite *suite);
/* Also opens a context on the device that the library exports. */
const char *open_with_device(Instance *instance, const Suite *suite);
void bind_symbol(Instance *instance, const Target *target, Fault *fault);
/* With the context first, if it has one. */
lockstep_error call_symbol(Instance *instance, const Case *c, const Placement *placement,
                           Fault *fault);

/* After a call on the emulator and its comparison: a finding of the emulator's replaces the fault.
 */
void emulator_judge(Instance *instance, Fault *fault);
/* From now on, device code on the emulator tells this fuzzer what it does. */
void emulator_guide(const EmulatorGuide *fuzzers);
/* Adds what a counted source file's host code has run since the last time to gcov's file. */
void save_host_counts(const Instance *instance);
/* Appends the bound library's counts since the last time, as a tracefile. */
bool emulator_save_counts(const Instance *instance, int file);

/* Which mutant the next calls of either mutant row run, once it is bound. 0 is the true definition.
 */
void choose_mutant(int number);
/* After a call: whether its kernel had lists to give one thread each. True for any other row. */
bool peer_applies(const Instance *instance);
/* The version of CUB that the open STOCK_CUB was built on, as "3.0.1". */
void describe_peers(const Instance *instance, char *text, size_t capacity);

#endif
