#include "harness/inputs/spots.h"

#include "harness/inputs/boundaries.h"

static void add_spot(ls_spots *spots, int64_t position, int64_t begin, int64_t end) {
    position = ls_clamp(position, begin, end - 1);
    for (int i = 0; i < spots->count; i++) {
        if (spots->at[i] == position) {
            return;
        }
    }
    int i = spots->count++;
    for (; i > 0 && spots->at[i - 1] > position; i--) {
        spots->at[i] = spots->at[i - 1];
    }
    spots->at[i] = position;
}

static int64_t anywhere(ls_pair where, int64_t length) {
    return ls_below(length <= 256 ? where.detail : ls_scatter(ls_pair_bits(where)), length);
}

/* The first position of a tile. Kernels count their tiles from the start of the list, or from the
 * start of the array. */
static int64_t tile_edge(uint64_t bits, int64_t begin, int64_t end) {
    int64_t tile = ls_boundary_up_to(end - begin - 1, bits & 0xff);
    int64_t origin = (bits & 0x100) ? begin - begin % tile : begin;
    int64_t edges = ls_max((end - 1 - origin) / tile, 1);
    switch ((bits >> 9) % 3) {
    case 0:
        return origin + tile;
    case 1:
        return origin + edges * tile;
    default:
        return origin + (1 + ls_below(bits >> 16, edges)) * tile;
    }
}

ls_spots ls_place_spots(ls_spot kind, ls_pair where, int64_t begin, int64_t end) {
    ls_spots spots = {0};
    int64_t length = end - begin;
    if (length <= 0) {
        return spots;
    }
    uint64_t bits = ls_scatter(ls_pair_bits(where));
    switch (kind) {
    case LS_SPOT_LAST:
        add_spot(&spots, end - 1, begin, end);
        break;
    case LS_SPOT_ANYWHERE:
        add_spot(&spots, begin + anywhere(where, length), begin, end);
        break;
    case LS_SPOT_EARLY:
        add_spot(&spots, begin + 1 + where.detail % 3, begin, end);
        break;
    case LS_SPOT_AT_EDGE:
    case LS_SPOT_BEFORE_EDGE:
        add_spot(&spots, tile_edge(bits, begin, end) - (kind == LS_SPOT_BEFORE_EDGE), begin, end);
        break;
    case LS_SPOT_ADJACENT: {
        int64_t first = where.kind % 4 == 3 ? tile_edge(bits, begin, end) - 1
                                            : begin + anywhere(where, length - 1);
        for (int i = 0; i < 2 + where.kind / 128; i++) {
            add_spot(&spots, first + i, begin, end);
        }
        break;
    }
    case LS_SPOT_FAR_APART:
        add_spot(&spots, begin + ls_below(where.detail, ls_min(length / 2, 16)), begin, end);
        add_spot(&spots, end - 1, begin, end);
        for (int i = 0; i < where.kind % 4; i++) {
            add_spot(&spots, begin + ls_below(ls_noise(bits, i), length), begin, end);
        }
        break;
    case LS_SPOT_EDGES:
        for (int i = 0; i < LS_MOST_SPOTS; i++) {
            add_spot(&spots, tile_edge(ls_noise(bits, i), begin, end), begin, end);
        }
        break;
    default:
        add_spot(&spots, begin, begin, end);
    }
    return spots;
}

ls_spots ls_place_faults(ls_drawer *drawer, ls_spot_bytes bytes, int64_t count) {
    const ls_header *header = &drawer->header;
    int bit = drawer->fault_draws;
    drawer->fault_draws = (bit + 1) % 4;
    bool spared = ((header->spared & (header->spared >> 4)) >> bit) & 1;
    int own_choice = header->faults >= LS_FAULTS_ANYWHERE ? bytes.kind % LS_SPOT_COUNT : -1;
    int kind = ls_theme_or(header->faults, LS_SPOT_COUNT, own_choice);
    if (kind < 0 || spared) {
        return (ls_spots){0};
    }
    ls_spots spots = ls_place_spots((ls_spot)kind, bytes.where, 0, count);
    bool earlier = (drawer->drawn.classes >> LS_CLASS_ONE_FAULT) & 1;
    ls_note_class(drawer, LS_CLASS_ONE_FAULT, spots.count > 0);
    ls_note_class(drawer, LS_CLASS_SEVERAL_FAULTS, spots.count + earlier > 1);
    return spots;
}
