/* The one loop that solves a case, calls each implementation on it and compares. It runs in the
 * calling process, so a kernel that crashes or hangs takes that with it: a worker adds the
 * protection, and a fuzzer may bring its own. */
#ifndef LOCKSTEP_TRIAL_TRIAL_H
#define LOCKSTEP_TRIAL_TRIAL_H

#include "harness/case/compare.h"
#include "harness/trial/case_list.h"
#include "harness/trial/tally.h"

typedef struct Request {
    int job;
    Runners implementations;
    uint64_t avoided_excuses;       /* an outside implementation gets no case that meets these */
    FaultKinds muted[RUNNER_COUNT]; /* these are only counted, as repeats */
    bool spares_sparse;             /* it gets no case with a sparse input */
    bool keeps_history;             /* its calls are noted */
    bool is_shrinking;              /* a fault will not be reported, so it need not be explained */
} Request;

/* What is running now. `beat` changes with each step, which may take `allowance` times the time
 * limit. */
typedef struct Pulse {
    atomic_uint_fast64_t beat;
    _Atomic Runner runner;
    _Atomic double allowance;
    atomic_size_t memory_allowance; /* bytes for the whole process */
    atomic_bool starting;           /* a library is being loaded or a device opened */
    CaseKey key;
    uint64_t excuses_met;
    bool is_sparse;
} Pulse;

typedef enum Ending {
    ENDING_DONE,
    ENDING_FAULT,
    ENDING_INVALID /* a written case that cannot be run; the fault says why */
} Ending;

typedef struct Reply {
    Ending ending;
    Runner blamed;
    Fault fault;
    ls_drawn drawn; /* of the last case */
    Tally tally;
} Reply;

/* All that a trial reads and writes of its work. A worker's lies in shared memory, where it
 * survives the worker's death. */
typedef struct Exchange {
    Request request;
    Pulse pulse;
    Reply reply;
} Exchange;

/* The latest cases that a process has given to an outside implementation. Number n of them, from
 * 0, is at n % HISTORY_LENGTH. */
#define HISTORY_LENGTH (1 << 15)
typedef struct History {
    int64_t count;
    PastCall calls[HISTORY_LENGTH];
} History;

/* Set the first two members, perhaps the next two, and zero the rest. */
typedef struct Trial {
    const Settings *settings;
    Exchange *exchange;
    /* Takes each solved case in place of the request's implementations. */
    Ending (*compare)(struct Trial *trial);
    History *history;

    const Job *earlier_job; /* while an earlier call is made again */
    int64_t calls_noted;
    bool walks_sparse; /* this job's outside implementation does */
    bool was_dropped;  /* the last case was over budget */
    CaseList cases;
    Case current;
    Freedom freedom;
    Placement placement;
    const Suite *suite;
    Instance instances[IMPLEMENTATION_COUNT];
} Trial;

void trial_free(Trial *trial);

/* Each of these that returns false, DISAGREES or ENDING_FAULT has put a fault in the reply. */

/* Takes up the request's job, and binds its implementations. */
bool trial_begin(Trial *trial);
/* The same, after giving an outside one these cases again. Its answers to them do not matter. */
bool trial_begin_after(Trial *trial, PastCalls earlier);
/* Runs the case whose key is in the pulse, and counts it. One of the job's own that
 * `was_dropped` is left for the caller to count, or to try again. */
Ending trial_run(Trial *trial, Runners implementations);

/* The steps of those, for a driver that puts something between them. */

/* Starts a step of about this much work. A source of cases may have to wait for a slow disk. */
#define WORK_OF_A_SOURCE (1 << 26)
void trial_announce(Trial *trial, Runner runner, double work);
/* After one that runs on a GPU, the process must not fork. */
bool trial_open(Trial *trial, Runner implementation);
/* The detail of a fault, without the words that say that it came from there. */
const char *without_cannot_start(const Fault *fault);
bool trial_bind(Trial *trial, Runner implementation);
void trial_close(Trial *trial, Runner implementation);
/* For a case that has its inputs. */
CaseStatus trial_solve(Trial *trial);
bool trial_place(Trial *trial, Runner implementation, PlacementKind kind);
lockstep_error trial_call(Trial *trial, Runner implementation);
Agreement trial_judge(Trial *trial, Runner implementation, lockstep_error error);
/* Those three, in each of its placements. */
Agreement trial_compare(Trial *trial, Runner implementation);
/* Whether the current case is much more work than its input is long. */
bool trial_is_costly(const Trial *trial);
/* Whether it costs so much that it gets only one of those. */
bool trial_runs_once(const Trial *trial);

#endif
