/* What is known of the amounts that a counter's items add. */
#ifndef LOCKSTEP_CUDA_EMIT_AMOUNTS_H
#define LOCKSTEP_CUDA_EMIT_AMOUNTS_H

#include "cuda/emit/emitter.h"

/* Whether the stage is a scan whose items return bools. */
bool counts_by_ones(const Emitter *emitter, const Stage *stage);
/* Whether it is such a scan within lists, which keeps only a bit for each item. */
bool counts_by_marks(const Emitter *emitter, const Stage *stage);
/* Whether it saves, for each list, how many of its items pass some test. */
bool saves_counts(const Emitter *emitter, const Stage *stage);
/* Whether the stage keeps a count by ones as it goes, and stores only in the items that add to it.
 */
bool stores_only_marked(const Emitter *emitter, const Stage *stage);

#endif
