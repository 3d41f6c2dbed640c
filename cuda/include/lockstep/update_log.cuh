// Stores and updates whose subscripts may collide, and whose order shows. They are logged, and then
// applied as program order has it.
//
// Updates of an array's first few elements are logged by a byte. If there are no others, one pass
// folds them by that key, or groups them for a fold from left to right. Otherwise they are sorted
// by their elements' addresses.
#ifndef LOCKSTEP_UPDATE_LOG_CUH
#define LOCKSTEP_UPDATE_LOG_CUH

#include "lockstep/update_runs.cuh"

#if defined __CUDACC__ && !defined LS_THREAD_PER_LIST
#define LS_FOLDS_FEW_KEYS
#include "lockstep/primitives/fold_keys.cuh"
#endif

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// The last of the few keys also stands for all beyond it, whose addresses are logged.
constexpr unsigned last_key = UINT8_MAX;

template <class T> struct FillAddresses {
    const uint8_t *keys;
    T *base;
    uint64_t *addresses;

    LS_FN Held<uint64_t> ls_hold(int64_t k) const {
        Held<uint64_t> address;
        if (const unsigned key = load(keys, k); key != last_key) {
            address.hold(addresses, k, reinterpret_cast<uint64_t>(base + key));
        }
        return address;
    }
    LS_FN void operator()(int64_t k) const {
        ls_hold(k).make();
    }
};

template <class T, class Op> struct FoldByKey {
    using Log = Logged<T, Op>;
    using Value = typename Log::Value;
    T *base;
    const uint8_t *keys;
    const Value *values;

    LS_FN static Value join(Value earlier, Value later) {
        return Log::pack(Op::join(Log::unpack(earlier), Log::unpack(later)));
    }
    LS_FN unsigned key(int64_t k) const {
        return keys[k];
    }
    LS_FN Value value(int64_t k) const {
        return values[k];
    }
    LS_FN void operator()(int key, Value fold) const {
        apply_update<Op>(base + key, Log::unpack(fold));
    }
};

} // namespace detail

// Updates of elements of type T. Each slot is recorded once, in any order, and they take effect in
// the order of the slots. An ordered Op needs only `Value` and `apply`.
template <class T, class Op> struct Updates {
    using Log = detail::Logged<T, Op>;
    int64_t count;
    T *base;
    uint8_t *keys;
    uint64_t *addresses;
    typename Log::Value *values;
    int64_t *marks; // 1 for each tile of slots in which some key is not one of the few

    // `start` is the array that most updates are likely to be of, or null.
    void reserve(Call &call, int64_t slots, T *start) {
        count = slots;
        base = start;
        keys = call.scratch<uint8_t>(count);
        addresses = call.scratch<uint64_t>(count);
        values = call.scratch<typename Log::Value>(count);
        marks = is_many() ? call.zeros<int64_t>(tiles() + 1) : nullptr;
    }
    LS_FN void record(int64_t slot, T *array, int64_t i, typename Op::Value value,
                      Site site = {}) const {
        note_access(Access::check, array, i, sizeof(T), site);
        const auto address = reinterpret_cast<uint64_t>(array + i);
        const uint64_t key = (address - reinterpret_cast<uint64_t>(base)) / sizeof(T);
        store(keys, slot, static_cast<uint8_t>(detail::lesser<uint64_t>(key, detail::last_key)));
        values[slot] = Log::pack(value);
        if (key >= detail::last_key) {
            addresses[slot] = address;
        }
        if (key > detail::last_key && marks != nullptr) {
            marks[static_cast<uint64_t>(slot) / LS_SPLIT_TILE] = 1;
        }
    }
    // With many slots it waits, to learn of their keys.
    void commit(Call &call) const {
        if (!is_many() || !commit_few_keys(call)) {
            map(call, count, detail::FillAddresses<T>{keys, base, addresses});
            auto *slots = call.scratch<uint64_t>(count);
            sort_addresses(call, count, addresses, sizeof(T), slots);
            apply_runs(call, detail::SortedRuns<T, Op>{count, addresses, slots, values});
        }
    }

  private:
    bool is_many() const {
        return count > LS_RADIX_SORT;
    }
    int64_t tiles() const {
        return count / LS_SPLIT_TILE + 1;
    }
    bool commit_few_keys([[maybe_unused]] Call &call) const {
#ifdef LS_FOLDS_FEW_KEYS
        using namespace detail;
        static_assert(few_keys == last_key + 1, "a key is a byte");
        const auto are_few = [&] {
            scan_in_place(call, marks, tiles());
            return call.read(marks + tiles()) == 0;
        };
        if constexpr (!Op::ordered) {
            if (call.ok() && are_few()) {
                fold_keys(call, count, FoldByKey<T, Op>{base, keys, values});
                return true;
            }
        } else if constexpr (sizeof *values == 4 || sizeof *values == 8) {
            if (call.ok() && count <= UINT32_MAX && are_few()) {
                // The addresses are of no more use.
                auto *grouped = reinterpret_cast<typename Log::Value *>(addresses);
                const Piece *groups =
                    group_by_key(call, count, keys, values, sizeof *values, grouped);
                chain_runs<T, Op>(call, few_keys, GroupedRuns<T, Op>{base, groups, grouped});
                return true;
            }
        }
#endif
        return false;
    }
};

template <class T, class Op> struct HeldRecord : PlainPart<HeldRecord<T, Op>> {
    static constexpr Holding holding = {1 + sizeof(typename Updates<T, Op>::Log::Value), true,
                                        false};
    Updates<T, Op> log LS_UNSET_ON_DEVICE;
    int64_t slot LS_UNSET_ON_DEVICE;
    typename Op::Value value LS_UNSET_ON_DEVICE;
    Held<T> element;

    LS_FN void hold(const Updates<T, Op> &to, int64_t at, T *array, int64_t i,
                    typename Op::Value update, Site site = {}) {
        log = to;
        slot = at;
        value = update;
        element.hold(array, i, {}, site);
    }
    LS_FN void make() const {
        if (element.is_due) {
            log.record(slot, element.array, element.i, value, element.site);
        }
    }
};

} // namespace LS_BACK_END
} // namespace ls

#undef LS_FOLDS_FEW_KEYS
#endif
