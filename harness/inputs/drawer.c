/* Unpacks the parameters of each draw, in the order that lockstep/draws.h gives them. */
#include "harness/inputs/drawer.h"

#include "harness/inputs/elements.h"
#include "harness/inputs/lists.h"
#include "harness/inputs/ordered.h"
#include "harness/inputs/patterns.h"
#include "harness/inputs/scalars.h"
#include "harness/inputs/spots.h"

_Static_assert(LS_CLASS_COUNT <= 64, "each class has one bit");

void ls_drawer_start(ls_drawer *drawer, const ls_tape *tape, int64_t size_cap) {
    int64_t size = ls_tape_size(tape);
    size = size_cap > 0 ? ls_min(size, size_cap) : size;
    *drawer = (ls_drawer){.drawn = {.size = size, .used = sizeof(ls_header)},
                          .tape = tape,
                          .header = ls_tape_header(tape),
                          .trailer = ls_tape_trailer(tape),
                          .size_cap = size_cap,
                          .ceiling = {.most = INT64_MAX, .largest = size}};
    int64_t extent = (int64_t)ls_read_number(drawer->trailer.extent, sizeof drawer->trailer.extent);
    drawer->extent = size_cap > 0 && extent > size_cap ? 0 : extent;
}

static ls_array draw_offsets(ls_drawer *drawer, ls_type type, const ls_value *p) {
    ls_list_request request = {.type = type,
                               .lists = p[0].i,
                               .shortest = p[1].i,
                               .longest = p[2].i,
                               .from_zero = p[3].i != 0,
                               .within = p[4].i,
                               .far = p[5].i != 0,
                               .vast = p[6].i != 0};
    return ls_draw_offsets(drawer, &request);
}

static void draw_ranges(ls_drawer *drawer, ls_type type, const ls_value *p, ls_value *results) {
    ls_list_request request = {.type = type,
                               .lists = p[0].i,
                               .shortest = p[1].i,
                               .longest = p[2].i,
                               .within = -1,
                               .faulty = p[3].i != 0,
                               .far = p[4].i != 0,
                               .vast = p[5].i != 0};
    ls_ranges ranges = ls_draw_ranges(drawer, &request);
    results[0].array = ranges.starts;
    results[1].array = ranges.stops;
    results[2].i = ranges.content;
}

static ls_array draw_spots(ls_drawer *drawer, int64_t count) {
    ls_spot_bytes bytes;
    ls_read_slot(drawer, &bytes, sizeof bytes);
    ls_spots spots = ls_place_faults(drawer, bytes, count);
    ls_array array = ls_new_array(drawer, LS_INT64, spots.count);
    for (int i = 0; i < spots.count; i++) {
        ((int64_t *)array.data)[i] = spots.at[i];
    }
    return array;
}

static ls_array draw_ordered(ls_drawer *drawer, ls_type type, const ls_value *p, ls_order order) {
    ls_pair shuffle;
    ls_read_slot(drawer, &shuffle, sizeof shuffle);
    ls_domain domain = p[1].i < 0 ? ls_any_values(type) : ls_integers(type, 0, p[1].i - 1);
    ls_array content = ls_draw_content(drawer, domain, p[0].array, 1);
    ls_order_lists(drawer->run, &(ls_ordering){type, p[1].i, order, ls_pair_bits(shuffle)},
                   p[0].array, content);
    return content;
}

/* The bits past `count` are all clear or all set. */
static ls_array draw_bitmap(ls_drawer *drawer, ls_type type, int64_t count) {
    int64_t width = 8 * (int64_t)type_size(type);
    ls_array words = ls_new_array(drawer, type, count / width + (count % width != 0));
    bool padding = ls_draw_bool(drawer);
    const bool *mask = ls_draw_array(drawer, ls_mask(LS_BOOL), count, false).data;
    for (int64_t bit = 0; bit < words.length * width; bit++) {
        ((uint8_t *)words.data)[bit / 8] |= (bit < count ? mask[bit] : padding) << bit % 8;
    }
    return words;
}

void ls_drawer_draw(ls_drawer *drawer, ls_run *run, ls_draw which, ls_type type,
                    const ls_value *parameters, ls_value *results) {
    const ls_value *p = parameters;
    drawer->run = run;
    drawer->draws++;
    switch (which) {
    case LS_DRAW_BOOL:
        results->i = ls_draw_bool(drawer);
        break;
    case LS_DRAW_INT:
        results->i = ls_draw_int(drawer, p[0].i, p[1].i);
        break;
    case LS_DRAW_LENGTH:
        results->i = ls_draw_length(drawer, p[0].i);
        break;
    case LS_DRAW_BOUND:
        results->i = ls_draw_bound(drawer, type);
        break;
    case LS_DRAW_GRID:
        ls_draw_grid(drawer, &results[0].i, &results[1].i);
        break;
    case LS_DRAW_POSITION:
        results->i = ls_draw_position(drawer, p[0].i, p[1].i != 0, p[2].i != 0);
        break;
    case LS_DRAW_VALUE:
        *results = ls_draw_value(drawer, ls_any_values(type));
        break;
    case LS_DRAW_VALUES:
        results->array = ls_draw_array(drawer, ls_any_values(type), p[0].i, false);
        break;
    case LS_DRAW_INTS:
        results->array = ls_draw_array(drawer, ls_integers(type, p[1].i, p[2].i), p[0].i, false);
        break;
    case LS_DRAW_MASK:
        results->array = ls_draw_array(drawer, ls_mask(type), p[0].i, false);
        break;
    case LS_DRAW_CONTENT:
        results->array = ls_draw_content(drawer, ls_any_values(type), p[0].array, p[1].i);
        break;
    case LS_DRAW_OFFSETS:
        results->array = draw_offsets(drawer, type, p);
        break;
    case LS_DRAW_RANGES:
        draw_ranges(drawer, type, p, results);
        break;
    case LS_DRAW_INDEX: {
        ls_domain domain = ls_subscripts(type, p[1].i, NULL, p[2].i != 0, p[3].i != 0);
        results->array = ls_draw_array(drawer, domain, p[0].i, p[4].i != 0);
        break;
    }
    case LS_DRAW_INDEX_EACH: {
        ls_domain domain = ls_subscripts(type, 0, p[0].array.data, false, p[1].i != 0);
        results->array = ls_draw_array(drawer, domain, p[0].array.length, p[2].i != 0);
        break;
    }
    case LS_DRAW_PERMUTATION:
        results->array = ls_draw_permutation(drawer, type, p[0].i);
        break;
    case LS_DRAW_SPOTS:
        results->array = draw_spots(drawer, p[0].i);
        break;
    case LS_DRAW_FLOAT:
        *results = ls_draw_value(drawer, ls_floats_between(type, p[0].f64, p[1].f64));
        break;
    case LS_DRAW_FLOATS:
        results->array =
            ls_draw_array(drawer, ls_floats_between(type, p[1].f64, p[2].f64), p[0].i, false);
        break;
    case LS_DRAW_SORTED:
        results->array = draw_ordered(drawer, type, p, p[2].i ? LS_INCREASING : LS_NON_DECREASING);
        break;
    case LS_DRAW_DISTINCT:
        results->array = draw_ordered(drawer, type, p, LS_DISTINCT);
        break;
    case LS_DRAW_BITMAP:
        results->array = draw_bitmap(drawer, type, ls_max(p[0].i, 0));
        break;
    case LS_DRAW_COUNT:
        break;
    }
}
