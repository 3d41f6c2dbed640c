/* The report of `lockstep mutate`; docs/coverage.md describes its JSON. */
#ifndef LOCKSTEP_REPORTS_MUTATION_SCORE_H
#define LOCKSTEP_REPORTS_MUTATION_SCORE_H

#include <stdio.h>

#include "reports/gate.h"
#include "reports/mutation/hunt.h"

typedef LIST(Quarry) Quarries;

/* Leaves `count` mutants chosen, and removes the kernels that then have none. */
void sample_mutants(Workspace *workspace, Quarries *quarries, uint64_t count, uint64_t seed);

/* Hunts the kernels side by side. The report lasts as long as the workspace. */
json_t *score_mutants(Workspace *workspace, const Plan *plan, Quarries quarries);
/* Each is a percentage, or NO_GATE. */
void judge_score(json_t *report, int least_killed, int most_excused);

/* Whether one of a report's `mutants` wants a look: it survived, or died although excused. */
bool mutant_is_notable(const json_t *mutant);
/* "FILE:LINE: what became of it" */
const char *mutant_text(Workspace *workspace, const json_t *mutant);
/* "N mutants: N killed, ..." */
const char *score_text(Workspace *workspace, const json_t *report);
void print_score(FILE *out, Workspace *workspace, const json_t *report);

#endif
