/* Known differences: faults of an outside library that its user excuses, each by a condition on the
 * input. */
#ifndef LOCKSTEP_CASE_KNOWN_H
#define LOCKSTEP_CASE_KNOWN_H

#include "harness/case/case.h"

#define MOST_EXCUSES 64 /* for one specialization */

typedef struct KnownEntry {
    Position position;
    LIST(const char *) patterns;
    const Node *condition; /* NULL if the entry is for a missing symbol */
    const char *reason;
} KnownEntry;

typedef struct Known {
    LIST(KnownEntry) entries;
    const Node *functions;
} Known;

typedef struct Excuse {
    int entry;
    const struct Function *condition; /* likewise */
} Excuse;

/* The entries that apply to one specialization. A set of them has bit i for items[i]. */
typedef LIST(Excuse) Excuses;

/* The spec that a shipped kernel had before its arguments changed, or NULL. */
const char *earlier_spec(Workspace *workspace, const ls_kernel *kernel);

/* Both reject a bad file. */
const Known *known_load(Workspace *workspace, const char *path);
Excuses known_for(Workspace *workspace, const Known *known, const Target *target);

/* Finds the excuses whose conditions a solved case meets. Returns false if a condition is itself
 * at fault. One that is over budget is not met. */
bool excuses_met(const Excuses *excuses, Case *c, uint64_t *met, Fault *fault);

#endif
