/* What the records say of the code that has changed, and what they fail to say. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_PATCH_H
#define LOCKSTEP_REPORTS_COVERAGE_PATCH_H

#include "reports/coverage/changes.h"
#include "reports/coverage/report.h"

typedef struct Patch {
    Share share;
    FileNames unmeasured; /* files with no record */
    FileNames stale;      /* files whose records are of another text; their lines are not counted */
    Tracefile unrecorded; /* in the other files, the lines of the blocks that have no record */
} Patch;

/* `tracefile` is tidy. A changed line is covered only if every record that has it says so. */
Patch measure_patch(Workspace *workspace, const Checkout *checkout, const Tracefile *tracefile,
                    const Changes *changes);

#endif
