/* Unpacks the parameters of each draw, in the order that lockstep/draws.h gives them. */
#include "harness/inputs/drawer.h"

#include "harness/inputs/lists.h"
#include "harness/inputs/patterns.h"
#include "harness/inputs/scalars.h"
#include "harness/inputs/spots.h"

_Static_assert(LS_CLASS_COUNT <= 64, "each class has one bit");

void ls_drawer_start(ls_drawer *drawer, const ls_tape *tape, int64_t size_cap) {
    int64_t size = ls_tape_size(tape);
    *drawer = (ls_drawer){
        .drawn = {.size = size_cap > 0 ? ls_min(size, size_cap) : size, .used = sizeof(ls_recipe)},
        .tape = tape,
        .recipe = ls_tape_recipe(tape)};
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

void ls_drawer_draw(ls_drawer *drawer, ls_run *run, ls_draw which, ls_type type,
                    const ls_value *parameters, ls_value *results) {
    const ls_value *p = parameters;
    drawer->run = run;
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
        *results = ls_draw_value(drawer, type);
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
        ls_source source = ls_subscripts(type, p[1].i, NULL, p[2].i != 0, p[3].i != 0);
        results->array = ls_draw_array(drawer, source, p[0].i, p[4].i != 0);
        break;
    }
    case LS_DRAW_INDEX_EACH: {
        ls_source source = ls_subscripts(type, 0, p[0].array.data, false, p[1].i != 0);
        results->array = ls_draw_array(drawer, source, p[0].array.length, p[2].i != 0);
        break;
    }
    case LS_DRAW_PERMUTATION:
        results->array = ls_draw_permutation(drawer, type, p[0].i);
        break;
    case LS_DRAW_SPOTS:
        results->array = draw_spots(drawer, p[0].i);
        break;
    case LS_DRAW_COUNT:
        break;
    }
}
