/* The report of a check as JUnit XML, with one test case for each specialization and
 * implementation. */
#ifndef LOCKSTEP_REPORTS_JUNIT_H
#define LOCKSTEP_REPORTS_JUNIT_H

#include <stdio.h>

#include "harness/results.h"

void print_junit(FILE *out, const CheckReport *report);

#endif
