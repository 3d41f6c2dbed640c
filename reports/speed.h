/* A benchmark's report as text, in the three parts in which it arrives. */
#ifndef LOCKSTEP_REPORTS_SPEED_H
#define LOCKSTEP_REPORTS_SPEED_H

#include <jansson.h>
#include <stdio.h>

void print_speed_heading(FILE *out, const json_t *report);
/* For the latest of the report's measurements. */
void print_speed_entry(FILE *out, const json_t *report, const json_t *entry);
void print_speed_summary(FILE *out, const json_t *report);

#endif
