/* The report of a check, as text for a terminal or a log. */
#ifndef LOCKSTEP_REPORTS_TEXT_H
#define LOCKSTEP_REPORTS_TEXT_H

#include <stdio.h>

#include "harness/results.h"

/* The seed, and what is being compared. */
void print_heading(FILE *out, const CheckReport *report);
void print_finding(FILE *out, const Result *result, const Finding *finding);
/* The counts, ending with the line "N passed, N failed, N skipped". */
void print_summary(FILE *out, const CheckReport *report);

#endif
