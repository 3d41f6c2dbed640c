/* The report of `lockstep mutate`; docs/coverage.md describes its JSON. */
#ifndef LOCKSTEP_REPORTS_SCORE_H
#define LOCKSTEP_REPORTS_SCORE_H

#include <stdio.h>

#include "harness/mutation_results.h"
#include "reports/gate.h"

typedef struct MutationReport {
    uint64_t seed;
    double seconds;
    bool with_freedom;
    MutantResults mutants;
    int fates[FATE_COUNT];
    Gates gates;
} MutationReport;

extern const Field mutation_fields[];

/* Fills in the fates and the gates. Each number is a percentage, or NO_GATE. */
void judge_score(Workspace *workspace, MutationReport *report, int least_killed, int most_excused);

/* Whether it wants a look: it survived, or died although excused. */
bool mutant_is_notable(const MutantResult *mutant);
/* "FILE:LINE: what became of it" */
const char *mutant_text(Workspace *workspace, const MutantResult *mutant);
/* "N killed, ..." */
const char *score_text(Workspace *workspace, const MutationReport *report);
void print_score(FILE *out, Workspace *workspace, const MutationReport *report);

#endif
