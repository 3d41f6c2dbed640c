/* Plans in words. */
#ifndef LOCKSTEP_CUDA_PLAN_EXPLAIN_H
#define LOCKSTEP_CUDA_PLAN_EXPLAIN_H

#include "cuda/plan/plan.h"

/* What `lockstep explain` prints, ending in a newline. Rejects a spec that cannot be planned. */
const char *explain_spec(Workspace *workspace, const Spec *spec);
/* What one stage is for, in a few words. */
const char *stage_purpose(Workspace *workspace, const ParallelPlan *plan, const Stage *stage);

#endif
