/* A benchmark's results as JSON. */
#ifndef LOCKSTEP_HARNESS_BENCH_REPORT_H
#define LOCKSTEP_HARNESS_BENCH_REPORT_H

#include "harness/bench/measure.h"

json_t *bench_report_start(const BenchPlan *plan, const Ceiling *ceiling);
/* Returns the new entry. */
const json_t *bench_report_add(json_t *report, const Ceiling *ceiling, const Target *target,
                               BenchShape shape, const Measurement *measurement);
void bench_report_finish(Workspace *workspace, json_t *report);

#endif
