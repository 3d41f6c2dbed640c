/* Memory as the device sees it. Every allocation, and every shared array, has a wide range of
 * addresses to itself, so that a stray access still shows which one it was meant for. No device
 * address is valid on the host. Pinned and managed memory keep their host addresses. */
#ifndef LOCKSTEP_CUDA_EMULATOR_MACHINE_MEMORY_H
#define LOCKSTEP_CUDA_EMULATOR_MACHINE_MEMORY_H

#include "cuda/emulator/ptx/module.h"

#define FUNCTION_WINDOW (1ULL << 60)
#define SHARED_WINDOW (2ULL << 60)
#define LOCAL_WINDOW (3ULL << 60)
#define DEVICE_WINDOW (4ULL << 60)
#define DEVICE_MEMORY_BYTES ((size_t)16 << 30)

enum {
    DEVICE_RANGE_BITS = 40,
    SHARED_RANGE_BITS = 20,
    FIRST_FRAME = 1 << 24
};

#define DEVICE_ADDRESS(number) (DEVICE_WINDOW + (((uint64_t)(number)*2 + 1) << 39))
#define PARAMETER_ADDRESS DEVICE_ADDRESS(0)

typedef enum MemoryKind {
    MEMORY_DEVICE,
    MEMORY_HEAP, /* from a kernel's malloc */
    MEMORY_SYMBOL,
    MEMORY_SHARED,
    MEMORY_LOCAL,
    MEMORY_MANAGED,
    MEMORY_PINNED,
    MEMORY_REGISTERED
} MemoryKind;

/* The site of the instruction that first read some unset bits; 0 for none. */
typedef uint32_t Origin;
/* What it read was partly set, as a struct with padding is, and has since only been moved. */
#define ORIGIN_IS_PADDING (1U << 31)

typedef struct Allocation {
    uint64_t address;
    size_t size;
    uint8_t *bytes;
    uint8_t *set_bits; /* for each byte; NULL where the host can write unseen */
    Origin *origins;   /* for each byte; NULL until unset bits are stored */
    struct History *history;
    char *name; /* may be NULL */
    MemoryKind kind;
    bool is_freed, is_constant;
    bool is_watched; /* the host's accesses to it fault */
    uint32_t last_use;
} Allocation;

/* Both give zeros, and end the process if there is no memory. */
void *must_allocate(size_t count, size_t size);
void *must_grow(void *items, size_t old_count, size_t count, size_t size);

/* NULL if there is no room. Device memory starts unset. */
Allocation *allocation_new(MemoryKind kind, size_t size, size_t misalignment, const char *name);
Allocation *allocation_register(void *host, size_t size);
/* Its addresses are remembered for a long while. */
void allocation_free(Allocation *allocation);
/* The one, live or freed, in whose range the address lies; or NULL. */
Allocation *allocation_at(uint64_t address);
void for_each_allocation(void (*visit)(Allocation *));
size_t allocated_bytes(void);
/* Makes these the bytes at PARAMETER_ADDRESS. */
void set_parameters(uint8_t *bytes, size_t size);

/* Shared and local memory, which have no place among the others. */
void allocation_start(Allocation *allocation, MemoryKind kind, uint64_t address, size_t size);
void allocation_end(Allocation *allocation);

void note_origin(Allocation *allocation, size_t offset, size_t size, Origin origin);
/* What unset bits read as. */
uint64_t unset_value(size_t offset);

static inline bool is_on_host(const Allocation *allocation) {
    return allocation->kind >= MEMORY_MANAGED;
}

static inline bool contains(const Allocation *allocation, uint64_t address, size_t size) {
    uint64_t offset = address - allocation->address;
    return offset <= allocation->size && size <= allocation->size - offset;
}

static inline StateSpace space_of(uint64_t address) {
    return address >> 60 == SHARED_WINDOW >> 60  ? IN_SHARED
           : address >> 60 == LOCAL_WINDOW >> 60 ? IN_LOCAL
                                                 : IN_GLOBAL;
}

static inline uint64_t shared_array_address(int number) {
    return ((uint64_t)number * 2 + 3) << (SHARED_RANGE_BITS - 1);
}

static inline uint64_t function_address(const PtxFunction *function) {
    return FUNCTION_WINDOW + (uint64_t)function->number * 16;
}

static inline size_t frame_room(size_t size) {
    return (size + 63) / 64 * 64;
}

static inline uint64_t low_bits(unsigned count) {
    return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

#endif
