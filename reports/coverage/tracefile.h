/* lcov's tracefiles: lines and branches, but not functions.
 *
 * A record whose test name is IMPLEMENTATION__SYMBOL stands for one specialization in one
 * implementation, and stays apart from the others. Any other test name is dropped, so all that a
 * compiler's tools have recorded for a file adds up. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_TRACEFILE_H
#define LOCKSTEP_REPORTS_COVERAGE_TRACEFILE_H

#include <stdint.h>
#include <stdio.h>

#include "base/workspace.h"

/* The names of the implementations that can be measured, in the order in which they are shown, and
 * then NULL. */
typedef const char *const *GroupNames;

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

/* How a record stands to the file that it names. Where records are joined, the later one wins. */
typedef enum Age {
    AGE_CURRENT,
    AGE_OLDER,     /* it has no fingerprint, and was written before the file was */
    AGE_OTHER_TEXT /* its fingerprint is not the file's */
} Age;

typedef struct Record {
    const char *implementation; /* NULL for code that no spec generated */
    const char *symbol;         /* and then "" */
    const char *path;
    bool has_branches; /* they were measured, even if there are none */
    LIST(Point) points;
    const char *fingerprint; /* of the code that was measured, or NULL */
    Age age;
} Record;

typedef LIST(Record) Tracefile;

/* Rejects what is not a whole tracefile. */
Tracefile tracefile_read(Workspace *workspace, const char *path, GroupNames names);
/* The tracefile must be tidy. */
void tracefile_write(FILE *out, const Tracefile *tracefile);

/* The place in `names` of an implementation; that of their NULL for any other, or for none. */
int group_of(const char *implementation, GroupNames names);
int point_compare(const void *left, const void *right);
/* Sorts by path, and adds up the records and the points that are the same. */
void tracefile_tidy(Workspace *workspace, Tracefile *tracefile, GroupNames names);
/* From a tidy tracefile, one record for each file, with the lowest count that any record has. */
Tracefile tracefile_weakest(Workspace *workspace, const Tracefile *tracefile);

#endif
