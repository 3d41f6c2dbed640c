/* Lays the lengths of a shape out as offsets or as ranges. */
#include "harness/inputs/lists.h"

#include "harness/inputs/boundaries.h"
#include "harness/inputs/elements.h"
#include "harness/inputs/shapes.h"
#include "harness/inputs/sparse.h"
#include "harness/inputs/spots.h"

#define MOST_VAST (INT64_C(1) << 40)

typedef enum arrangement {
    PACKED,
    LISTED, /* a pair gives each start */
    GAPS,
    BACKWARDS,
    SHUFFLED,
    OVERLAPPING,
    SAME_START,
    ARRANGEMENT_COUNT
} arrangement;

typedef struct list_bytes {
    uint8_t before; /* the unused content in front of the lists */
    uint8_t after;
    uint8_t far;
    uint8_t vast;
    uint8_t arrangement;
    uint8_t strays; /* how many empty ranges lie outside the content */
    uint8_t fault;
    ls_spot_bytes faults;
    ls_shape_bytes shape;
} list_bytes;

int64_t ls_farthest(ls_type type) {
    return ls_min(ls_element_highest(type), (INT64_C(1) << 62) - 1);
}

int64_t ls_far_mark(int64_t most, unsigned choice) {
    static const int powers[] = {31, 32, 62, 31, 32, 53, 16};
    return ls_min(INT64_C(1) << LS_ONE_OF(powers, choice), most);
}

static int64_t unused_length(const ls_drawer *drawer, uint8_t byte) {
    if (!drawer->trailer.rough && (byte < 4 || byte >= 160)) {
        return byte < 240
                   ? byte % 8
                   : ls_boundary_up_to(ls_min(drawer->drawn.size, 4096), byte) + byte % 3 - 1;
    }
    return 0;
}

static bool is_chosen(uint8_t byte) {
    return byte % 4 == 1;
}

static void lengthen(ls_lengths *lengths, const ls_list_request *request, int64_t list,
                     int64_t wanted, int64_t room) {
    int64_t longest = request->longest < 0 ? room : request->longest;
    int64_t more = ls_clamp(ls_min(wanted, longest) - lengths->of[list], 0, room - lengths->total);
    lengths->of[list] += more;
    lengths->total += more;
}

/* Makes up to three lists longer than 31 or 32 bits can count, or as long as there is room for. */
static void make_vast(ls_drawer *drawer, ls_lengths *lengths, const ls_list_request *request,
                      uint8_t byte, int64_t room) {
    if (!request->vast || !is_chosen(byte) || lengths->count == 0) {
        return;
    }
    for (int i = 0; i <= byte / 4 % 3; i++) {
        uint64_t noise = ls_noise(byte, i);
        int64_t wanted = ls_far_mark(MOST_VAST, noise & 0xff) + ls_below(noise >> 8, 4) - 1;
        wanted = ls_under_ceiling(drawer, ls_pinned_or(drawer, 0, MOST_VAST, wanted));
        lengthen(lengths, request, ls_below(noise >> 16, lengths->count), wanted, room);
    }
}

/* Where lists that span `span` positions begin, if they may end at `room`. */
static int64_t first_position(ls_drawer *drawer, const list_bytes *bytes,
                              const ls_list_request *request, int64_t span, int64_t room,
                              int64_t extent) {
    int64_t first = unused_length(drawer, bytes->before);
    if (extent > 0) {
        first = extent - span;
    } else if ((request->far || request->vast) && is_chosen(bytes->far)) {
        /* The lists straddle the mark, or lie just past it. */
        first += ls_far_mark(room, bytes->far / 4) - (bytes->far < 128 ? span / 2 : 0);
        first = ls_under_ceiling(drawer, ls_pinned_or(drawer, 0, room, first));
        ls_note_class(drawer, LS_CLASS_FAR_POSITIONS, true);
    }
    first = ls_clamp(first, 0, room - span);
    ls_note_class(drawer, LS_CLASS_OFFSET_ABOVE_ZERO, first > 0);
    return first;
}

