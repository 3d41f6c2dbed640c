// A layout numbers the items of all of a loop's lists from 0 to `size`.
#ifndef LOCKSTEP_LAYOUTS_CUH
#define LOCKSTEP_LAYOUTS_CUH

#include "lockstep/adapters.cuh"

namespace ls {
inline namespace LS_BACK_END {

// Lists of one length.
struct Even {
    int64_t size, width;
    Divisor by_width;

    template <class F> void compute_on_host(int64_t lists, const F &f) {
        width = Lengths<F>{f}(0);
        size = mul(lists, width);
        by_width = divisor(width);
    }
    // Of an outer loop. Waits.
    template <class F> void measure(Call &call, const F &f) {
        int64_t *length = call.scratch<int64_t>(1);
        map(call, 1, Tabulate<Lengths<F>, int64_t>{{f}, length});
        size = width = call.read(length);
        by_width = divisor(width);
    }
    LS_FN int64_t start(int64_t list) const {
        return list * width;
    }
    LS_FN int64_t list_of(int64_t flat) const {
        return by_width.quotient(flat);
    }
};

template <class Layout> struct Signpost {
    Layout layout;

    LS_FN int64_t operator()(int64_t k) const {
        return layout.search(k << Layout::signpost_bits, 0, layout.lists - 1);
    }
};

struct Ragged {
    int64_t size, lists;
    int64_t *first;
    int64_t *signposts; // the list of every 2^signpost_bits-th item
    static constexpr int signpost_bits = 6;

    // Waits, if there are any lists.
    template <class F> void measure(Call &call, int64_t list_count, const F &f) {
        lists = list_count;
        size = 0;
        first = lists == 0 ? call.zeros<int64_t>(1) : call.scratch<int64_t>(lists + 1);
        if (call.ok() && lists != 0) {
            scan(call, lists, Lengths<F>{f}, keep(first), first + lists);
            size = call.read(first + lists);
        }
    }
    LS_FN int64_t start(int64_t list) const {
        return first[list];
    }
    // `list_of` needs these.
    template <class Self = Ragged> void post_signs(Call &call) {
        const int64_t count = size <= 0 ? size : (size >> signpost_bits) + 2;
        signposts = call.scratch<int64_t>(count);
        map(call, count, Tabulate<Signpost<Self>, int64_t>{{*this}, signposts});
    }
    LS_FN int64_t list_of(int64_t flat) const {
        const int64_t *near = signposts + (static_cast<uint64_t>(flat) >> signpost_bits);
        return search(flat, near[0], near[1]);
    }
    // Between two lists, of which the former does not start after it.
    LS_FN int64_t search(int64_t flat, int64_t low, int64_t high) const {
        for (int64_t count = high - low + 1; count > 1;) {
            const int64_t half = count / 2;
            low += first[low + half] <= flat ? half : 0;
            count -= half;
        }
        return low;
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
