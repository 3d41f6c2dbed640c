#include "harness/region.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/fault.h"

bool region_reserve(Region *region, size_t bytes) {
    if (region->start && region->size >= bytes)
        return false;
    region_release(region);
    size_t size = (bytes / REGION_FENCE_BYTES + 1) * REGION_FENCE_BYTES;
    unsigned char *whole = mmap(NULL, size + 2 * REGION_FENCE_BYTES, PROT_NONE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (whole == MAP_FAILED ||
        mprotect(whole + REGION_FENCE_BYTES, size, PROT_READ | PROT_WRITE) != 0)
        give_up("cannot map memory for a case");
    *region = (Region){whole + REGION_FENCE_BYTES, size};
    if (size > REGION_KEPT_BYTES)
        madvise(region->start, size, MADV_HUGEPAGE);
    return true;
}

void region_release(Region *region) {
    if (region->start)
        munmap(region->start - REGION_FENCE_BYTES, region->size + 2 * REGION_FENCE_BYTES);
    *region = (Region){0};
}

void *shared_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        give_up("cannot share memory between processes");
    return memory;
}

size_t machine_memory(void) {
    static const char *const limits[] = {"/sys/fs/cgroup/memory.max",
                                         "/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    static size_t memory;
    if (memory)
        return memory;
    memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        FILE *file = fopen(limits[i], "r");
        if (!file)
            continue;
        char text[32];
        size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
        if (limit > 0 && limit < memory)
            memory = limit;
        fclose(file);
    }
    return memory;
}
