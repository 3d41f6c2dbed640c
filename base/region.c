#include "base/region.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/process.h"

static unsigned char *map_fenced(size_t size, int protection, int sharing) {
    int flags = MAP_ANONYMOUS | MAP_NORESERVE;
    unsigned char *whole =
        mmap(NULL, size + 2 * REGION_FENCE_BYTES, PROT_NONE, flags | MAP_PRIVATE, -1, 0);
    if (whole == MAP_FAILED || mmap(whole + REGION_FENCE_BYTES, size, protection,
                                    flags | sharing | MAP_FIXED, -1, 0) == MAP_FAILED)
        give_up("cannot map memory for a case");
    return whole + REGION_FENCE_BYTES;
}

static bool reserve(Region *region, size_t bytes, int sharing) {
    if (region->start && region->size >= bytes)
        return false;
    region_release(region);
    size_t size = (bytes / REGION_FENCE_BYTES + 1) * REGION_FENCE_BYTES;
    *region = (Region){map_fenced(size, PROT_READ | PROT_WRITE, sharing), .size = size};
    if (size > REGION_KEPT_BYTES)
        madvise(region->start, size, MADV_HUGEPAGE);
    return true;
}

bool region_reserve(Region *region, size_t bytes) {
    return reserve(region, bytes, MAP_PRIVATE);
}

/* With an old size of 0, mremap maps shared memory a second time. */
void region_reserve_viewed(Region *region, size_t bytes) {
    if (!reserve(region, bytes, MAP_SHARED))
        return;
    region->view = map_fenced(region->size, PROT_NONE, MAP_PRIVATE);
    if (mremap(region->start, 0, region->size, MREMAP_MAYMOVE | MREMAP_FIXED, region->view) ==
            MAP_FAILED ||
        mprotect(region->view, region->size, PROT_READ) != 0)
        give_up("cannot map memory for a case");
}

void region_release(Region *region) {
    if (region->start)
        munmap(region->start - REGION_FENCE_BYTES, region->size + 2 * REGION_FENCE_BYTES);
    if (region->view)
        munmap(region->view - REGION_FENCE_BYTES, region->size + 2 * REGION_FENCE_BYTES);
    *region = (Region){0};
}

static void unmap(void *region) {
    munmap(((Region *)region)->start, ((Region *)region)->size);
}

void *shared_memory(Workspace *workspace, size_t bytes) {
    Region *region = NEW(workspace, Region);
    *region = (Region){mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                       .size = bytes};
    if (region->start == MAP_FAILED)
        give_up("cannot share memory between processes");
    workspace_defer(workspace, unmap, region);
    return region->start;
}
