/* Who gets the next turn. Each specialization has one first; after that the time goes mostly to
 * those that still find new coverage. */
#ifndef LOCKSTEP_FUZZ_STANDINGS_H
#define LOCKSTEP_FUZZ_STANDINGS_H

#include "fuzz/filing.h"
#include "fuzz/turn.h"

/* One specialization. All but `progress` and `known` count from the start of this run. */
typedef struct Standing {
    Progress progress;
    KnownFaults known;
    Runners implementations; /* still being fuzzed */
    uint64_t avoided_excuses;
    int waste[IMPLEMENTATION_COUNT]; /* what deaths by known faults have cost */
    Tally tally;
    int turns;
    int running;   /* turns, now */
    int dry_turns; /* in a row, with no new coverage */
    int replayed;  /* of the stored tapes, when they are only replayed */
    int64_t runs;
    int64_t scheduled;
    double seconds;
    double processor_seconds;
} Standing;

typedef struct Timetable {
    int jobs;
    int processes;
    uint64_t seed;
    double start;
    double end;
    bool replay_only;
} Timetable;

/* Chooses a job and fills in the turn and the request for it. Returns false if there is none. */
bool standings_begin_turn(Standing *standings, const Timetable *timetable, Turn *turn,
                          Request *request);
void standing_end_turn(Standing *standing, Turn *turn, const Tally *tally, double seconds);

/* Returns whether the reply's fault is new. An implementation is given up when it cannot run, or
 * has died too often of what is known. */
bool standing_note_fault(Standing *standing, const Exchange *exchange);

#endif
