/* Where an address leads, and the bytes there with their unset bits. */
#include <inttypes.h>
#include <string.h>

#include "cuda/emulator/machine/machine.h"

static const char *deed_of(bool writes) {
    return writes ? "written" : "read";
}

static Allocation *shared_array_at(Block *block, uint32_t address) {
    const Program *program = machine.launch->program;
    uint32_t number = (address >> SHARED_RANGE_BITS) - 1;
    if (number >= (uint32_t)program->arrays.count)
        return NULL;
    Allocation *array = &block->arrays[number];
    if (!array->bytes) {
        const SharedArray *declared = &program->arrays.items[number];
        allocation_start(array, MEMORY_SHARED, shared_array_address((int)number),
                         number == DYNAMIC_ARRAY ? machine.launch->dynamic_shared : declared->size);
        if (number == RESERVED_ARRAY)
            memset(array->set_bits, 0xff, array->size);
        array->name = (char *)declared->name;
    }
    return array;
}

static size_t stack_start(unsigned lane) {
    return lane * machine.launch->program->stack_size;
}

void open_frame(Warp *warp, const Instruction *instruction, unsigned lane, uint64_t base,
                size_t size) {
    size_t room = machine.launch->program->stack_size;
    if (base - FIRST_FRAME + size > room)
        halt_at(warp, instruction, lane, REFUSAL, "called",
                "calls go deeper than the emulator's stack of %zu bytes", room);
    warp->rows[ROW_FRAME][lane] = base;
    warp->threads[lane].frame_top = base + size;
    if (room == 0)
        return;
    if (!warp->local.bytes)
        allocation_start(&warp->local, MEMORY_LOCAL, 0, WARP_LANES * room);
    memset(warp->local.set_bits + stack_start(lane) + (base - FIRST_FRAME), 0xff, size);
}

static _Noreturn void halt_nowhere(Warp *warp, const Instruction *i, unsigned lane,
                                   StateSpace space, uint64_t address, bool writes) {
    bool is_host = space == IN_GLOBAL && address >= 1 << 20 && address >> 48 == 0;
    if (!is_host)
        halt_at(warp, i, lane, "out-of-bounds", deed_of(writes),
                "address 0x%" PRIx64 " is in no %s", address,
                space == IN_SHARED ? "shared array" : "allocation");
    /* Names the argument that is nearest below it. */
    const Launch *launch = machine.launch;
    Allocation nearest = {.kind = MEMORY_REGISTERED};
    for (size_t at = 0; at + 8 <= launch->program->parameters_size; at += 8) {
        uint64_t pointer = 0;
        memcpy(&pointer, launch->parameters + at, 8);
        if (pointer <= address && pointer > nearest.address && address - pointer < 1ULL << 32)
            nearest.address = pointer;
    }
    const char *name = nearest.address ? argument_name(&nearest) : NULL;
    halt_at(warp, i, lane, "host-pointer", deed_of(writes),
            "%s points to the host's memory, which the device cannot reach",
            name ? name : "an address");
}

static _Noreturn void halt_in(Warp *warp, const Instruction *i, unsigned lane,
                              const Allocation *allocation, uint64_t address, size_t size,
                              bool writes) {
    const char *bytes = bytes_name(allocation, (int64_t)(address - allocation->address), size);
    const char *deed = deed_of(writes);
    if (allocation->is_freed)
        halt_at(warp, i, lane, "use-after-free", deed, "%s: used after being freed", bytes);
    if (!contains(allocation, address, size))
        halt_at(warp, i, lane, "out-of-bounds", deed, "%s: outside it", bytes);
    if (writes && allocation->is_constant)
        halt_at(warp, i, lane, "out-of-bounds", deed, "%s: not to be written", bytes);
    halt_at(warp, i, lane, "misaligned", deed, "%s: at an address that is no multiple of %zu",
            bytes, size);
}

