/* Checks kernels in builds that count their lines and branches. */
#ifndef LOCKSTEP_CLI_COUNTING_H
#define LOCKSTEP_CLI_COUNTING_H

#include <jansson.h>

#include "cli/subjects.h"
#include "reports/coverage/tracefile.h"

/* Adds a job to `plan` for each target, and appends their records. `campaign` is a folder of
 * `lockstep fuzz`, or NULL. Prints the check as it goes, and returns its report. */
json_t *check_and_count(Workspace *workspace, Plan *plan, Subjects subjects, const char *campaign,
                        Tracefile *records);

#endif
