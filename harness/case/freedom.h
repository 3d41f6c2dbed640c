/* Judges an answer that differs, element by element, under `rounding`, `tolerance` and
 * `unspecified`. They are evaluated from the spec's typed tree, and only once they are needed. */
#ifndef LOCKSTEP_CASE_FREEDOM_H
#define LOCKSTEP_CASE_FREEDOM_H

#include "harness/case/case.h"
#include "harness/rounding/bounds.h"

/* All zeros is ready for use. It keeps the spec of the last case. */
typedef struct Freedom {
    Workspace *workspace;
    const ls_specialization *loaded;
    const struct Specialization *typed; /* NULL if it could not be loaded */
    Run run;
    size_t bytes_of_bounds;
    bool has_bounds; /* they were within the budget */
    Bounds bounds;
} Freedom;

void freedom_free(Freedom *freedom);

static inline bool has_bounded_freedom(const ls_kernel *kernel) {
    return kernel->rounding_is_free || kernel->has_element_rules;
}

/* The element that no freedom allows. Without a buffer, the fault is already described. */
typedef struct Breach {
    const Buffer *buffer;
    int64_t index;
    char reason[400]; /* goes on from the description of the element */
} Breach;

/* `contents` has one answer for each buffer. With `rounding`, that is free whatever the spec says.
 * Adds to the case's `leeway`, or else returns false. */
bool freedom_allows(Freedom *freedom, Case *c, unsigned char *const *contents, bool rounding,
                    Breach *breach, Fault *fault);

/* Whether rounding could change how the call ends. If so, nothing of the case is judged. */
bool freedom_doubts_status(Freedom *freedom, Case *c);

#endif