Target locate(Warp *warp, const Instruction *i, unsigned lane, StateSpace space, uint64_t address,
              size_t size, size_t alignment, bool writes) {
    if (space == IN_GENERIC) {
        /* A far index into a shared array must not wrap around into it. */
        space = (address << 4) >> 36 ? IN_GLOBAL : space_of(address);
    } else if (space != IN_SHARED && space != IN_LOCAL) {
        space = IN_GLOBAL;
    }
    address = space == IN_GLOBAL ? address : (uint32_t)address;
    if (space == IN_LOCAL) {
        if (address < FIRST_FRAME || address + size > warp->threads[lane].frame_top)
            halt_at(warp, i, lane, "out-of-bounds", deed_of(writes),
                    "an access is outside the thread's local arrays");
        if (address & (alignment - 1))
            halt_at(warp, i, lane, "misaligned", deed_of(writes),
                    "a local address is no multiple of %zu", alignment);
        return (Target){&warp->local, stack_start(lane) + (address - FIRST_FRAME)};
    }
    Allocation *allocation = space == IN_SHARED ? shared_array_at(warp->block, (uint32_t)address)
                                                : allocation_at(address);
    if (!allocation)
        halt_nowhere(warp, i, lane, space, address, writes);
    if (!contains(allocation, address, size) || allocation->is_freed || address & (alignment - 1) ||
        (writes && allocation->is_constant))
        halt_in(warp, i, lane, allocation, address, size, writes);
    return (Target){allocation, address - allocation->address};
}

static inline uint64_t get_bytes(const uint8_t *from, size_t size) {
    uint64_t value = 0;
    if (size == 8)
        memcpy(&value, from, 8);
    else if (size == 4)
        memcpy(&value, from, 4);
    else
        value = size == 2 ? from[0] | (unsigned)from[1] << 8 : from[0];
    return value;
}

static inline void put_bytes(uint8_t *to, size_t size, uint64_t value) {
    if (size == 8)
        memcpy(to, &value, 8);
    else if (size == 4)
        memcpy(to, &value, 4);
    else if (size == 2)
        memcpy(to, &value, 2);
    else
        *to = (uint8_t)value;
}

Value read_target(Warp *warp, const Instruction *i, unsigned lane, Target target, size_t size) {
    const Allocation *from = target.allocation;
    Value value = {.bits = get_bytes(from->bytes + target.offset, size)};
    uint64_t all = low_bits(8 * (unsigned)size);
    if (from->set_bits)
        value.unset = get_bytes(from->set_bits + target.offset, size) ^ all;
    if (!value.unset)
        return value;
    value.bits ^= (value.bits ^ unset_value(target.offset)) & value.unset;
    for (size_t k = 0; from->origins && k < size && !value.origin; k++)
        value.origin = value.unset >> 8 * k & 0xff ? from->origins[target.offset + k] : 0;
    if (!value.origin)
        value.origin = origin_note(warp, i, lane, from, target.offset, size) |
                       (value.unset == all ? 0 : ORIGIN_IS_PADDING);
    return value;
}

bool write_target(Warp *warp, const Instruction *i, unsigned lane, Target target, size_t size,
                  Value value) {
    Allocation *to = target.allocation;
    uint64_t all = low_bits(8 * (unsigned)size);
    bool changes = (get_bytes(to->bytes + target.offset, size) ^ value.bits) & all;
    put_bytes(to->bytes + target.offset, size, value.bits);
    if (to->set_bits) {
        changes |= (get_bytes(to->set_bits + target.offset, size) ^ ~value.unset) & all;
        put_bytes(to->set_bits + target.offset, size, ~value.unset);
        if (value.unset & all)
            note_origin(to, target.offset, size, value.origin);
    } else if (value.unset && !(value.origin & ORIGIN_IS_PADDING)) {
        require_set(warp, i, lane, value, 8 * (unsigned)size, "went into memory of the host's");
    }
    return changes;
}

void copy_bytes(Target to, Target from, size_t size) {
    Allocation *into = to.allocation, *out_of = from.allocation;
    memmove(into->bytes + to.offset, out_of->bytes + from.offset, size);
    if (!into->set_bits)
        return;
    if (out_of->set_bits)
        memmove(into->set_bits + to.offset, out_of->set_bits + from.offset, size);
    else
        memset(into->set_bits + to.offset, 0xff, size);
    for (size_t k = 0; (into->origins || out_of->origins) && k < size; k++)
        if (into->set_bits[to.offset + k] != 0xff)
            note_origin(into, to.offset + k, 1,
                        out_of->origins ? out_of->origins[from.offset + k] : 0);
}
