#include "harness/case/placement.h"

#include <assert.h>
#include <inttypes.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>

/* This file may be linked into a sanitized program without being compiled for it. */
#pragma weak __asan_poison_memory_region
#pragma weak __asan_unpoison_memory_region

enum {
    SMALL_BAND = 128,
    LARGE_BAND = 16384,   /* a stray tile of a large buffer lands within it */
    SLOT_ALIGNMENT = 256, /* what a device's own allocations have */
    MOST_ALIGNMENT = 4096,
    WIDEST_SKEW = 128
};

static bool is_fenced(const Placement *placement, int64_t index) {
    PlacementKind kind = placement->kind;
    return (kind == PLACE_PAGE_AFTER || kind == PLACE_PAGE_SKEWED || kind == PLACE_PAGE_BEFORE) &&
           index < MOST_FENCED_SLOTS;
}

/* How far it is up to the next multiple. */
static size_t padding(uintptr_t offset, size_t alignment) {
    return (0 - offset) & (alignment - 1);
}

/* ASan then sees reads of the bands too. */
static bool bands_are_watched(const Placement *placement) {
    return placement->kind == PLACE_BANDS && __asan_poison_memory_region;
}

static void list_slots(Placement *placement, const Case *c) {
    int argument_count = c->target->kernel->argument_count;
    size_t most = (size_t)c->buffer_count + (size_t)argument_count;
    region_reserve(&placement->bookkeeping,
                   most * (sizeof(Slot) + sizeof(ls_extent) + 2 * sizeof(void *)));
    placement->slots = (Slot *)placement->bookkeeping.start;
    placement->extents = (ls_extent *)(placement->slots + most);
    placement->contents = (unsigned char **)(placement->extents + most);
    unsigned char *pointers = (unsigned char *)(placement->contents + most);

    Slot *slot = placement->slots;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        *slot++ = (Slot){buffer->argument,         buffer->row,       buffer->element_size,
                         buffer_bytes(buffer),     buffer->alignment, buffer->is_sparse,
                         .initial = buffer->before};
    for (int i = 0; i < argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        placement->args[i] = c->before[i];
        if (argument->rank != 2)
            continue;
        size_t bytes = (size_t)c->before[i].array.length * sizeof(void *);
        *slot++ = (Slot){argument, -1, sizeof(void *), bytes, sizeof(void *), .initial = pointers};
        pointers += bytes;
    }
    placement->slot_count = slot - placement->slots;
}

/* A caller's array may be a slice, aligned only as its spec promises. Half are no better. */
static size_t choose_skew(const Slot *slot, uint64_t chance) {
    size_t steps = slot->alignment < WIDEST_SKEW ? WIDEST_SKEW / slot->alignment : 2;
    return ((chance >> 8) % steps | (chance & 1)) * slot->alignment;
}

static void fence_slot(Placement *placement, int64_t index, size_t skew) {
    Slot *slot = &placement->slots[index];
    bool is_input = slot->argument->role == LS_IN;
    Region *region = &placement->fenced[index][is_input];
    size_t bytes = slot->bytes + 2 * (size_t)LARGE_BAND;
    if (is_input)
        region_reserve_viewed(region, bytes);
    else
        region_reserve(region, bytes);
    if (placement->kind == PLACE_PAGE_AFTER) {
        slot->band_after = padding(slot->bytes, slot->alignment);
        slot->host = region->start + region->size - slot->band_after - slot->bytes;
    } else {
        slot->band_before = placement->kind == PLACE_PAGE_SKEWED ? skew : 0;
        slot->host = region->start + slot->band_before;
    }
    slot->address = is_input ? region->view + (slot->host - region->start) : slot->host;
}

static bool is_in_image(const Placement *placement, int64_t index) {
    return !is_fenced(placement, index) && !placement->slots[index].is_sparse;
}

