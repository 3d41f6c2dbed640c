#include "base/sparse.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct Mapping {
    unsigned char *whole;
    size_t size;
} Mapping;

static void unmap(void *mapping) {
    munmap(((Mapping *)mapping)->whole, ((Mapping *)mapping)->size);
}

void *sparse_memory(Workspace *workspace, size_t bytes) {
    Mapping *mapping = NEW(workspace, Mapping);
    mapping->size = bytes + 2 * SPARSE_FENCE_BYTES;
    mapping->whole =
        mmap(NULL, mapping->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping->whole == MAP_FAILED)
        return NULL;
    workspace_defer(workspace, unmap, mapping);
    unsigned char *start = mapping->whole + SPARSE_FENCE_BYTES;
    madvise(start, bytes, MADV_NOHUGEPAGE);
    return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0 ? start : NULL;
}

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

void sparse_seal(const void *start, size_t bytes) {
    size_t lead = (uintptr_t)start % page_size();
    mprotect((char *)start - lead, lead + bytes, PROT_READ);
}

static void add_element(Workspace *workspace, Stretches *found, size_t index) {
    enum {
        WIDEST_GAP = 8
    };
    if (found->count == 0 || found->items[found->count - 1].end + WIDEST_GAP < index)
        APPEND(workspace, *found, ((Stretch){index, index}));
    found->items[found->count - 1].end = index + 1;
}

Stretches sparse_contents(Workspace *workspace, const void *elements, size_t count, size_t size) {
    static const unsigned char zero[sizeof(max_align_t)];
    size_t page = page_size();
    assert(size > 0 && size <= sizeof zero);
    size_t lead = (uintptr_t)elements % page;
    size_t pages = (lead + count * size + page - 1) / page;
    unsigned char *touched = workspace_allocate(workspace, pages, 1);
    if (mincore((char *)elements - lead, pages * page, touched) != 0)
        memset(touched, 1, pages);
    Stretches found = {0};
    for (size_t i = 0; i < pages; i++)
        for (size_t at = i ? (i * page - lead) / size : 0;
             touched[i] & 1 && at < count && lead + at * size < (i + 1) * page; at++)
            if (memcmp((const char *)elements + at * size, zero, size) != 0)
                add_element(workspace, &found, at);
    return found;
}
