/* One run of libFuzzer on one specialization, as the source of a worker's cases. libFuzzer can
 * start only once in a process, so each turn has its own. */
#ifndef LOCKSTEP_FUZZ_TURN_H
#define LOCKSTEP_FUZZ_TURN_H

#include "fuzz/corpus.h"
#include "harness/supervise/worker.h"

/* It must lie in shared memory, so that the reply survives a crash. */
typedef struct Turn {
    const Corpus *corpus;
    bool replay_only; /* it ends after the corpus's tapes */
    uint64_t seed;
    double seconds;
    double end; /* of the campaign */

    int64_t scheduled; /* how many of a check's cases it has had; goes on from turn to turn */
    int tried;         /* of the corpus's tapes */
    _Atomic int64_t runs;
    double processor_seconds;
    int64_t edges;
    int64_t features;
} Turn;

/* Whether libFuzzer is linked in. */
bool turn_has_engine(void);

/* Fuzzes until time is up or a case is faulty. */
const Reply *turn_run(Turn *turn, Worker *worker, Request request);

#endif
