#include "harness/placement.h"

#include <inttypes.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>

/* This file may be linked into a sanitized program without being compiled for it. */
#pragma weak __asan_poison_memory_region
#pragma weak __asan_unpoison_memory_region

enum {
    SMALL_BAND = 128,
    LARGE_BAND = 16384, /* a stray tile of a large buffer lands within it */
    SLOT_ALIGNMENT = 128
};

static bool is_fenced(const Placement *placement, int64_t index) {
    return (placement->layout == LAYOUT_PAGE_AFTER || placement->layout == LAYOUT_PAGE_BEFORE) &&
           index < MOST_FENCED_SLOTS;
}

/* ASan then sees reads of the bands too. */
static bool bands_are_watched(const Placement *placement) {
    return placement->layout == LAYOUT_BANDS && __asan_poison_memory_region;
}

static void list_slots(Placement *placement, const Case *c) {
    int argument_count = c->target->kernel->argument_count;
    size_t most = (size_t)c->buffer_count + (size_t)argument_count;
    region_reserve(&placement->bookkeeping, most * (sizeof(Slot) + 2 * sizeof(void *)));
    placement->slots = (Slot *)placement->bookkeeping.start;
    placement->contents = (unsigned char **)(placement->slots + most);
    unsigned char *pointers = (unsigned char *)(placement->contents + most);

    Slot *slot = placement->slots;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        *slot++ = (Slot){buffer->argument, buffer->row, buffer->element_size, buffer_bytes(buffer),
                         .initial = buffer->before};
    for (int i = 0; i < argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        placement->args[i] = c->before[i];
        if (argument->rank != 2)
            continue;
        size_t bytes = (size_t)c->before[i].array.length * sizeof(void *);
        *slot++ = (Slot){argument, -1, sizeof(void *), bytes, .initial = pointers};
        pointers += bytes;
    }
    placement->slot_count = slot - placement->slots;
}

static size_t span_in_image(const Slot *slot) {
    return slot->band_before + slot->bytes + slot->band_after;
}

static void fence_slot(Placement *placement, Slot *slot, Region *region) {
    region_reserve(region, slot->bytes + LARGE_BAND);
    bool at_end = placement->layout == LAYOUT_PAGE_AFTER;
    *(at_end ? &slot->band_after : &slot->band_before) = 0;
    slot->host = at_end ? region->start + region->size - slot->bytes : region->start;
}

/* Gives each slot its bands and its place on the host. */
static void arrange_slots(Placement *placement, uint64_t seed) {
    placement->image_bytes = 0;
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        uint64_t salt = (uint64_t)i << 8 | placement->layout;
        slot->band_byte = poison_byte(~seed, salt);
        slot->band_before = slot->band_after = slot->bytes > LARGE_BAND ? LARGE_BAND : SMALL_BAND;
        if (is_fenced(placement, i)) {
            fence_slot(placement, slot, &placement->fenced[i]);
            continue;
        }
        /* A caller's array may be a slice, aligned only to its elements. */
        if (seed >> 63)
            slot->band_before += slot->band_byte % 8 * slot->element_size;
        slot->band_after += (0 - span_in_image(slot)) % SLOT_ALIGNMENT;
        placement->image_bytes += span_in_image(slot);
    }
    region_reserve(&placement->image, placement->image_bytes);
    unsigned char *next = placement->image.start;
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        if (!is_fenced(placement, i)) {
            slot->host = next + slot->band_before;
            next += span_in_image(slot);
        }
        placement->contents[i] = slot->host;
    }
}

static void release_exact_buffers(Placement *placement) {
    for (int64_t i = 0; i < placement->slot_count && placement->slots[i].address; i++) {
        placement->device->release(placement->context, placement->slots[i].address);
        placement->slots[i].address = NULL;
    }
}

void placement_leave_device(Placement *placement) {
    if (placement->device_image)
        placement->device->release(placement->context, placement->device_image);
    placement->device_image = NULL;
    placement->device_capacity = 0;
}

static bool address_slots(Placement *placement) {
    const ls_device *device = placement->device;
    if (placement->layout == LAYOUT_DEVICE &&
        placement->device_capacity <= placement->image_bytes) {
        placement_leave_device(placement);
        size_t capacity = (placement->image_bytes / REGION_FENCE_BYTES + 1) * REGION_FENCE_BYTES;
        placement->device_image = device->allocate(placement->context, capacity);
        if (!placement->device_image)
            return false;
        placement->device_capacity = capacity;
    }
    for (int64_t i = 0; i < placement->slot_count; i++) {
        Slot *slot = &placement->slots[i];
        if (placement->layout == LAYOUT_DEVICE)
            slot->address = placement->device_image + (slot->host - placement->image.start);
        else if (placement->layout == LAYOUT_DEVICE_EXACT) /* there is no empty allocation */
            slot->address = device->allocate(placement->context, slot->bytes ? slot->bytes : 1);
        else
            slot->address = slot->host;
        if (!slot->address) {
            release_exact_buffers(placement);
            return false;
        }
    }
    return true;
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
                slot->address;
        }
        memset(slot->host - slot->band_before, slot->band_byte, slot->band_before);
        memcpy(slot->host, slot->initial, slot->bytes);
        memset(slot->host + slot->bytes, slot->band_byte, slot->band_after);
        if (bands_are_watched(placement)) {
            __asan_poison_memory_region(slot->host - slot->band_before, slot->band_before);
            __asan_poison_memory_region(slot->host + slot->bytes, slot->band_after);
        }
        if (placement->layout == LAYOUT_DEVICE_EXACT && slot->bytes > 0)
            placement->device->copy(placement->context, slot->address, slot->host, slot->bytes);
    }
}