static void note_shape(ls_drawer *drawer, const ls_lengths *lengths) {
    int64_t count = lengths->count;
    int64_t position = 0;
    int64_t longest = 0;
    int64_t empty_run = 0;
    bool equal = count > 1;
    bool long_run = false;
    bool across = false;
    bool at_edge[2] = {false, false}; /* the end of a list that holds something, or an empty one */
    for (int64_t i = 0; i < count; i++) {
        int64_t length = lengths->of[i];
        empty_run = (empty_run + 1) * (length == 0);
        long_run |= empty_run > LS_WARP;
        across |= position % LS_WARP + length > LS_WARP;
        position += length;
        at_edge[length == 0] |= ls_is_tile_edge(position);
        longest = ls_max(longest, length);
        equal = equal && length == lengths->of[0];
    }
    ls_note_class(drawer, LS_CLASS_EMPTY_RUN, long_run);
    ls_note_class(drawer, LS_CLASS_LIST_ACROSS_TILES, across);
    ls_note_class(drawer, LS_CLASS_LIST_ENDS_AT_TILE_EDGE, at_edge[0]);
    ls_note_class(drawer, LS_CLASS_EMPTY_AT_TILE_EDGE, at_edge[1]);
    ls_note_class(drawer, LS_CLASS_NO_LISTS, count == 0);
    ls_note_class(drawer, LS_CLASS_ONLY_EMPTY_LISTS, count > 0 && longest == 0);
    ls_note_class(drawer, LS_CLASS_EMPTY_FIRST, longest > 0 && lengths->of[0] == 0);
    ls_note_class(drawer, LS_CLASS_EMPTY_LAST, longest > 0 && empty_run > 0);
    ls_note_class(drawer, LS_CLASS_MORE_LISTS_THAN_ELEMENTS, longest > 0 && count / 8 > position);
    ls_note_class(drawer, LS_CLASS_GIANT_AMONG_TINY,
                  count > 1 && longest > LS_WARP && position - longest <= 3 * count);
    ls_note_class(drawer, LS_CLASS_EQUAL_LENGTHS, equal && longest > 0);
    ls_note_class(drawer, LS_CLASS_LENGTH_AT_BOUNDARY, ls_is_beside_boundary(longest));
    ls_note_class(drawer, LS_CLASS_COUNT_AT_BOUNDARY, ls_is_beside_boundary(count));
}

/* Where the lists of a sparse case are to end, or 0 if these are ordinary ones. */
static int64_t extent_of_lists(ls_drawer *drawer, const ls_list_request *request) {
    int64_t extent = request->within >= 0 ? request->within : ls_next_extent(drawer);
    extent = ls_min(extent, ls_sparse_limit(ls_farthest(request->type)));
    return ls_is_sparse_count(drawer, extent) ? extent : 0;
}

static ls_lengths draw_lengths(ls_drawer *drawer, const list_bytes *bytes,
                               const ls_list_request *request, int64_t room, bool fill,
                               int64_t extent) {
    ls_shape_limits limits = {request->lists, request->shortest, request->longest, room, fill};
    ls_lengths lengths = ls_draw_lengths(drawer, &bytes->shape, limits);
    if (extent == 0) {
        make_vast(drawer, &lengths, request, bytes->vast, room);
    } else if (lengths.count > 0 &&
               (request->from_zero || drawer->header.shape == LS_THEME(LS_SHAPE_GIANT))) {
        lengthen(&lengths, request, 0, extent, ls_max(extent, lengths.total));
    }
    note_shape(drawer, &lengths);
    return lengths;
}

/* The part of `within` that the lists are to fill. */
static int64_t room_to_fill(const ls_drawer *drawer, const list_bytes *bytes,
                            const ls_list_request *request, int64_t within) {
    /* A theme aims at an exact size. */
    if (ls_theme_or(drawer->header.shape, LS_SHAPE_COUNT, -1) >= 0) {
        return within;
    }
    int64_t unused = (request->from_zero ? 0 : unused_length(drawer, bytes->before)) +
                     (bytes->after % 2 ? unused_length(drawer, bytes->after) : 0);
    int64_t room = ls_max(within - unused, 0);
    bool too_tight = request->shortest > 0 && request->lists > room / request->shortest;
    return too_tight ? within : room;
}