/* Gives each slot its bands and its place on the host. */
static void arrange_slots(Placement *placement, uint64_t seed) {
    size_t used = 0;
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        if (slot->is_sparse) {
            slot->host = slot->address = slot->initial;
            continue;
        }
        slot->band_byte = poison_byte(~seed, (uint64_t)i << 8 | placement->kind);
        slot->band_before = slot->band_after = slot->bytes > LARGE_BAND ? LARGE_BAND : SMALL_BAND;
        size_t skew = choose_skew(slot, mix_seed(seed | SEED_REVERSES, (uint64_t)i));
        if (is_fenced(placement, i)) {
            fence_slot(placement, i, skew);
            continue;
        }
        slot->band_before +=
            padding(used + slot->band_before,
                    slot->alignment > SLOT_ALIGNMENT ? slot->alignment : SLOT_ALIGNMENT);
        slot->band_before += seed & SEED_SKEWS ? skew : 0;
        /* ASan can watch only whole words. */
        slot->band_after += padding(slot->band_before + slot->bytes, sizeof(void *));
        used += slot->band_before + slot->bytes + slot->band_after;
    }
    placement->image_bytes = used;
    region_reserve(&placement->image, used);
    unsigned char *next = placement->image.start;
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        if (is_in_image(placement, i)) {
            slot->host = slot->address = next + slot->band_before;
            next = slot->host + slot->bytes + slot->band_after;
        }
        placement->contents[i] = slot->host;
    }
}

static void copy_on_device(const Placement *placement, void *to, const void *from, size_t bytes) {
    if (bytes > 0)
        placement->device->api->copy(placement->device->context, to, from, bytes);
}

static void release_exact_buffers(Placement *placement) {
    assert(placement->device && placement->device->api);
    for (int64_t i = 0; i < placement->slot_count && placement->slots[i].allocation; i++) {
        placement->device->api->release(placement->device->context, placement->slots[i].allocation);
        placement->slots[i].allocation = NULL;
    }
}

static void release_image(Device *device) {
    if (device->image)
        device->api->release(device->context, device->image);
    device->image = NULL;
    device->capacity = 0;
}

void device_close(Device *device) {
    release_image(device);
    if (device->context)
        device->api->close(device->context);
    *device = (Device){0};
}

static unsigned char *image_on(const Device *device) {
    return device->image + padding((uintptr_t)device->image, MOST_ALIGNMENT);
}

static bool move_to_image(Placement *placement) {
    Device *device = placement->device;
    size_t needed = placement->image_bytes + MOST_ALIGNMENT;
    if (device->capacity < needed || device->capacity > REGION_KEPT_BYTES) {
        release_image(device);
        size_t capacity = needed + padding(needed, REGION_FENCE_BYTES);
        device->image = device->api->allocate(device->context, capacity);
        if (!device->image)
            return false;
        device->capacity = capacity;
    }
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++)
        slot->address = image_on(device) + (slot->host - placement->image.start);
    return true;
}

static bool move_to_exact_buffers(Placement *placement) {
    const Device *device = placement->device;
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++) {
        size_t bytes = slot->bytes + (slot->alignment > SLOT_ALIGNMENT ? slot->alignment : 0);
        /* There is no empty allocation. */
        slot->allocation = device->emulator
                               ? device->emulator->allocate(slot->bytes, (uintptr_t)slot->host,
                                                            slot->argument->name)
                               : device->api->allocate(device->context, bytes ? bytes : 1);
        if (!slot->allocation) {
            release_exact_buffers(placement);
            return false;
        }
        slot->address = (unsigned char *)slot->allocation +
                        padding((uintptr_t)slot->allocation, slot->alignment);
    }
    return true;
}

static void give_slots(Placement *placement, const Case *c) {
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        const Buffer *alias = i < c->buffer_count ? c->buffers[i].alias : NULL;
        bool moves = alias && slot->argument->role == LS_IN;
        slot->given = moves ? placement->slots[alias - c->buffers].address : slot->address;
        size_t bytes = alias ? (size_t)c->buffers[i].declared * slot->element_size : slot->bytes;
        placement->extents[i] = (ls_extent){slot->given, bytes, slot->argument->name};
    }
}