static void release_large_regions(Placement *placement) {
    if (placement->image.size > REGION_KEPT_BYTES)
        region_release(&placement->image);
    for (int i = 0; i < MOST_FENCED_SLOTS && placement->fenced[i].start; i++)
        if (placement->fenced[i].size > REGION_KEPT_BYTES)
            region_release(&placement->fenced[i]);
}

bool placement_fill(Placement *placement, const Case *c, Layout layout, const ls_device *device,
                    void *context) {
    release_large_regions(placement);
    placement->layout = layout;
    if (layout == LAYOUT_DEVICE || layout == LAYOUT_DEVICE_EXACT) {
        placement->device = device;
        placement->context = context;
    }
    list_slots(placement, c);
    arrange_slots(placement, c->seed);
    if (!address_slots(placement))
        return false;
    fill_slots(placement, c);
    if (layout == LAYOUT_DEVICE)
        device->copy(context, placement->device_image, placement->image.start,
                     placement->image_bytes);
    return true;
}

const char *placement_fetch(Placement *placement) {
    const ls_device *device = placement->device;
    if (bands_are_watched(placement))
        __asan_unpoison_memory_region(placement->image.start, placement->image_bytes);
    if (placement->layout == LAYOUT_DEVICE) {
        device->copy(placement->context, placement->image.start, placement->device_image,
                     placement->image_bytes);
        const char *complaint = device->wait(placement->context);
        if (!complaint && placement->device_capacity > REGION_KEPT_BYTES)
            placement_leave_device(placement);
        return complaint;
    }
    if (placement->layout != LAYOUT_DEVICE_EXACT)
        return NULL;
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++)
        if (slot->bytes > 0)
            device->copy(placement->context, slot->host, slot->address, slot->bytes);
    const char *complaint = device->wait(placement->context);
    release_exact_buffers(placement);
    return complaint;
}

static void blame_slot(const Slot *slot, const unsigned char *address, const char *access,
                       Party party, Fault *fault) {
    int64_t size = (int64_t)slot->element_size;
    int64_t offset = (int64_t)((uintptr_t)address - (uintptr_t)slot->host);
    int64_t index = offset < 0 ? -((size - 1 - offset) / size) : offset / size;
    char row[24] = "";
    if (slot->row >= 0)
        snprintf(row, sizeof row, "[%" PRId64 "]", slot->row);
    fault_set(fault, party, FAULT_OUT_OF_BOUNDS, "%s %s%s[%" PRId64 "], but its length is %" PRId64,
              access, slot->argument->name, row, index, (int64_t)slot->bytes / size);
}

static const unsigned char *first_stray_byte(const unsigned char *band, size_t length,
                                             unsigned char expected) {
    if (length == 0 || (*band == expected && memcmp(band, band + 1, length - 1) == 0))
        return NULL;
    while (*band == expected)
        band++;
    return band;
}

bool placement_is_intact(const Placement *placement, Party party, Fault *fault) {
    for (Slot *slot = placement->slots; slot < placement->slots + placement->slot_count; slot++) {
        const unsigned char *stray =
            first_stray_byte(slot->host + slot->bytes, slot->band_after, slot->band_byte);
        if (!stray)
            stray = first_stray_byte(slot->host - slot->band_before, slot->band_before,
                                     slot->band_byte);
        if (stray) {
            blame_slot(slot, stray, "wrote", party, fault);
            return false;
        }
        if (slot->argument->rank == 2 && slot->row < 0 &&
            memcmp(slot->host, slot->initial, slot->bytes) != 0) {
            fault_set(fault, party, FAULT_CHANGED_INPUT, "changed a pointer in the table %s",
                      slot->argument->name);
            return false;
        }
    }
    return true;
}

bool placement_blame(const Placement *placement, const void *address, const char *access,
                     Party party, Fault *fault) {
    for (int64_t i = 0; i < placement->slot_count && is_fenced(placement, i); i++) {
        const Region *region = &placement->fenced[i];
        uintptr_t offset = (uintptr_t)address - ((uintptr_t)region->start - REGION_FENCE_BYTES);
        if (offset < region->size + 2 * REGION_FENCE_BYTES) {
            blame_slot(&placement->slots[i], address, access, party, fault);
            return true;
        }
    }
    return false;
}

void placement_free(Placement *placement) {
    placement_leave_device(placement);
    region_release(&placement->bookkeeping);
    region_release(&placement->image);
    for (int i = 0; i < MOST_FENCED_SLOTS; i++)
        region_release(&placement->fenced[i]);
}
