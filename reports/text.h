/* The report of a check, as text for a terminal or a log. */
#ifndef LOCKSTEP_REPORTS_TEXT_H
#define LOCKSTEP_REPORTS_TEXT_H

#include <jansson.h>
#include <stdio.h>

/* The seed, and what is being compared. */
void print_heading(FILE *out, const json_t *report);
/* `result` is an item of the report's `results`, and `finding` one of its `findings`. */
void print_finding(FILE *out, const json_t *result, const json_t *finding);
/* The counts, ending with the line "N passed, N failed, N skipped". */
void print_summary(FILE *out, const json_t *report);

#endif