/* The rows come before their tables among the slots, so their pointers are ready in time. */
static void fill_slots(Placement *placement, const Case *c) {
    unsigned char *pointer = (unsigned char *)(placement->contents + c->buffer_count +
                                               c->target->kernel->argument_count);
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++) {
        if (slot->row >= 0) {
            memcpy(pointer, &slot->address, sizeof(void *));
            pointer += sizeof(void *);
        } else {
            placement->args[slot->argument - c->target->specialization->arguments].array.data =
                slot->given;
        }
        if (slot->is_sparse)
            continue;
        memset(slot->host - slot->band_before, slot->band_byte, slot->band_before);
        memcpy(slot->host, slot->initial, slot->bytes);
        memset(slot->host + slot->bytes, slot->band_byte, slot->band_after);
        if (bands_are_watched(placement)) {
            __asan_poison_memory_region(slot->host - slot->band_before, slot->band_before);
            __asan_poison_memory_region(slot->host + slot->bytes, slot->band_after);
        }
        if (placement->kind == PLACE_DEVICE_EXACT)
            copy_on_device(placement, slot->address, slot->host, slot->bytes);
    }
}

static void release_large_regions(Placement *placement) {
    if (placement->image.size > REGION_KEPT_BYTES)
        region_release(&placement->image);
    for (int64_t i = 0; i < placement->slot_count && is_fenced(placement, i); i++)
        for (int k = 0; k < 2; k++)
            if (placement->fenced[i][k].size > REGION_KEPT_BYTES)
                region_release(&placement->fenced[i][k]);
}

bool placement_fill(Placement *placement, const Case *c, PlacementKind kind, Device *device) {
    release_large_regions(placement);
    placement->kind = kind;
    placement->device = device;
    list_slots(placement, c);
    arrange_slots(placement, c->seed);
    if ((kind == PLACE_DEVICE && !move_to_image(placement)) ||
        (kind == PLACE_DEVICE_EXACT && !move_to_exact_buffers(placement)))
        return false;
    give_slots(placement, c);
    fill_slots(placement, c);
    if (kind == PLACE_DEVICE)
        copy_on_device(placement, image_on(device), placement->image.start, placement->image_bytes);
    return true;
}

void placement_restore_inouts(const Placement *placement) {
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++) {
        if (slot->argument->role == LS_INOUT && slot->address == slot->host)
            memcpy(slot->host, slot->initial, slot->bytes);
        else if (slot->argument->role == LS_INOUT)
            copy_on_device(placement, slot->address, slot->initial, slot->bytes);
    }
}

const char *placement_fetch(Placement *placement) {
    const Device *device = placement->device;
    bool is_exact = placement->kind == PLACE_DEVICE_EXACT;
    if (bands_are_watched(placement))
        __asan_unpoison_memory_region(placement->image.start, placement->image_bytes);
    if (placement->kind == PLACE_DEVICE)
        copy_on_device(placement, placement->image.start, image_on(device), placement->image_bytes);
    for (int64_t i = 0; is_exact && i < placement->slot_count; i++)
        copy_on_device(placement, placement->slots[i].host, placement->slots[i].address,
                       placement->slots[i].bytes);
    const char *complaint = device && device->api ? device->api->wait(device->context) : NULL;
    if (is_exact)
        release_exact_buffers(placement);
    return complaint;
}

typedef struct CheckedCall {
    const Placement *placement;
    const Case *c;
    const ls_specialization *specialization;
    lockstep_error *error;
} CheckedCall;

static void call_checked(Run *run) {
    const CheckedCall *call = run->context;
    const Case *c = call->c;
    ls_value args[LS_MAX_ARGUMENTS];
    copy_views(c, run, args, c->before);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        *view_of(args, buffer) = (ls_array){call->placement->slots[i].address, buffer->declared};
    }
    *call->error = call->specialization->definition(&run->lent, args);
}

