/* Memory with an inaccessible fence on each side. It is mapped once and then reused, so a small
 * case makes no system call. */
#ifndef LOCKSTEP_BASE_REGION_H
#define LOCKSTEP_BASE_REGION_H

#include "base/workspace.h"

#define REGION_FENCE_BYTES ((size_t)1 << 24)
/* Whoever has touched more than this gives it back before the next case. */
#define REGION_KEPT_BYTES ((size_t)1 << 28)

/* All zeros is an empty region. */
typedef struct Region {
    unsigned char *start;
    size_t size;
    unsigned char *view; /* NULL, or the same memory again, read-only */
} Region;

/* Makes the region at least `bytes` long. Returns true if it is new, and so holds only zeros. */
bool region_reserve(Region *region, size_t bytes);
/* The same, for a region that has a `view`. */
void region_reserve_viewed(Region *region, size_t bytes);
void region_release(Region *region);

/* Zeros that this process shares with the children that it forks later. */
void *shared_memory(Workspace *workspace, size_t bytes);

#endif
