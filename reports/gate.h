/* A share that must be at least, or at most, some percentage. */
#ifndef LOCKSTEP_REPORTS_GATE_H
#define LOCKSTEP_REPORTS_GATE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "specs/lang/workspace.h"

/* Percentages are held in hundredths, so that comparing one is exact. */
#define WHOLE_PERCENTAGE 10000
#define NO_GATE (-1)

/* Reads "99", "99.5" or "99.95%". NULL is NO_GATE. Returns false for anything else. */
bool percentage_parse(const char *text, int *hundredths);
/* "99.99%", rounded down so that only the whole reads 100%; "none" if `whole` is 0. */
const char *share_text(Workspace *workspace, long long part, long long whole);

typedef struct Gate {
    const char *flag;    /* "min-lines"; one that starts with "max" is an upper limit */
    const char *subject; /* what `part` counts, such as "model lines covered" */
    int percentage;
    long long part;
    long long whole;
    const char *obstacle; /* why it is not met whatever the share, or NULL */
} Gate;

/* Appends the gate to a report's `gates`, unless it is NO_GATE. */
void gate_apply(json_t *report, Gate gate);
bool gates_are_met(const json_t *report);
/* A sentence on one of a report's `gates`. */
const char *gate_text(Workspace *workspace, const json_t *gate);

#endif
