/* What is counted of a job's cases: the evidence for its verdicts. */
#ifndef LOCKSTEP_TRIAL_TALLY_H
#define LOCKSTEP_TRIAL_TALLY_H

#include "harness/case/known.h"
#include "harness/implementations/implementation.h"

/* Of some cases, those that tell something. */
typedef struct Evidence {
    int64_t cases;
    int64_t answers;  /* the definition changed an output, or if it has none, accepted some input */
    int64_t refusals; /* it failed */
    int64_t largest;  /* the longest array among the answers */
    uint64_t variety; /* a bit for each answer, chosen by a hash of its inputs */
} Evidence;

typedef struct Tally {
    int64_t counts[CASE_COUNT_KINDS];
    int64_t cases[IMPLEMENTATION_COUNT]; /* that each was given */
    Evidence agreed[RUNNER_COUNT];       /* for the spec, all that it solved */
    double unjudged_shares;              /* added up over the cases; see Leeway */
    double bound_used;
    int64_t excused_by[MOST_EXCUSES];
} Tally;

/* That its definition could store to. */
bool has_outputs(const Target *target);
/* Of one solved case. Its variety is left out if `so_far` has all there is. */
Evidence evidence_of(const Case *c, const Evidence *so_far);
void evidence_add(Evidence *sum, const Evidence *more);

void tally_add(Tally *sum, const Tally *more);
void tally_leeway(Tally *tally, const Leeway *leeway);
void tally_drop(Tally *tally);
void tally_excuse(Tally *tally, uint64_t excuses);

#endif
