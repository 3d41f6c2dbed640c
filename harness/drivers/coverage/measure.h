/* A check on libraries that count their lines and branches. */
#ifndef LOCKSTEP_COVERAGE_MEASURE_H
#define LOCKSTEP_COVERAGE_MEASURE_H

#include "harness/drivers/check/check.h"
#include "harness/drivers/coverage/counters.h"
#include "suite/subjects.h"

/* Adds a job to the settings for each of the subjects' targets, and appends the records of each
 * implementation that could run. `more_cases` may be NULL. Those of an
 * emulated library are appended to the file `own_counts`, as a tracefile. */
CheckReport *measure_coverage(Workspace *workspace, Settings *settings, Subjects subjects,
                              const CaseSource *more_cases, const Observer *observer,
                              Tracefile *records, int own_counts);

#endif