/* Puts the first element last. */
static void rotate(void *data, int64_t count, size_t size) {
    char first[sizeof(int64_t)];
    if (count > 1) {
        memcpy(first, data, size);
        memmove(data, (char *)data + size, (size_t)(count - 1) * size);
        memcpy((char *)data + (size_t)(count - 1) * size, first, size);
    }
}

/* Moves the boundaries between the lists, and keeps their count and their total. */
static void make_twin_lengths(ls_lengths *lengths, const ls_list_request *request) {
    int64_t *of = lengths->of;
    rotate(of, lengths->count, sizeof *of);
    if (lengths->count > 1 && of[0] == of[1] && of[0] > ls_max(request->shortest, 0) &&
        of[1] != request->longest) {
        of[0]--;
        of[1]++;
    }
}

ls_array ls_draw_offsets(ls_drawer *drawer, const ls_list_request *request) {
    list_bytes bytes;
    ls_read_slot(drawer, &bytes, sizeof bytes);
    int64_t extent = extent_of_lists(drawer, request);
    bool fill = request->within >= 0 && extent == 0;
    int64_t room =
        ls_min(ls_farthest(request->type), request->within >= 0 ? request->within : INT64_MAX);
    int64_t filled = fill ? room_to_fill(drawer, &bytes, request, room) : room;
    ls_lengths lengths = draw_lengths(drawer, &bytes, request, filled, fill, extent);
    if (drawer->trailer.twin) {
        make_twin_lengths(&lengths, request);
    }

    int64_t position = 0;
    if (!request->from_zero) {
        position = first_position(drawer, &bytes, request, lengths.total, room, extent);
        if (fill && lengths.total < filled && bytes.after % 2 == 0) {
            position = room - lengths.total;
        }
    }
    ls_note_class(drawer, LS_CLASS_UNUSED_CONTENT, position > 0 || (fill && lengths.total < room));
    ls_array offsets = ls_new_array(drawer, request->type, lengths.count + 1);
    for (int64_t i = 0; i <= lengths.count; i++) {
        ls_put_element(offsets, request->type, i, ls_integer_element(request->type, position));
        position += lengths.of[i];
    }
    return offsets;
}

/* The order in which lists that do not overlap follow each other in the content. */
static int64_t nth_list(arrangement how, int64_t n, int64_t count, int64_t step) {
    if (how == BACKWARDS) {
        return count - 1 - n;
    }
    return how == SHUFFLED ? (n + 1) * step % count : n;
}

/* Sets each start, counting from 0, and returns where the last list ends. */
static int64_t arrange(const list_bytes *bytes, arrangement how, const ls_lengths *lengths,
                       int64_t *starts, int64_t room) {
    /* A prime that does not divide the count visits each list once. */
    int64_t step = lengths->count % 7919 != 0 ? 7919 : 104729;
    uint64_t seed = ls_scatter(ls_pair_bits(bytes->shape.seed) + 1);
    int64_t end = 0;
    for (int64_t n = 0; n < lengths->count; n++) {
        int64_t list = nth_list(how, n, lengths->count, step);
        int64_t start = end;
        if (how == LISTED) {
            start = bytes->shape.pairs[list % LS_PAIRS].kind % 8;
        } else if (how == GAPS) {
            start += (int64_t)(ls_noise(seed, list) % 3);
        } else if (how == OVERLAPPING) {
            start = ls_below(ls_noise(seed, list), ls_min(lengths->total, lengths->count) / 2 + 2);
        } else if (how == SAME_START) {
            start = 0;
        }
        starts[list] = ls_min(start, room - lengths->of[list]);
        end = ls_max(end, starts[list] + lengths->of[list]);
    }
    return end;
}

