/* A fault with the case that shows it: described for a report, and saved as YAML. */
#ifndef LOCKSTEP_FINDINGS_FINDING_H
#define LOCKSTEP_FINDINGS_FINDING_H

#include "harness/trial/case_list.h"

typedef struct FaultyCase {
    Runner blamed;
    Fault fault; /* FAULT_NONE: there is none */
    bool has_case;
    CaseKey key;
    bool flaky;        /* it does not happen every time */
    PastCalls earlier; /* the calls that it needs before it */
    char printed[4096];
} FaultyCase;

/* How a saved finding's name starts: its symbol, implementation and kind. A hash follows. */
#define FINDING_NAME_START "%.150s-%s-%s-"

/* Makes the case again in `c`, unless its checked code is what killed the worker. Returns whether
 * it has an answer. */
bool finding_rebuild(const CaseList *cases, const FaultyCase *faulty, Case *c);

/* The finding, in `workspace`. Saves it too, unless `folder` is NULL. */
Finding finding_publish(Workspace *workspace, const CaseList *cases, const FaultyCase *faulty,
                        const char *folder);

/* Writes the case in `c` to a file in `folder`, with its answer if it is `solved`. Returns the
 * path, or NULL with errno set. */
const char *finding_save(const CaseList *cases, const char *folder, const FaultyCase *faulty,
                         Case *c, bool solved);

/* The inputs as text, by name. */
NamedTexts display_inputs(Workspace *workspace, const Case *c);
/* The inputs that look like jagged arrays, as nested lists. */
NamedTexts display_lists(Workspace *workspace, const Case *c);

#endif
