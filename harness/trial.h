/* Runs cases on implementations, in this process. A kernel that crashes or hangs takes the process
 * with it: worker.h adds the protection, and a fuzzer brings its own. */
#ifndef LOCKSTEP_HARNESS_TRIAL_H
#define LOCKSTEP_HARNESS_TRIAL_H

#include "harness/compare.h"
#include "harness/outside.h"

typedef struct Implementation {
    bool is_open;
    void *library;
    const ls_device *device; /* of the model and of CUDA, which an outside one may borrow */
    void *context;
    const ls_specialization *bound; /* whose `function` this is */
    ls_function function;
} Implementation;

/* Set the first three members and zero the rest. */
typedef struct Trial {
    const char *against; /* the outside library's path, or NULL */
    Outside outside;
    bool exact_device_buffers;
    Case current;
    Placement placement;
    const Suite *suite;
    Implementation implementations[IMPLEMENTATION_COUNT];
} Trial;

/* Loads an implementation, unless it is loaded. Returns NULL, or why it is not available. After one
 * that runs on a GPU, the process must not fork. */
const char *trial_open(Trial *trial, const Suite *suite, Party party);

/* Opens an implementation and finds the target's symbol in it. */
bool trial_bind(Trial *trial, const Target *target, Party party, Fault *fault);

/* Runs the current case, which is solved, on one implementation. */
Agreement trial_compare(Trial *trial, Party party, Fault *fault);

/* Draws a case from a tape, solves it, and runs it on each of `parties` until one disagrees.
 * `fault->kind` is FAULT_NONE if nothing was wrong. */
CaseStatus trial_run_tape(Trial *trial, const Target *target, const ls_tape *tape, int64_t size_cap,
                          uint64_t seed, Parties parties, Fault *fault);

void trial_free(Trial *trial);

#endif
