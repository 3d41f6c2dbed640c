#include "harness/drivers/bench/draws.h"

#include <math.h>

#include "harness/inputs/domains.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/lists.h"
#include "harness/inputs/ordered.h"
#include "harness/inputs/random.h"
#include "specs/lang/types.h"

enum {
    SMALL_SIZE = 3,
    /* Subscripts into so few things are tags or bins, which come in any order. */
    FEW_TARGETS = 256
};

static uint64_t noise(BenchDrawer *drawer) {
    return ls_noise(1, drawer->noise_drawn++);
}

/* Above 0 and at most 1. */
static double fraction(BenchDrawer *drawer) {
    return (double)((noise(drawer) >> 11) + 1) * 0x1p-53;
}

static int64_t poisson(BenchDrawer *drawer, double mean, int64_t cap) {
    double left = fraction(drawer);
    double chance = exp(-mean);
    int64_t count = 0;
    while (left > chance && count < cap) {
        left -= chance;
        chance *= mean / (double)++count;
    }
    return count;
}

static int64_t next_length(BenchDrawer *drawer) {
    /* A rehearsal may be shorter than one list. */
    BenchShape shape = {drawer->shape.kind, ls_min(drawer->shape.length, drawer->elements)};
    switch (shape.kind) {
    case SHAPE_POISSON10:
        return poisson(drawer, 10, 40);
    case SHAPE_TINY:
        return (int64_t)(noise(drawer) % 4);
    case SHAPE_THOUSAND:
        return 1000;
    case SHAPE_POWERLAW:
        return (int64_t)fmin(pow(fraction(drawer), -1 / 1.1), 1e7);
    case SHAPE_FIXED:
    case SHAPE_SPREAD:
        return shape.length - shape_reach(shape) +
               ls_below(noise(drawer), 2 * shape_reach(shape) + 1);
    default:
        return drawer->elements;
    }
}

static int64_t typical_length(const BenchDrawer *drawer) {
    static const int64_t lengths[SHAPE_FIXED] = {10, 2, 1000, 9, INT64_MAX};
    BenchShape shape = drawer->shape;
    return ls_min(shape.kind < SHAPE_FIXED ? lengths[shape.kind] : shape.length, drawer->elements);
}

static int64_t next_size(BenchDrawer *drawer) {
    if (drawer->sizes_drawn++ > 0)
        return drawer->habit.later_sizes_are_small ? SMALL_SIZE : drawer->elements;
    return drawer->elements / (drawer->habit.first_size_counts_lists ? typical_length(drawer) : 1);
}

static void note_lists(BenchDrawer *drawer, int64_t lists) {
    if (!drawer->shaped)
        drawer->lists = lists;
    drawer->shaped = true;
}

static ls_array new_array(ls_run *run, ls_type type, int64_t length) {
    return (ls_array){run->allocate(run, length, type_size(type)), ls_max(length, 0)};
}

static void put_integer(ls_array array, ls_type type, int64_t index, int64_t value) {
    ls_put_element(array, type, index, ls_integer_element(type, value));
}

/* Lays lists end to end from 0, writing their offsets if there is an array. Returns how many. */
static int64_t lay_lists(BenchDrawer *drawer, const ls_list_request *request, int64_t elements,
                         ls_array offsets) {
    bool counted = request->lists >= 0;
    int64_t room =
        ls_min(request->within >= 0 ? request->within : INT64_MAX, ls_farthest(request->type));
    int64_t longest = request->longest >= 0 ? request->longest : INT64_MAX;
    if (!counted)
        room = ls_min(room, request->within >= 0 ? request->within : elements);
    /* A count that is far more than the shape's own gets about one element for each list. */
    bool crowded = request->lists / 2 > drawer->elements / typical_length(drawer) ||
                   (drawer->shape.kind == SHAPE_GIANT && request->lists > 1);
    int64_t reach = shape_reach(drawer->shape);
    if (!drawer->shaped)
        drawer->missed_shape = crowded || drawer->shape.length + reach > longest ||
                               drawer->shape.length < request->shortest ||
                               typical_length(drawer) > room ||
                               (counted && request->lists > 2 * (room / typical_length(drawer)));
    int64_t lists = 0;
    for (int64_t end = 0; counted ? lists < request->lists : end < room && lists < 2 * room;) {
        int64_t length = crowded ? (int64_t)(noise(drawer) % 3) : next_length(drawer);
        if (drawer->shape.kind == SHAPE_FIXED && !counted && lists > 0 && length > room - end)
            break;
        length = ls_min(ls_clamp(length, request->shortest, longest), room - end);
        if (length < request->shortest && !counted)
            break;
        end += length;
        lists++;
        if (offsets.data)
            put_integer(offsets, request->type, lists, end);
    }
    return lists;
}

