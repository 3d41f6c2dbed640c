/* What a run is asked to do. */
#ifndef LOCKSTEP_TRIAL_SETTINGS_H
#define LOCKSTEP_TRIAL_SETTINGS_H

#include <stdatomic.h>

#include "harness/case/known.h"
#include "harness/case/vectors.h"
#include "harness/implementations/implementation.h"

#define DEFAULT_CASES (-1)
#define DEFAULT_TIME_LIMIT 2

/* The index of a case that a fuzzer made up. */
#define FUZZED (-1)

/* All that it takes to make one of a job's cases again. */
typedef struct CaseKey {
    int64_t index;
    uint64_t seed;
    Effort effort;
    bool trusts_spec; /* its `ensures` is not tried on the definition's own answer */
    ls_tape tape;     /* of a drawn case */
} CaseKey;

typedef struct PastCall {
    const struct Job *job;
    CaseKey key;
} PastCall;

typedef LIST(const PastCall *) PastCalls;

/* A specialization's whole check, or one saved case. */
typedef struct Job {
    Target target;
    const Node *saved;  /* NULL for a whole check */
    bool is_finding;    /* it showed a fault in a fresh process */
    bool is_flaky;      /* or only now and then */
    PastCalls earlier;  /* the calls that it needs before it */
    VectorList vectors; /* check_begin sets these three */
    Excuses excuses;
    const Excuse *absence; /* excuses the outside library for lacking the symbol, as it does */
} Job;

typedef struct Settings {
    LIST(Job) jobs;
    Runners wanted;
    Runners required; /* these fail where they would be skipped */
    Outside outside;
    const char *known_path;
    const char *vectors_path;
    bool without_tests;
    bool without_ensures;
    bool without_shrinking;
    uint64_t seed;
    int64_t cases;    /* how many to draw, or DEFAULT_CASES */
    int64_t size_cap; /* 0: none */
    int64_t elements; /* above 0: the size of one more case */
    bool exact_device_buffers;
    bool under_compute_sanitizer;
    double time_limit;           /* seconds for a small case on one implementation */
    bool time_limit_is_flat;     /* it is for any step of any case, by the wall clock */
    int processes;               /* 0: one for each core */
    const char *findings_folder; /* NULL: findings are not saved */
    const char *program;         /* how to start this program, for the replay command */
    const char *shell_command;   /* may be NULL; shell text that does so instead */
    bool sanitized;              /* this is the sanitized program */
    _Atomic int64_t *cases_run;  /* may be NULL; in shared memory, for a display */
    const atomic_bool *stop;     /* may be NULL; once it is set, nothing more is shrunk */

    /* check_begin sets these. */
    Runners available;
    const char *why_unavailable[IMPLEMENTATION_COUNT];
    const Known *known;
} Settings;

/* Those that a job's cases go to. */
static inline Runners runners_for(const Settings *settings, const Job *job) {
    return settings->available & ~(job->absence ? with_traits(OUTSIDE) : 0);
}

static inline TargetPointers targets_of(Workspace *workspace, const Settings *settings) {
    TargetPointers targets = {0};
    for (int i = 0; i < settings->jobs.count; i++)
        APPEND(workspace, targets, &settings->jobs.items[i].target);
    return targets;
}

#endif
