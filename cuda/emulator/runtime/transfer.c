/* Copies and fills. A copy to the host is where a value from unset memory shows as a result. */
#include <string.h>

#include "cuda/emulator/runtime/runtime.h"

/* One side of a transfer. Ordinary host memory has no allocation, and stands in `pageable`. */
typedef struct Side {
    Target target;
    Allocation pageable;
} Side;

static bool is_pageable(const Side *side) {
    return side->target.allocation == &side->pageable;
}

/* False after a finding. */
static bool find_side(Side *side, const Transfer *request, const void *pointer, bool writes) {
    uint64_t address = (uintptr_t)pointer;
    Allocation *allocation = allocation_at(address);
    enum cudaMemcpyKind kind = request->kind;
    bool must_be_device = request->is_fill || kind == cudaMemcpyDeviceToDevice ||
                          kind == (writes ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
    if (!allocation && !must_be_device && address >> 48 == 0) {
        side->pageable = (Allocation){.bytes = (uint8_t *)pointer, .kind = MEMORY_REGISTERED};
        side->target = (Target){&side->pageable, 0};
        return true;
    }
    if (allocation && !allocation->is_freed && contains(allocation, address, request->width)) {
        side->target = (Target){allocation, address - allocation->address};
        return check_range(allocation, side->target.offset, request->width, writes);
    }
    if (!allocation)
        finding_begin("host-pointer", "the %s is no memory of the device's",
                      writes ? "destination" : "source");
    else
        finding_begin(
            allocation->is_freed ? "use-after-free" : "out-of-bounds", "%s: %s",
            bytes_name(allocation, (int64_t)(address - allocation->address), request->width),
            allocation->is_freed ? "used after being freed" : "outside it");
    found_in(request->call);
    return false;
}

/* Bytes that nothing ever wrote may be copied, and arrive as rubbish. */
static bool hand_to_host(const Transfer *request, Target to, Target from) {
    const Allocation *source = from.allocation;
    const uint8_t *set = source->set_bits + from.offset;
    if (set[0] == 0xff && memcmp(set, set + 1, request->width - 1) == 0)
        return true;
    for (size_t k = 0; k < request->width; k++) {
        if (set[k] == 0xff)
            continue;
        Origin origin = source->origins ? source->origins[from.offset + k] : 0;
        if (origin && !(origin & ORIGIN_IS_PADDING)) {
            finding_of_unset(origin, phrase("the value went into %s",
                                            bytes_name(source, (int64_t)(from.offset + k), 1)));
            finding_note(phrase("copied to the host by %s", request->call));
            finding_end();
            return false;
        }
        to.allocation->bytes[to.offset + k] ^= (uint8_t)(unset_value(from.offset + k) & ~set[k]);
    }
    return true;
}

/* Returns whether the host waits for it. */
static bool transfer_row(const Transfer *request, size_t row) {
    Side to, from;
    if (!find_side(&to, request, (char *)request->to + row * request->to_pitch, true))
        return false;
    Allocation *into = to.target.allocation;
    if (request->is_fill) {
        memset(into->bytes + to.target.offset, request->filling, request->width);
        if (into->set_bits)
            memset(into->set_bits + to.target.offset, 0xff, request->width);
        return !request->is_async && is_on_host(into);
    }
    if (!find_side(&from, request, (const char *)request->from + row * request->from_pitch, false))
        return false;
    copy_bytes(to.target, from.target, request->width);
    if (!into->set_bits && from.target.allocation->set_bits &&
        !hand_to_host(request, to.target, from.target))
        return false;
    return is_pageable(&to) ||
           (!request->is_async && (is_on_host(into) || is_on_host(from.target.allocation)));
}

cudaError_t transfer(Transfer request) {
    ENTER();
    Stream *stream = stream_of(request.stream);
    if (!stream)
        return failed(cudaErrorInvalidResourceHandle);
    if (request.width == 0 || request.rows == 0 || machine.has_finding)
        return device_state();
    if (!request.to || (!request.from && !request.is_fill))
        return failed(cudaErrorInvalidValue);
    if (request.rows > 1 && (request.to_pitch < request.width ||
                             (!request.is_fill && request.from_pitch < request.width)))
        return failed(cudaErrorInvalidPitchValue);
    work_begin((Work){.stream = stream, .call = request.call}, 1);
    bool host_waits = false;
    for (size_t row = 0; row < request.rows && !machine.has_finding; row++)
        host_waits = transfer_row(&request, row);
    if (host_waits)
        host_wait_for_stream(stream);
    return device_state();
}
