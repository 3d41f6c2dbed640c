/* A share that must be at least, or at most, some percentage. */
#ifndef LOCKSTEP_REPORTS_GATE_H
#define LOCKSTEP_REPORTS_GATE_H

#include "reports/mapping.h"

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
    int64_t part;
    int64_t whole;
    const char *obstacle; /* why it is not met whatever the share, or NULL */
    double percent;
    bool met;
} Gate;

typedef LIST(Gate) Gates;

extern const Field gate_fields[];

/* Judges the gate and appends it, unless `percentage` is NO_GATE. Returns whether it is met. */
bool gate_apply(Workspace *workspace, Gates *gates, int percentage, Gate gate);
bool gates_are_met(Gates gates);
const char *gate_text(Workspace *workspace, const Gate *gate);

#endif
