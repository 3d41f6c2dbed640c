// How lists are divided among warps and blocks, and who carries what. CUDA and the model share it.
//
// A list primitive makes two passes. In the first, each warp opens a few consecutive lists and
// finishes all but the long ones, which it appends to a queue. In the second, a fixed number of
// workers take equal spans of the queue, measured in chunks of elements. So no pass needs the sum
// of the lengths, or lists that lie in order, or a word from the host.
#ifndef LOCKSTEP_PRIMITIVES_PARTITION_H
#define LOCKSTEP_PRIMITIVES_PARTITION_H

#include "lockstep/primitives/base.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

template <class T> LS_FN constexpr T lesser(T a, T b) {
    return b < a ? b : a;
}

template <class T> LS_FN T greater(T a, T b) {
    return a < b ? b : a;
}

// For n >= 0, up to INT64_MAX.
LS_FN int64_t divide_up(int64_t n, int64_t by) {
    return static_cast<int64_t>((static_cast<uint64_t>(n) + (by - 1)) / by);
}

// With few lists a warp opens fewer than it has lanes, so that all `warps` get work.
LS_FN int lists_per_warp(int64_t lists, int64_t warps, int lanes) {
    int each = lanes;
    while (each > 1 && lists < warps * each) {
        each /= 2;
    }
    return each;
}

// One word counts the queue's lists (low bits) and their chunks (high bits). One atomic addition
// therefore claims a slot and a range of chunks together, and the ranges ascend with the slots.
using QueueCount = unsigned long long;
constexpr int list_count_bits = 23;

LS_FN QueueCount count_of(int64_t chunks) {
    return static_cast<QueueCount>(chunks) << list_count_bits | 1;
}

LS_FN int lists_in(QueueCount count) {
    return static_cast<int>(count & ((QueueCount{1} << list_count_bits) - 1));
}

LS_FN int64_t chunks_in(QueueCount count) {
    return static_cast<int64_t>(count >> list_count_bits);
}

// What a list costs a worker: its elements, and a few chunks more for opening and finishing it.
LS_FN int64_t chunks_for(int64_t length, int chunk, int overhead) {
    return divide_up(length, chunk) + overhead;
}

struct QueuedList {
    int64_t list;
    int64_t begin, end; // its chunks, counted from the start of the queue
    int64_t first;      // in scan_expand, the sum before it
    unsigned long long workers_done;
};

// Records a list, given the count from just before its own was added. False if the queue is full.
LS_FN bool place_in_queue(QueuedList *queue, int capacity, QueueCount before, int64_t list,
                          int64_t chunks, int64_t first) {
    if (lists_in(before) >= capacity) {
        return false;
    }
    queue[lists_in(before)] = {list, chunks_in(before), chunks_in(before) + chunks, first, 0};
    return true;
}

// A worker's part of the queue.
struct Share {
    int64_t span;       // chunks for each worker
    int64_t begin, end; // this worker's chunks
    int slot;           // the list that holds `begin`
};

// For a queue of at least one list.
LS_FN Share share_of(const QueuedList *queue, int queued, int worker, int workers) {
    const int64_t chunks = queue[queued - 1].end;
    const int64_t span = divide_up(chunks, workers);
    const int64_t begin = lesser(span * worker, chunks);
    // Each round's probes are independent, so they wait for memory together.
    constexpr int ways = 8;
    int low = 0;
    for (int count = queued; count > 1;) {
        count = (count + ways - 1) / ways;
        int passed = 0;
        for (int way = 1; way < ways; way++) {
            passed += queue[lesser(low + way * count, queued) - 1].end <= begin ? 1 : 0;
        }
        low = lesser(low + passed * count, queued - 1);
    }
    return {span, begin, lesser(begin + span, chunks), low};
}

struct Ranks {
    int64_t begin, end;
};

// Takes the elements of the share's first list, which has this length, out of the share. There
// are none in the list's overhead.
LS_FN Ranks take_piece(Share &share, const QueuedList &queued, int64_t length, int64_t chunk) {
    const int64_t end = lesser(share.end, queued.end);
    const Ranks ranks = {(share.begin - queued.begin) * chunk,
                         lesser((end - queued.begin) * chunk, length)};
    share.begin = end;
    share.slot++;
    return ranks;
}

// The workers that have a piece of one list. Each leaves a carry, and the last to finish joins
// them.
struct Sharers {
    int first, count;
};

LS_FN Sharers sharers_of(const QueuedList &queued, int64_t span) {
    const int first = static_cast<int>(queued.begin / span);
    return {first, static_cast<int>((queued.end - 1) / span) - first + 1};
}

// A worker shares at most two lists: one that began before its span, and one that goes on after it.
constexpr int carries_per_worker = 2;

LS_FN int carry_slot(Sharers sharers, int worker) {
    return carries_per_worker * worker + (worker == sharers.first ? 1 : 0);
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
