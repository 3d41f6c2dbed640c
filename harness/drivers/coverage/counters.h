/* The counters of one instrumented file: where they stand in generated code, and on which of a
 * spec's lines they are booked. */
#ifndef LOCKSTEP_COVERAGE_COUNTERS_H
#define LOCKSTEP_COVERAGE_COUNTERS_H

#include "reports/coverage/tracefile.h"
#include "specs/lang/spec.h"

/* What an instrumented library exports: it adds `count` counters, from `first` on, to `totals`, and
 * clears them. Returns false if the device would not give them. */
#define TAKE_COUNTS "lockstep_take_counts"
typedef bool (*TakeCounts)(int first, int count, uint64_t *totals);

/* The counters of one specialization. Its copy of a shared function is its own. */
typedef struct Counted Counted;

typedef struct Counters {
    Unit unit; /* render this once, and put the prelude before it */
    LIST(Counted *) counted;
    int count;
} Counters;

Counted *counters_add(Workspace *workspace, Counters *counters, const Spec *spec,
                      const Specialization *kernel);
const char *counters_prelude(Workspace *workspace, const Counters *counters);

int counted_first(const Counted *counted);
int counted_count(const Counted *counted);
/* Appends a record for each file of the spec, under the path that it was loaded from. */
void counted_book(const Counted *counted, const char *implementation, const uint64_t *totals,
                  Tracefile *records);

#endif
