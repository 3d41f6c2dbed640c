/* Puts a kernel's mutants through the cases of a check, until each is noticed or the cases end. */
#ifndef LOCKSTEP_REPORTS_MUTATION_HUNT_H
#define LOCKSTEP_REPORTS_MUTATION_HUNT_H

#include <jansson.h>

#include "harness/plan.h"
#include "reports/mutation/mutants.h"

typedef struct Quarry {
    const Spec *spec;
    Mutants mutants;
    Targets targets;          /* the specializations to try, of the true kernel */
    const ls_kernel *planted; /* the same kernel, in a library of mutants */
    int *mutant_switch;       /* of that library */
} Quarry;

/* A list with an entry for each mutant: null, or the `kind` of fault that it showed, with the
 * `symbol` and the number of the `case`. Rejects a spec that fails its own check. */
json_t *hunt_mutants(Workspace *workspace, const Plan *plan, const Quarry *quarry);

#endif
