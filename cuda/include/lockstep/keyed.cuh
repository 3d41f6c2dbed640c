// A keyed counter: what the earlier items with the same key have added.
//
// Keys are often few, or rise with the items. A span of items then has a small window of keys, and
// can count in a table that has a cell for each. Other keys are sorted.
#ifndef LOCKSTEP_KEYED_CUH
#define LOCKSTEP_KEYED_CUH

#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"
#include "lockstep/scalar.cuh"

#ifdef __CUDACC__
#include "lockstep/primitives/count_keys.cuh"
#endif

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// An item is recorded in 32 bits: its key, and below that one of these.
enum Adds : uint32_t {
    adds_to_no_key,
    adds_zero,
    adds_one,
    adds_amount // which is recorded apart
};
constexpr int adds_bits = 2;
constexpr uint32_t far_key = UINT32_MAX >> adds_bits; // also recorded apart

// Counting replaces that by the key's slot in the window, and below it the count within the span.
constexpr int count_bits = 14;

// Both ends of the windows ascend with the spans, so the windows that have a key are consecutive.
struct alignas(16) KeyWindow {
    int64_t earlier; // where the table has the previous window's cell for slot 0
    int inherited;   // the slots that the previous window has too
    int finished;    // the slots that no later window has
    int least, size;
    int chains_before; // a chain is a key that several windows have
};

} // namespace detail

struct Keyed {
    int64_t items;
    uint32_t *codes;
    int64_t *keys, *amounts;

    int64_t *sums; // before each item: in all, or within its span, or null if the codes have that
    bool *last;    // whether an item is the last with its key; only after a sort

    const detail::KeyWindow *windows; // after a sort, one that is empty
    int span_bits;
    int64_t *table; // starts with the totals of the keys from `least` on, and follows a 0
    int64_t least, totals;

    struct Record : PlainPart<Record> {
        static constexpr Holding holding = {sizeof(uint32_t), true, false};
        uint32_t *codes;
        int64_t *keys, *amounts;
        int64_t flat, key, amount;

        LS_FN void make() const {
            using namespace detail;
            const bool is_near = static_cast<uint64_t>(key) < far_key;
            const bool is_unit = static_cast<uint64_t>(amount) <= 1;
            uint32_t code = static_cast<uint32_t>(key) << adds_bits | (adds_zero + (amount != 0));
            if (key == -1 && amount == 0) {
                code = adds_to_no_key;
            } else if (!is_near || !is_unit) {
                code = is_near ? code | adds_amount : UINT32_MAX;
                amounts[flat] = amount;
                if (!is_near) {
                    keys[flat] = key;
                }
            }
            codes[flat] = code;
        }
    };

    // Unless `is_cut`, every item will be recorded.
    void reserve(Call &call, int64_t count, bool is_cut = true) {
        *this = {};
        items = count;
        codes = is_cut ? call.zeros<uint32_t>(items) : call.scratch<uint32_t>(items);
        keys = call.scratch<int64_t>(items);
        amounts = call.scratch<int64_t>(items);
    }
    // An item that does not touch the counter adds 0 to key -1.
    LS_FN Record record(int64_t flat, int64_t key, int64_t amount) const {
        return {{}, codes, keys, amounts, flat, key, amount};
    }
    // Waits for the range of the keys.
    void sum(Call &call);
    // The same after `reserve`, for a flat loop, in place of a map in which `f` records each item.
    template <class F> void sum(Call &call, int64_t n, const F &f);

    // Has `before` read the sums alone.
    void leave_no_windows(Call &call) {
        windows = call.zeros<detail::KeyWindow>(1);
        span_bits = 63;
        table = call.zeros<int64_t>(1);
        table += call.ok() ? 1 : 0;
    }
    // The two ends of counting keys that are expected to be few. The second waits.
    bool *expect_few(Call &call);
    bool were_few(Call &call, const bool *others);

    // The last window that has a key counts it among the totals. The others' cells follow those.
    LS_FN int64_t *cell(const detail::KeyWindow &window, int slot) const {
        return table + (slot < window.finished
                            ? window.least - least + slot
                            : window.earlier + window.inherited + (slot - window.finished));
    }
    LS_FN int64_t before(int64_t flat) const {
        using namespace detail;
        // With a branch here, each item's loads would wait for those of the one before.
        const uint32_t code = codes[flat];
        const KeyWindow &window = windows[flat >> span_bits];
        const int slot = static_cast<int>(code >> count_bits);
        const int64_t in_span = sums != nullptr ? sums[flat] : code % (1U << count_bits);
        return add(in_span, table[slot < window.inherited ? window.earlier + slot : -1]);
    }
};

