#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cuda/emulator/machine/machine.h"

enum {
    MOST_ALLOCATIONS = 1 << 20,
    REMEMBERED = 1 << 14, /* freed ones, before the oldest's addresses are used again */
    REMEMBERED_ON_HOST = 64,
    HOST_MARGIN = 1 << 16
};

static Allocation parameters = {.address = PARAMETER_ADDRESS, .is_constant = true};

typedef struct Allocations {
    Allocation **items;
    size_t count, room;
} Allocations;

static Allocations on_device, on_host; /* by number, and by address */
static Allocation *freed[REMEMBERED], *freed_on_host[REMEMBERED_ON_HOST];
static size_t frees, reuses, frees_on_host, total_bytes;

static void *must(void *memory) {
    if (!memory) {
        fputs("lockstep: the emulator is out of memory\n", stderr);
        end_with(EMULATOR_REFUSED);
    }
    return memory;
}

void *must_allocate(size_t count, size_t size) {
    return must(calloc(count + !count, size));
}

void *must_grow(void *items, size_t old_count, size_t count, size_t size) {
    char *larger = must(realloc(items, count * size + 1));
    memset(larger + old_count * size, 0, (count - old_count) * size);
    return larger;
}

static void insert(Allocations *list, size_t at, Allocation *allocation) {
    if (list->count == list->room) {
        list->room = list->room * 2 + 16;
        list->items = must_grow(list->items, list->count, list->room, sizeof *list->items);
    }
    memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof *list->items);
    list->items[at] = allocation;
}

static size_t margin_of(const Allocation *allocation) {
    return allocation->kind == MEMORY_REGISTERED ? 0 : HOST_MARGIN;
}

/* How many start, with their margins, at or before the address. */
static size_t host_rank(uint64_t address) {
    size_t low = 0;
    for (size_t high = on_host.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (on_host.items[middle]->address - margin_of(on_host.items[middle]) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Allocation *allocation_at(uint64_t address) {
    if (address >> 60 == DEVICE_WINDOW >> 60) {
        uint64_t number = (address - DEVICE_WINDOW) >> DEVICE_RANGE_BITS;
        return number == 0                 ? &parameters
               : number <= on_device.count ? on_device.items[number - 1]
                                           : NULL;
    }
    size_t rank = host_rank(address);
    Allocation *found = rank ? on_host.items[rank - 1] : NULL;
    return found && address < found->address + found->size + margin_of(found) ? found : NULL;
}

void set_parameters(uint8_t *bytes, size_t size) {
    parameters.bytes = bytes;
    parameters.size = size;
}

void allocation_start(Allocation *allocation, MemoryKind kind, uint64_t address, size_t size) {
    *allocation = (Allocation){.address = address, .size = size, .kind = kind};
    allocation->bytes = must_allocate(2 * size, 1);
    allocation->set_bits = allocation->bytes + size;
}

void allocation_end(Allocation *allocation) {
    if (!is_on_host(allocation))
        free(allocation->bytes);
    free(allocation->origins);
    history_free(allocation);
    allocation->bytes = allocation->set_bits = NULL;
    allocation->origins = NULL;
}

static Allocation *add_on_host(MemoryKind kind, uint8_t *bytes, size_t size) {
    Allocation *allocation = must_allocate(1, sizeof *allocation);
    *allocation = (Allocation){.address = (uintptr_t)bytes, size, bytes, .kind = kind};
    insert(&on_host, host_rank(allocation->address), allocation);
    return allocation;
}

static void forget_on_host(Allocation *allocation) {
    size_t rank = host_rank(allocation->address);
    memmove(on_host.items + rank - 1, on_host.items + rank,
            (on_host.count-- - rank) * sizeof *on_host.items);
    if (allocation->kind != MEMORY_REGISTERED)
        munmap(host_pointer(allocation->address - HOST_MARGIN),
               allocation->size + 2 * (size_t)HOST_MARGIN);
    free(allocation->name);
    free(allocation);
}

static Allocation *new_on_host(MemoryKind kind, size_t size) {
    uint8_t *mapped = mmap(NULL, size + 2 * (size_t)HOST_MARGIN, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return mapped == MAP_FAILED ? NULL : add_on_host(kind, mapped + HOST_MARGIN, size);
}

static Allocation *new_on_device(MemoryKind kind, size_t size, size_t misalignment) {
    Allocation *allocation = NULL;
    uint64_t address = DEVICE_ADDRESS(on_device.count + 1);
    if (frees - reuses >= REMEMBERED / 2) {
        allocation = freed[reuses++ % REMEMBERED];
        address = allocation->address / 256 * 256;
        free(allocation->name);
    } else if (on_device.count + 1 < MOST_ALLOCATIONS) {
        allocation = must_allocate(1, sizeof *allocation);
        insert(&on_device, on_device.count, allocation);
    } else {
        return NULL;
    }
    allocation_start(allocation, kind, address + misalignment % 256, size);
    return allocation;
}

Allocation *allocation_new(MemoryKind kind, size_t size, size_t misalignment, const char *name) {
    if (size > DEVICE_MEMORY_BYTES - total_bytes)
        return NULL;
    Allocation *allocation =
        kind >= MEMORY_MANAGED ? new_on_host(kind, size) : new_on_device(kind, size, misalignment);
    if (allocation) {
        allocation->name = name ? must(strdup(name)) : NULL;
        total_bytes += size;
    }
    return allocation;
}

Allocation *allocation_register(void *host, size_t size) {
    return add_on_host(MEMORY_REGISTERED, host, size);
}

void allocation_free(Allocation *allocation) {
    unwatch(allocation);
    allocation_end(allocation);
    allocation->is_freed = true;
    if (allocation->kind == MEMORY_REGISTERED) {
        forget_on_host(allocation);
        return;
    }
    total_bytes -= allocation->size;
    if (is_on_host(allocation)) {
        madvise(host_pointer(allocation->address), allocation->size, MADV_DONTNEED);
        Allocation **slot = &freed_on_host[frees_on_host++ % REMEMBERED_ON_HOST];
        if (*slot)
            forget_on_host(*slot);
        *slot = allocation;
    } else if (frees - reuses < REMEMBERED) {
        freed[frees++ % REMEMBERED] = allocation;
    }
}

void for_each_allocation(void (*visit)(Allocation *)) {
    for (size_t k = 0; k < on_device.count; k++)
        if (!on_device.items[k]->is_freed)
            visit(on_device.items[k]);
    /* A visit that frees one may shorten the list. */
    for (size_t k = on_host.count; k-- > 0;)
        if (k < on_host.count && !on_host.items[k]->is_freed)
            visit(on_host.items[k]);
}

size_t allocated_bytes(void) {
    return total_bytes;
}

void note_origin(Allocation *allocation, size_t offset, size_t size, Origin origin) {
    if (!allocation->origins && origin)
        allocation->origins = must_allocate(allocation->size, sizeof origin);
    for (size_t k = 0; allocation->origins && k < size; k++)
        allocation->origins[offset + k] = origin;
}

uint64_t unset_value(size_t offset) {
    return scramble(machine.seed + offset);
}