static ls_array draw_offsets(BenchDrawer *drawer, ls_run *run, const ls_list_request *request) {
    int64_t elements = request->lists < 0 && request->within < 0 ? next_size(drawer) : 0;
    BenchDrawer counting = *drawer;
    int64_t lists = request->lists >= 0 ? request->lists
                                        : lay_lists(&counting, request, elements, (ls_array){0});
    ls_array offsets = new_array(run, request->type, lists + 1);
    lay_lists(drawer, request, elements, offsets);
    note_lists(drawer, lists);
    return offsets;
}

static void draw_ranges(BenchDrawer *drawer, ls_run *run, const ls_list_request *request,
                        ls_value *results) {
    ls_array offsets = draw_offsets(drawer, run, request);
    int64_t lists = offsets.length - 1;
    size_t size = type_size(request->type);
    results[0].array = (ls_array){offsets.data, lists};
    results[1].array = new_array(run, request->type, lists);
    memcpy(results[1].array.data, (char *)offsets.data + size, (size_t)lists * size);
    results[2] = element_load(request->type, offsets.data, lists);
}

static uint64_t any_element(BenchDrawer *drawer, ls_type type) {
    if (type_is_float(type))
        return ls_float_element(type, 2 * fraction(drawer) - 1);
    return type == LS_BOOL ? noise(drawer) % 2 : noise(drawer);
}

static ls_array draw_values(BenchDrawer *drawer, ls_run *run, ls_type type, int64_t count) {
    ls_array array = new_array(run, type, count);
    for (int64_t i = 0; i < count; i++)
        ls_put_element(array, type, i, any_element(drawer, type));
    return array;
}

static ls_array draw_ints(BenchDrawer *drawer, ls_run *run, ls_type type, int64_t count,
                          int64_t low, int64_t high) {
    low = ls_max(low, ls_element_lowest(type));
    high = ls_clamp(high, low, ls_element_highest(type));
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1;
    ls_array array = new_array(run, type, count);
    for (int64_t i = 0; i < count; i++) {
        uint64_t above = choices ? noise(drawer) % choices : noise(drawer);
        put_integer(array, type, i, (int64_t)((uint64_t)low + above));
    }
    return array;
}

static int64_t most_targets(ls_type type, int64_t below) {
    return ls_min(below - 1, ls_element_highest(type)) + 1;
}

static ls_array draw_index(BenchDrawer *drawer, ls_run *run, ls_type type, int64_t count,
                           int64_t below, bool missing) {
    below = most_targets(type, ls_max(below, 0));
    missing = missing && ls_element_lowest(type) < 0;
    drawer->indexed |= below > FEW_TARGETS;
    bool is_random = below <= FEW_TARGETS || drawer->scatters;
    double step = (double)below / (double)ls_max(count, 1);
    ls_array array = new_array(run, type, count);
    for (int64_t i = 0; i < count; i++) {
        uint64_t bits = noise(drawer);
        int64_t target =
            is_random ? ls_below(bits >> 1, below) : ls_min((int64_t)((double)i * step), below - 1);
        put_integer(array, type, i, missing && (bits % 2 || below == 0) ? -1 : target);
    }
    return array;
}

static ls_array draw_index_each(BenchDrawer *drawer, ls_run *run, ls_type type, ls_array bounds) {
    ls_array array = new_array(run, type, bounds.length);
    for (int64_t i = 0; i < bounds.length; i++) {
        int64_t below = most_targets(type, ls_max(((const int64_t *)bounds.data)[i], 0));
        put_integer(array, type, i, ls_below(noise(drawer), below));
    }
    return array;
}

static ls_array draw_permutation(BenchDrawer *drawer, ls_run *run, ls_type type, int64_t count) {
    ls_array array = new_array(run, type, count);
    drawer->indexed |= count > FEW_TARGETS;
    for (int64_t i = 0; i < count; i++) {
        int64_t other = drawer->scatters ? ls_below(noise(drawer), i + 1) : i;
        put_integer(array, type, i, element_load(type, array.data, other).i);
        put_integer(array, type, other, count - 1 - i);
    }
    return array;
}

static int64_t draw_int(const BenchDrawer *drawer, int64_t low, int64_t high) {
    int64_t simplest = ls_clamp(0, low, ls_max(low, high));
    uint64_t room = high > simplest ? (uint64_t)high - (uint64_t)simplest : 0;
    uint64_t steps = (uint64_t)drawer->habit.steps_from_simplest;
    return simplest + (int64_t)(steps < room ? steps : room);
}

