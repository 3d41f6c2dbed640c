/* The report of a check as JUnit XML, with one test case for each specialization and
 * implementation. */
#ifndef LOCKSTEP_REPORTS_JUNIT_H
#define LOCKSTEP_REPORTS_JUNIT_H

#include <jansson.h>
#include <stdio.h>

void print_junit(FILE *out, const json_t *report);

#endif
