/* A definition with small faults planted in it. It is checked code, so a
 * stray subscript or an endless loop stops it without harm to the process, where a compiled kernel
 * would meet a guard page or the time limit. */
#include <dlfcn.h>

#include "harness/implementations/implementation.h"
#include "specs/lang/probes.h"

/* A loop must be about as slow as a check's time limit allows before it counts as a hang. */
#define STEPS_BEFORE_A_HANG (INT64_C(1) << 28)

static Run run;
static const ls_specialization *planted;
static int *chosen;

void choose_mutant(int number) {
    *chosen = number;
}

static void bind_mutants(Instance *instance, const Target *target, Fault *fault) {
    chosen = dlsym(instance->library, MUTANT_SWITCH);
    planted = find_specialization(instance->library, target);
    if (!planted || !chosen)
        fault_set(fault, FAULT_MISSING_SYMBOL, "the library has no mutants of it");
}

static lockstep_error call_mutant(Instance *instance, const Case *c, const Placement *placement,
                                  Fault *fault) {
    (void)instance;
    lockstep_error error = {0};
    run_start(&run, (Budget){STEPS_BEFORE_A_HANG + 2 * c->work, c->run.budget.bytes});
    RunEnd end = placement_call_checked(placement, c, planted, &run, &error);
    if (end != RUN_FINISHED)
        fault_set(fault,
                  end == RUN_STOPPED        ? FAULT_OUT_OF_BOUNDS
                  : run.lent.steps_left < 0 ? FAULT_HANG
                                            : FAULT_MEMORY,
                  "it was stopped");
    return error;
}

#define MUTANT_ROW                                                                                 \
    .name = "mutant", .library = LIBRARY_CATALOGUE, .open = open_from_suite, .bind = bind_mutants, \
    .call = call_mutant, .placements = {PLACE_BANDS}, .largest_scheduled = INT64_MAX,              \
    .largest = INT64_MAX

const Implementation mutant_row = {MUTANT_ROW};
/* It gets a library's cases, and the spec's freedom. */
const Implementation outside_mutant_row = {MUTANT_ROW, .traits = OUTSIDE};
