/* Vast stretches of zeros, of which only the pages that are touched cost anything. */
#ifndef LOCKSTEP_BASE_SPARSE_H
#define LOCKSTEP_BASE_SPARSE_H

#include "base/workspace.h"

/* Inaccessible, on each side. A 32-bit offset that has wrapped lands within it. */
#define SPARSE_FENCE_BYTES ((size_t)1 << 36)

/* NULL if the system has no room. It lasts as long as the workspace. */
void *sparse_memory(Workspace *workspace, size_t bytes);
/* Makes these bytes of it read-only. */
void sparse_seal(const void *start, size_t bytes);

typedef struct Stretch {
    size_t start;
    size_t end;
} Stretch;

typedef LIST(Stretch) Stretches;

/* Of these `count` elements, those that are not zero lie in the stretches returned. Quick only
 * while nothing has walked the memory. */
Stretches sparse_contents(Workspace *workspace, const void *elements, size_t count, size_t size);

#endif
