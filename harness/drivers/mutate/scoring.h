/* Puts each kernel's mutants through the cases of a check, until each is noticed or the cases end.
 */
#ifndef LOCKSTEP_MUTATE_SCORING_H
#define LOCKSTEP_MUTATE_SCORING_H

#include "harness/mutation_results.h"
#include "harness/trial/settings.h"
#include "suite/subjects.h"

/* Tries `sample` of the subjects' mutants, which the seed chooses, and leaves their fates to be
 * named. `with_freedom` judges them as an outside library. Rejects a spec that fails its own check.
 */
MutantResults try_mutants(Workspace *workspace, Settings *settings, Subjects subjects,
                          uint64_t sample, bool with_freedom);

#endif
