/* Plans in words. */
#ifndef LOCKSTEP_CUDA_PLAN_EXPLAIN_H
#define LOCKSTEP_CUDA_PLAN_EXPLAIN_H

#include <stdio.h>

#include "cuda/plan/plan.h"

/* What `lockstep explain` prints, ending in a newline.  */
const char *explain_spec(Workspace *workspace, const Spec *spec);
/* Prints each warning in that text once. */
void print_warnings(FILE *out, const char *explanation);
/* The parts of that text which are about these specializations. */
const char *explain_only(Workspace *workspace, const char *explanation, const char *const *symbols,
                         int count);
/* What `lockstep explain --steps` prints for one specialization. */
const char *explain_steps(Workspace *workspace, const Specialization *kernel);
const char *describe_stages(Workspace *workspace, const ParallelPlan *plan);
/* What the caller must keep to, a line for each. */
const char *describe_promises(Workspace *workspace, const ParallelPlan *plan, const char *prefix);
/* Those of them that the spec does not state, for the checked build to test. */
Promises plan_promises(Workspace *workspace, const Specialization *kernel);
/* What one stage is for, in a few words. */
const char *stage_purpose(Workspace *workspace, const ParallelPlan *plan, const Stage *stage);

#endif