/* An empty range is well formed wherever it lies. */
static int64_t stray_position(ls_type type, int64_t content, uint64_t noise) {
    int64_t places[] = {content + 1, -1, 0, content, content + 1000, -1000, INT64_MAX, INT64_MIN};
    return ls_clamp(LS_ONE_OF(places, noise), ls_element_lowest(type), ls_element_highest(type));
}

static void put_range(ls_ranges *ranges, ls_type type, int64_t list, int64_t start, int64_t stop) {
    ls_put_element(ranges->starts, type, list, ls_integer_element(type, start));
    ls_put_element(ranges->stops, type, list, ls_integer_element(type, stop));
}

/* Reverses a range, or moves it past the end of the content, or both. */
static void break_range(ls_ranges *ranges, const ls_list_request *request, int64_t list,
                        int64_t start, int64_t length, unsigned choice) {
    int64_t highest = ls_element_highest(request->type);
    bool can_pass = ranges->content < highest && request->longest != 0;
    bool past = choice % 4 != 0 && choice % 4 != 2 && can_pass;
    bool reversed = !past || choice % 16 == 15;
    length = ls_max(length, 1);
    if (past) {
        int64_t stop = ls_min(ranges->content + 1 + (choice & 16 ? choice / 32 : 0), highest);
        start = reversed ? stop : ls_max(stop - length, 0);
        length = reversed ? length : stop - start;
    } else if (choice & 16) {
        length = 1;
    }
    start = ls_min(start, highest - length);
    if (reversed) {
        put_range(ranges, request->type, list, start + length, start);
    } else {
        put_range(ranges, request->type, list, start, start + length);
    }
}

ls_ranges ls_draw_ranges(ls_drawer *drawer, const ls_list_request *request) {
    list_bytes bytes;
    ls_read_slot(drawer, &bytes, sizeof bytes);
    int64_t room = ls_farthest(request->type);
    int64_t extent = extent_of_lists(drawer, request);
    ls_lengths lengths = draw_lengths(drawer, &bytes, request, room, false, extent);
    arrangement how = (arrangement)ls_choose(bytes.arrangement, ARRANGEMENT_COUNT, 16);
    int64_t *starts = ls_new_numbers(drawer, lengths.count);
    int64_t span = arrange(&bytes, how, &lengths, starts, room);
    int64_t first = first_position(drawer, &bytes, request, span, room, extent);

    ls_ranges ranges = {.starts = ls_new_array(drawer, request->type, lengths.count),
                        .stops = ls_new_array(drawer, request->type, lengths.count),
                        .content = ls_min(first + span + unused_length(drawer, bytes.after), room)};
    ls_note_class(drawer, LS_CLASS_UNUSED_CONTENT, ranges.content > span);
    ls_note_class(drawer, LS_CLASS_RANGES_OVERLAP, span < lengths.total);
    ls_note_class(drawer, LS_CLASS_RANGES_WITH_GAPS, span > lengths.total);
    ls_count_elements(drawer, ls_min(ls_max(ranges.content, lengths.total), LS_LARGEST_SIZE) *
                                  !(request->far || request->vast));
    for (int64_t i = 0; i < lengths.count; i++) {
        int64_t start = first + starts[i];
        if (lengths.of[i] == 0 && is_chosen(bytes.strays)) {
            start = stray_position(request->type, ranges.content, ls_noise(bytes.strays, i));
        }
        put_range(&ranges, request->type, i, start, start + lengths.of[i]);
        ls_note_class(drawer, LS_CLASS_RANGES_OUT_OF_ORDER, i > 0 && starts[i] < starts[i - 1]);
    }

    if (request->faulty) {
        ls_spots faults = ls_place_faults(drawer, bytes.faults, lengths.count);
        for (int i = 0; i < faults.count; i++) {
            int64_t list = faults.at[i];
            unsigned choice = i == 0 ? bytes.fault : ls_noise(bytes.fault, i) & 0xff;
            break_range(&ranges, request, list, first + starts[list], lengths.of[list], choice);
        }
    }
    if (drawer->trailer.twin) {
        rotate(ranges.starts.data, lengths.count, type_size(request->type));
        rotate(ranges.stops.data, lengths.count, type_size(request->type));
    }
    return ranges;
}