RunEnd placement_call_checked(const Placement *placement, const Case *c,
                              const ls_specialization *specialization, Run *run,
                              lockstep_error *error) {
    run->context = &(CheckedCall){placement, c, specialization, error};
    RunEnd end = run_block(run, call_checked);
    run->context = NULL;
    return end;
}

static void blame_slot(const Slot *slot, int64_t offset, const char *access, Fault *fault) {
    int64_t size = (int64_t)slot->element_size;
    int64_t index = offset < 0 ? -((size - 1 - offset) / size) : offset / size;
    int64_t length = (int64_t)slot->bytes / size;
    char row[24] = "";
    if (slot->row >= 0)
        snprintf(row, sizeof row, "[%" PRId64 "]", slot->row);
    bool is_inside = index >= 0 && index < length;
    fault_set(fault, is_inside ? FAULT_CHANGED_INPUT : FAULT_OUT_OF_BOUNDS, "%s %s%s[%" PRId64 "]",
              access, slot->argument->name, row, index);
    if (is_inside)
        fault_add(fault, ", but that is an input");
    else
        fault_add(fault, ", but its length is %" PRId64, length);
}

static const unsigned char *first_stray_byte(const unsigned char *band, size_t length,
                                             unsigned char expected) {
    if (length == 0 || (*band == expected && memcmp(band, band + 1, length - 1) == 0))
        return NULL;
    while (*band == expected)
        band++;
    return band;
}

bool placement_is_intact(const Placement *placement, Fault *fault) {
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++) {
        const unsigned char *stray =
            first_stray_byte(slot->host + slot->bytes, slot->band_after, slot->band_byte);
        if (!stray)
            stray = first_stray_byte(slot->host - slot->band_before, slot->band_before,
                                     slot->band_byte);
        if (stray) {
            blame_slot(slot, stray - slot->host, "wrote", fault);
            return false;
        }
        if (slot->argument->rank == 2 && slot->row < 0 &&
            memcmp(slot->host, slot->initial, slot->bytes) != 0) {
            fault_set(fault, FAULT_CHANGED_INPUT, "changed a pointer in the table %s",
                      slot->argument->name);
            return false;
        }
    }
    return true;
}

bool placement_blame(const Placement *placement, const void *address, const char *access,
                     Fault *fault) {
    for (int64_t i = 0; i < placement->slot_count; i++) {
        const Slot *slot = &placement->slots[i];
        if (is_in_image(placement, i))
            continue;
        uintptr_t start = (uintptr_t)slot->address - SPARSE_FENCE_BYTES;
        size_t reach = slot->bytes + 2 * SPARSE_FENCE_BYTES;
        if (!slot->is_sparse) {
            const Region *region = &placement->fenced[i][slot->argument->role == LS_IN];
            start = (uintptr_t)(region->view ? region->view : region->start) - REGION_FENCE_BYTES;
            reach = region->size + 2 * REGION_FENCE_BYTES;
        }
        if ((uintptr_t)address - start < reach) {
            blame_slot(slot, (int64_t)((uintptr_t)address - (uintptr_t)slot->address), access,
                       fault);
            return true;
        }
    }
    return false;
}

void placement_describe(const Placement *placement, const Case *c, Fault *fault) {
    const Buffer *output = case_aliased_output(c);
    if (output)
        fault_add(fault, "; `%s` and `%s` are one buffer", output->argument->name,
                  output->alias->argument->name);
    if (placement->kind == PLACE_PAGE_SKEWED && fault->kind == FAULT_OUTPUT)
        fault_add(fault,
                  "; its buffers had no more alignment than the spec's `alignment` promises");
}

void placement_free(Placement *placement) {
    region_release(&placement->bookkeeping);
    region_release(&placement->image);
    for (int i = 0; i < 2 * MOST_FENCED_SLOTS; i++)
        region_release(&placement->fenced[i / 2][i % 2]);
}
