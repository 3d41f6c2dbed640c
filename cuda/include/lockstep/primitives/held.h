// Stores that an item has worked out but not yet made.
//
// A compiler cannot move one item's loads above another's stores, which leaves too few loads in
// flight to keep memory busy. So beside `item`, or its call operator, a functor may have a pure
// `ls_hold`, with the same parameters, that returns the stores. A primitive calls that for several
// items and then makes them all. What it returns has a constant `holding`, and `each(visit)`, which
// visits its parts in the order in which they are to be made.
#ifndef LOCKSTEP_PRIMITIVES_HELD_H
#define LOCKSTEP_PRIMITIVES_HELD_H

#include "lockstep/primitives/base.h"
#include "lockstep/tiles.h"

#include <type_traits>
#include <utility>

namespace ls {
inline namespace LS_BACK_END {

struct Holding {
    int bytes;    // that an item stores
    bool loads;   // whether it loads anything
    bool updates; // whether any part is an atomic update
};

// A part needs only `make`. Updates do better if a block's threads call the three others together.
template <class Part> struct PlainPart {
    LS_FN static void open_block() {}
    LS_FN void make_in_block() const {
        static_cast<const Part *>(this)->make();
    }
    LS_FN static void close_block() {}

    template <class Visit> LS_FN void each(Visit visit) const {
        visit(*static_cast<const Part *>(this));
    }
};

// For fields that are read only if a flag says so. The device then need not set their registers.
#ifdef __CUDA_ARCH__
#define LS_UNSET_ON_DEVICE
#else
#define LS_UNSET_ON_DEVICE = {}
#endif

template <class T> struct Held : PlainPart<Held<T>> {
    static constexpr Holding holding = {sizeof(T), true, false};
    T *array LS_UNSET_ON_DEVICE;
    int64_t i LS_UNSET_ON_DEVICE;
    T value LS_UNSET_ON_DEVICE;
    Site site LS_UNSET_ON_DEVICE;
    bool is_due = false;

    LS_FN void hold(T *to, int64_t at, T held, Site where = {}) {
        array = to;
        i = at;
        value = held;
        site = where;
        is_due = true;
    }
    LS_FN void make() const {
        if (is_due) {
            store(array, i, value, site);
        }
    }
};

template <class T> LS_FN Held<T> held(T *array, int64_t i, typename Exactly<T>::Type value) {
    Held<T> one;
    one.hold(array, i, value);
    return one;
}

struct MakePart {
    template <class Part> LS_FN void operator()(const Part &part) const {
        part.make();
    }
};

template <class Stores> LS_FN void make_stores(const Stores &stores) {
    stores.each(MakePart{});
}

// What the step `k` of a scan leaves for its sink: its amount, and the first element that it loads
// from each of a few inputs. By the time that the sink wants them the caches may have lost them.
struct Remembered {
    static constexpr int inputs = 3;
    int64_t k, amount;
    uint64_t beyond_k[inputs]; // the subscripts, which are thus most often constants
    uint64_t bits[inputs];
    bool has[inputs];
};

LS_FN Remembered recollection(int64_t k) {
    Remembered blank LS_UNSET_ON_DEVICE;
    blank.k = k;
    for (bool &has : blank.has) {
        has = false;
    }
    return blank;
}

// As `input`. The compiler settles the tests where it can see that two subscripts are equal.
template <int slot, bool remembers, class T>
LS_FN T input_through(Remembered *memory, const T *array, int64_t i, Site site) {
    if (memory == nullptr) {
        return input(array, i, site);
    }
    const uint64_t beyond_k = static_cast<uint64_t>(i) - static_cast<uint64_t>(memory->k);
    if (memory->has[slot] && memory->beyond_k[slot] == beyond_k) {
        return static_cast<T>(memory->bits[slot]);
    }
    const T value = input(array, i, site);
    if (remembers && !memory->has[slot]) {
        memory->beyond_k[slot] = beyond_k;
        memory->bits[slot] = static_cast<uint64_t>(value);
        memory->has[slot] = true;
    }
    return value;
}

namespace detail {

struct NoStores {
    static constexpr Holding holding = {0, false, false};
    template <class Visit> LS_FN void each(Visit) const {}
};

template <class F, class... Arguments>
auto find_held(int) -> decltype(std::declval<const F &>().ls_hold(std::declval<Arguments>()...));
template <class F, class... Arguments> void find_held(...);

// What `ls_hold` returns, or void if there is none.
template <class F, class... Arguments> using HeldBy = decltype(find_held<F, Arguments...>(0));

// About how much a call of F loads, which F may say in `ls_input_bytes`.
template <class F, class = void> constexpr int input_bytes = 16;
template <class F>
inline constexpr int input_bytes<F, std::void_t<decltype(F::ls_input_bytes)>> = F::ls_input_bytes;

// What an item stores, or a large number if it holds nothing.
template <class Stores> constexpr int stored_bytes = Stores::holding.bytes;
template <> inline constexpr int stored_bytes<void> = INT32_MAX;

// Whether a scan's sink loads any array that the steps do, which it may deny in `ls_recalls`.
template <class Sink, class = void> constexpr bool recalls = true;
template <class Sink>
inline constexpr bool recalls<Sink, std::void_t<decltype(Sink::ls_recalls)>> = Sink::ls_recalls;

// The place of an item's first plain store in its sector of memory, in elements. Rows of stores
// that start on a sector's edge are quicker.
struct PlaceInSector {
    int &place;

    template <class Part> LS_FN void operator()(const Part &) const {}
    template <class T> LS_FN void operator()(const Held<T> &part) const {
        if (place < 0 && part.is_due) {
            place = static_cast<int>(reinterpret_cast<uintptr_t>(part.array + part.i) % LS_SECTOR /
                                     sizeof(T));
        }
    }
};

// How many items a thread should hold at once, so that they store about `bytes`.
template <class Stores> constexpr int items_to_hold(int bytes, int least, int most) {
    if constexpr (std::is_void_v<Stores>) {
        return 1;
    } else {
        int items = least;
        while (items < most && items * Stores::holding.bytes < bytes) {
            items *= 2;
        }
        return items;
    }
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
