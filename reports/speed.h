/* The report of `lockstep bench`, and its text. docs/speed.md describes its JSON. */
#ifndef LOCKSTEP_REPORTS_SPEED_H
#define LOCKSTEP_REPORTS_SPEED_H

#include <stdio.h>

#include "harness/bench_results.h"
#include "reports/mapping.h"

extern const char *const bench_status_names[];
extern const Field speed_fields[];

void print_speed_heading(FILE *out, const SpeedReport *report);
/* The last of its measurements. */
void print_speed_entry(FILE *out, const SpeedReport *report);
void print_speed_summary(FILE *out, const SpeedReport *report);

#endif
