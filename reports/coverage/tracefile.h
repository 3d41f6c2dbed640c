/* lcov's tracefiles: lines and branches, but not functions.
 *
 * A record whose test name is IMPLEMENTATION__SYMBOL stands for one specialization in one
 * implementation, and stays apart from the others. Any other test name is dropped, so all that a
 * compiler's tools have recorded for a file adds up. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_TRACEFILE_H
#define LOCKSTEP_REPORTS_COVERAGE_TRACEFILE_H

#include <stdint.h>
#include <stdio.h>

#include "harness/fault.h"
#include "specs/lang/workspace.h"

/* Stands in a record for code that no spec generated. */
#define PARTY_OTHER PARTY_AGAINST

/* In a spec's record a branch is "COLUMN,N", and N % OUTCOME_COUNT is one of these. */
typedef enum Outcome {
    OUTCOME_FALSE,
    OUTCOME_TRUE,
    OUTCOME_LOOPS,
    OUTCOME_COUNT
} Outcome;

/* A line, or a branch on it. */
typedef struct Point {
    int line;
    const char *branch; /* "BLOCK,BRANCH", or "" for the line itself */
    uint64_t count;
} Point;

typedef struct Record {
    Party party;
    const char *symbol; /* "" for PARTY_OTHER */
    const char *path;
    bool has_branches; /* they were measured, even if there are none */
    LIST(Point) points;
} Record;

typedef LIST(Record) Tracefile;

/* Rejects what is not a whole tracefile. */
Tracefile tracefile_read(Workspace *workspace, const char *path);
void tracefile_write(FILE *out, const Tracefile *tracefile);

int point_compare(const void *left, const void *right);
/* Sorts by path, and adds up the records and the points that are the same. */
void tracefile_tidy(Workspace *workspace, Tracefile *tracefile);
/* From a tidy tracefile, one record for each file, with the lowest count that any record has. */
Tracefile tracefile_weakest(Workspace *workspace, const Tracefile *tracefile);

#endif