static void draw_grid(BenchDrawer *drawer, ls_value *results) {
    int64_t size = next_size(drawer);
    results[1].i = ls_min(typical_length(drawer), size);
    results[0].i = size / results[1].i;
    note_lists(drawer, results[0].i);
}

static int64_t last_offset(ls_array offsets) {
    return offsets.length ? ((const int64_t *)offsets.data)[offsets.length - 1] : 0;
}

static ls_array draw_floats(BenchDrawer *drawer, ls_run *run, ls_domain range, int64_t count) {
    ls_array array = new_array(run, range.type, count);
    for (int64_t i = 0; i < count; i++)
        ls_put_element(array, range.type, i, ls_float_along(&range, fraction(drawer)));
    return array;
}

static ls_array draw_ordered(BenchDrawer *drawer, ls_run *run, ls_type type, const ls_value *p,
                             ls_order order) {
    int64_t count = last_offset(p[0].array);
    ls_array content = p[1].i < 0 ? draw_values(drawer, run, type, count)
                                  : draw_ints(drawer, run, type, count, 0, p[1].i - 1);
    ls_order_lists(run, &(ls_ordering){type, p[1].i, order, 1}, p[0].array, content);
    return content;
}

void bench_draw(BenchDrawer *drawer, ls_run *run, ls_draw which, ls_type type,
                const ls_value *parameters, ls_value *results) {
    const ls_value *p = parameters;
    switch (which) {
    case LS_DRAW_BOOL:
        results->i = 0;
        break;
    case LS_DRAW_INT:
        results->i = draw_int(drawer, p[0].i, p[1].i);
        break;
    case LS_DRAW_LENGTH:
        results->i = ls_min(next_size(drawer), p[0].i >= 0 ? p[0].i : INT64_MAX);
        break;
    case LS_DRAW_BOUND:
        results->i = ls_min(drawer->elements, ls_farthest(type));
        break;
    case LS_DRAW_GRID:
        draw_grid(drawer, results);
        break;
    case LS_DRAW_POSITION:
        results->i = ls_max(p[0].i, 0) / 2;
        break;
    case LS_DRAW_VALUE:
        *results = value_from_number(type, 1);
        break;
    case LS_DRAW_VALUES:
        results->array = draw_values(drawer, run, type, p[0].i);
        break;
    case LS_DRAW_INTS:
        results->array = draw_ints(drawer, run, type, p[0].i, p[1].i, p[2].i);
        break;
    case LS_DRAW_MASK:
        results->array = draw_ints(drawer, run, type, p[0].i, 0, 1);
        break;
    case LS_DRAW_CONTENT:
        results->array = draw_values(drawer, run, type, last_offset(p[0].array) * p[1].i);
        break;
    case LS_DRAW_OFFSETS:
        results->array = draw_offsets(
            drawer, run, &(ls_list_request){type, p[0].i, p[1].i, p[2].i, .within = p[4].i});
        break;
    case LS_DRAW_RANGES:
        draw_ranges(drawer, run, &(ls_list_request){type, p[0].i, p[1].i, p[2].i, .within = -1},
                    results);
        break;
    case LS_DRAW_INDEX:
        results->array = draw_index(drawer, run, type, p[0].i, p[1].i, p[2].i != 0);
        break;
    case LS_DRAW_INDEX_EACH:
        results->array = draw_index_each(drawer, run, type, p[0].array);
        break;
    case LS_DRAW_PERMUTATION:
        results->array = draw_permutation(drawer, run, type, p[0].i);
        break;
    case LS_DRAW_SPOTS:
        results->array = new_array(run, LS_INT64, 0);
        break;
    case LS_DRAW_FLOAT:
        *results = element_load(
            type, draw_floats(drawer, run, ls_floats_between(type, p[0].f64, p[1].f64), 1).data, 0);
        break;
    case LS_DRAW_FLOATS:
        results->array =
            draw_floats(drawer, run, ls_floats_between(type, p[1].f64, p[2].f64), p[0].i);
        break;
    case LS_DRAW_SORTED:
        results->array =
            draw_ordered(drawer, run, type, p, p[2].i ? LS_INCREASING : LS_NON_DECREASING);
        break;
    case LS_DRAW_DISTINCT:
        results->array = draw_ordered(drawer, run, type, p, LS_DISTINCT);
        break;
    case LS_DRAW_BITMAP: {
        int64_t width = 8 * (int64_t)type_size(type);
        results->array = draw_values(drawer, run, type, (p[0].i + width - 1) / width);
        break;
    }
    case LS_DRAW_COUNT:
        break;
    }
}
