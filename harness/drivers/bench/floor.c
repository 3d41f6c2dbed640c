#include "harness/drivers/bench/floor.h"

#include <dlfcn.h>

#include "lockstep/tiles.h"
#include "lockstep/touches.h"

static int64_t declared_bytes(const Case *c) {
    static const int passes[] = {[LS_IN] = 1, [LS_OUT] = 1, [LS_INOUT] = 2, [LS_SCRATCH] = 0};
    int64_t bytes = 0;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        bytes += passes[buffer->argument->role] * (int64_t)buffer_bytes(buffer);
    return bytes;
}

/* Bands lie between the buffers, so a byte of a map is never shared by two. */
static void add_marked(Traffic *traffic, const ls_touches *touches, const uint8_t *map,
                       const Slot *slot) {
    size_t from = (size_t)(slot->address - (const unsigned char *)touches->start);
    size_t end = (from + slot->bytes + 7) / 8;
    for (size_t sector = from / 8; sector < end; sector += LS_SECTOR / 8) {
        int bytes = 0;
        for (size_t at = sector; at < sector + LS_SECTOR / 8 && at < end; at++)
            bytes += map[at] == UINT8_MAX ? 8 : __builtin_popcount(map[at]);
        traffic->bytes += bytes;
        traffic->sector_bytes += bytes > 0 ? LS_SECTOR : 0;
    }
}

Traffic count_traffic(Trial *trial) {
    const Case *c = &trial->current;
    const char *why = NULL;
    void *library = suite_library(c->target->suite, LIBRARY_TOUCHES, &why);
    ls_touches *touches = library ? dlsym(library, LS_TOUCHES_SYMBOL) : NULL;
    const ls_specialization *marking = touches ? find_specialization(library, c->target) : NULL;
    if (!marking)
        return (Traffic){declared_bytes(c), declared_bytes(c), true};

    Placement *placement = &trial->placement;
    trial_announce(trial, THE_SPEC, 0);
    placement_fill(placement, c, PLACE_BANDS, NULL);
    Region maps = {0};
    size_t map_bytes = placement->image_bytes / 8 + 1;
    region_reserve(&maps, 2 * map_bytes);
    *touches = (ls_touches){placement->image.start, placement->image_bytes, maps.start,
                            maps.start + map_bytes};
    Run run = {0};
    lockstep_error error;
    run_start(&run, c->run.budget);
    placement_call_checked(placement, c, marking, &run, &error);
    run_free(&run);
    placement_fetch(placement);

    Traffic traffic = {0};
    for (const Slot *slot = placement->slots; slot < placement->slots + c->buffer_count; slot++) {
        if (slot->argument->role != LS_SCRATCH) {
            add_marked(&traffic, touches, touches->read, slot);
            add_marked(&traffic, touches, touches->written, slot);
        }
    }
    region_release(&maps);
    return traffic;
}
