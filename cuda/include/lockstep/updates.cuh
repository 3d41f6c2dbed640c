// Stores and updates whose subscripts may collide, with the result that program order gives.
#ifndef LOCKSTEP_UPDATES_CUH
#define LOCKSTEP_UPDATES_CUH

#include "lockstep/operations.cuh"
#include "lockstep/primitives.cuh"
#include "lockstep/primitives/held.h"

#ifdef __CUDACC__
#include "lockstep/primitives/atomics.cuh"
#endif

namespace ls {
inline namespace LS_BACK_END {

// Where the order cannot show. The stage may update the array by this Op, and not otherwise touch
// it. A narrower element is refused, because its atomics would reach past the ends of an array.
template <class Op, class T>
LS_FN void update(T *array, int64_t i, typename Op::Value value, Site site = {}) {
    static_assert(std::is_integral_v<T> && sizeof(T) >= 4, "other types go through Updates");
    note_access(Access::update, array, i, sizeof(T), site);
#ifdef __CUDA_ARCH__
    detail::update_atomically<Op>(array + i, static_cast<T>(value));
#else
    array[i] = static_cast<T>(Op::apply(array[i], value));
#endif
}

template <class Op, class T> struct HeldUpdate {
    static constexpr Holding holding = {sizeof(T), true, true};
    Held<T> held;

    template <class Visit> LS_FN void each(Visit visit) const {
        visit(*this);
    }
    LS_FN void hold(T *array, int64_t i, typename Op::Value value, Site site = {}) {
        held.hold(array, i, static_cast<T>(value), site);
    }
    LS_FN void make() const {
        if (held.is_due) {
            update<Op>(held.array, held.i, held.value, held.site);
        }
    }
#ifdef __CUDACC__
    __device__ static void open_block() {
        detail::UpdateCache<Op, T>::open();
    }
    __device__ void make_in_block() const {
        if (held.is_due) {
            detail::UpdateCache<Op, T>::update(held.array + held.i, held.value);
        }
    }
    __device__ static void close_block() {
        detail::UpdateCache<Op, T>::close();
    }
#endif
};

namespace detail {

// Updates that are sorted by their elements' addresses. Those of one element are a run, and the run
// at address 0 is of the slots that hold none.
template <class T, class Op> struct Runs {
    int64_t count;
    const uint64_t *addresses, *slots;
    const typename Op::Value *values;

    LS_FN T *element(int64_t k) const {
        return reinterpret_cast<T *>(addresses[k]); // NOLINT(performance-no-int-to-ptr)
    }
    LS_FN typename Op::Value value(int64_t k) const {
        return values[slots[k]];
    }
    LS_FN bool starts(int64_t k) const {
        return addresses[k] != (k > 0 ? addresses[k - 1] : 0);
    }
    LS_FN bool ends(int64_t k) const {
        return addresses[k] != 0 && (k + 1 == count || addresses[k + 1] != addresses[k]);
    }
    // Of the run that starts at k. Most are short, so the search widens before it narrows.
    LS_FN int64_t length(int64_t k) const {
        const auto reaches = [&](int64_t offset) {
            return offset < count - k && addresses[k + offset] == addresses[k];
        };
        int64_t step = 1;
        while (reaches(step)) {
            step *= 2;
        }
        int64_t last = step / 2;
        for (step /= 4; step > 0; step /= 2) {
            last += reaches(last + step) ? step : 0;
        }
        return last + 1;
    }
};

template <class T, class Op> struct StoreLast : Runs<T, Op> {
    LS_FN void operator()(int64_t k) const {
        if (this->ends(k)) {
            store(this->element(k), 0, static_cast<T>(Op::value(this->value(k))));
        }
    }
};

// The items and the sink of a scan that starts afresh with each run.
template <class T, class Op> struct ScanRuns : Runs<T, Op> {
    using Value = typename Resetting<Op>::Value;

    LS_FN Value operator()(int64_t k) const {
        return {this->addresses[k] != 0 ? this->value(k) : Op::identity(), this->starts(k)};
    }
    LS_FN void operator()(int64_t k, const Value &through) const {
        if (this->ends(k)) {
            T *element = this->element(k);
            store(element, 0, static_cast<T>(Op::apply(load(element, 0), through.value)));
        }
    }
};

// The ordered fold of a run, whose first item has taken in the element's old value.
template <class T, class Op> struct Chain {
    enum class Holds {
        nothing,
        element,
        update
    };
    struct Value {
        typename Op::Value update;
        T element;
        Holds holds;
    };
    static constexpr bool ordered = true;

    LS_FN static Value identity() {
        return {};
    }
    LS_FN static Value updated(T element, typename Op::Value update) {
        return {{}, static_cast<T>(Op::apply(element, update)), Holds::element};
    }
    LS_FN static Value join(Value a, Value b) {
        const Value after = updated(a.element, b.update);
        return b.holds == Holds::update ? after : b.holds == Holds::element ? b : a;
    }
};

// The lists and the sink of that fold. List k is the run that starts at k, or else empty.
template <class T, class Op> struct ChainRuns : Runs<T, Op> {
    using State = int64_t;
    using Fold = Chain<T, Op>;

    LS_FN int64_t open(int64_t k, State &start) const {
        start = k;
        return this->starts(k) ? this->length(k) : 0;
    }
    LS_FN typename Fold::Value item(const State &start, int64_t rank) const {
        const typename Op::Value update = this->value(start + rank);
        return rank == 0 ? Fold::updated(load(this->element(start), 0), update)
                         : typename Fold::Value{update, {}, Fold::Holds::update};
    }
    LS_FN void operator()(int64_t k, const typename Fold::Value &result) const {
        if (result.holds == Fold::Holds::element) {
            store(this->element(k), 0, result.element);
        }
    }
};

template <class Op> constexpr bool is_last = false;
template <class V> constexpr bool is_last<Last<V>> = true;

} // namespace detail

// Updates of elements of type T, which are recorded in any order and take effect in the order of
// their slots. An ordered Op needs only `Value` and `apply`.
template <class T, class Op> struct Updates {
    int64_t count;
    uint64_t *addresses;
    typename Op::Value *values;

    void reserve(Call &call, int64_t slots) {
        count = slots;
        addresses = call.zeros<uint64_t>(count);
        values = call.scratch<typename Op::Value>(count);
    }
    LS_FN void record(int64_t slot, T *array, int64_t i, typename Op::Value value,
                      Site site = {}) const {
        note_access(Access::check, array, i, sizeof(T), site);
        store(addresses, slot, reinterpret_cast<uint64_t>(array + i));
        values[slot] = value;
    }
    // Waits as sort_addresses does.
    void commit(Call &call) const {
        auto *slots = call.scratch<uint64_t>(count);
        sort_addresses(call, count, addresses, sizeof(T), slots);
        const detail::Runs<T, Op> runs = {count, addresses, slots, values};
        if constexpr (detail::is_last<Op>) {
            map(call, count, detail::StoreLast<T, Op>{runs});
        } else if constexpr (Op::ordered) {
            const detail::ChainRuns<T, Op> chains = {runs};
            reduce_lists<detail::Chain<T, Op>>(call, count, chains, chains);
        } else {
            const detail::ScanRuns<T, Op> scanned = {runs};
            scan_with<Resetting<Op>>(call, count, scanned, scanned);
        }
    }
};

} // namespace LS_BACK_END
} // namespace ls

#endif