namespace detail {

// Fills in the keys and amounts that the codes stand for.
struct Decode {
    Keyed keyed;

    LS_FN void operator()(int64_t k) const {
        const uint32_t code = keyed.codes[k], adds = code % (1U << adds_bits);
        if (code != UINT32_MAX) {
            keyed.keys[k] = code >> adds_bits;
        }
        if (adds != adds_amount) {
            keyed.amounts[k] = adds == adds_one;
        }
    }
};

template <class T> struct Commit {
    Keyed keyed;
    T *array;

    LS_FN Held<T> ls_hold(int64_t k) const {
        const bool is_sorted = keyed.last != nullptr;
        const int64_t total = !is_sorted      ? keyed.table[k]
                              : keyed.last[k] ? add(keyed.sums[k], keyed.amounts[k])
                                              : 0;
        Held<T> sum;
        if (total != 0) {
            const int64_t key = is_sorted ? keyed.keys[k] : keyed.least + k;
            sum.hold(array, key, static_cast<T>(add<int64_t>(load(array, key), total)));
        }
        return sum;
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

#ifdef __CUDACC__
// Records and counts at once. A warp gives up at a key that is not one of the few, or an amount
// other than 0 and 1, and says so in `others`.
template <class F>
__global__ void __launch_bounds__(LS_LISTS_BLOCK, counting_blocks)
    count_few_keys(const Keyed keyed, const F f, bool *others) {
    constexpr int rows = counted_rows;
    const KeySpan span(keyed.items, keyed.span_bits);
    if (span.count == 0) {
        return;
    }
    KeyCell *cells = shared_memory<KeyCell>() + warp_index() * few_keys;
    const int lane = lane_index();
#pragma unroll 1
    for (int slot = lane; slot < few_keys; slot += LS_WARP) {
        cells[slot] = {};
    }
    __syncwarp();
#pragma unroll 1
    for (int at = lane; at - lane < span.count; at += rows * LS_WARP) {
        int slots[rows];
        unsigned counts[rows];
        uint64_t keys = 0, amounts = 0;
#pragma unroll
        for (int i = 0; i < rows; i++) {
            // Past the end this takes the last item again, and drops it.
            const int k = at + i * LS_WARP;
            const Keyed::Record record = f.ls_hold(span.first + lesser(k, span.count - 1));
            keys |= record.key == -1 ? record.amount * few_keys : record.key;
            amounts |= record.amount;
            slots[i] = k < span.count ? static_cast<int>(record.key) : -1;
            counts[i] = static_cast<unsigned>(record.amount);
        }
        if (__any_sync(all_lanes, keys >= few_keys || amounts > 1)) {
            *others = true;
            return;
        }
        if (__all_sync(all_lanes, keys < crowded_keys)) {
            count_rows(slots, counts, crowded_keys, [&](int slot) { return &cells[slot].count; });
        } else {
            count_rows_in(cells, slots, counts);
        }
#pragma unroll
        for (int i = 0; i < rows; i++) {
            if (const int k = at + i * LS_WARP; k < span.count) {
                keyed.codes[span.first + k] = greater(slots[i], 0) << count_bits | counts[i];
            }
        }
    }
    const KeyWindow window = keyed.windows[span.number];
#pragma unroll 1
    for (int slot = lane; slot < few_keys; slot += LS_WARP) {
        *keyed.cell(window, slot) = cells[slot].count;
    }
}
#endif

} // namespace detail

template <class F> void Keyed::sum(Call &call, int64_t n, const F &f) {
#ifdef __CUDACC__
    using namespace detail;
    if constexpr (!std::is_void_v<HeldBy<F, int64_t>>) {
        if (bool *others = expect_few(call)) {
            const Kernel kernel(call, count_few_keys<F>, LS_LISTS_BLOCK,
                                few_keys * sizeof(KeyCell) / LS_WARP);
            kernel.launch(call, divide_up(divide_up(n, 1 << span_bits), kernel.warps()), *this, f,
                          others);
            if (were_few(call, others)) {
                return;
            }
        }
    }
#endif
    map(call, n, f);
    sum(call);
}

template <class T> void commit(Call &call, const Keyed &keyed, T *array) {
    map(call, keyed.last != nullptr ? keyed.items : keyed.totals, detail::Commit<T>{keyed, array});
}

} // namespace LS_BACK_END
} // namespace ls

#endif
