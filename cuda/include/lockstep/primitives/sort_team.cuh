// How a team of threads sorts one list, stably, with a network that takes only 32-bit words.
//
// Values of up to 32 bits that their keys give back are sorted as bare keys: nothing can tell ties
// apart. Otherwise a word is the leading bits in which the keys differ, above the element's rank.
// That leaves out of order only keys that are close together, and a few swaps of neighbours mend
// them. If they do not, the network runs once for each part of the keys, from the lowest up.
#ifndef LOCKSTEP_PRIMITIVES_SORT_TEAM_CUH
#define LOCKSTEP_PRIMITIVES_SORT_TEAM_CUH

#include "lockstep/primitives/sort_entry.h"
#include "lockstep/primitives/sort_network.cuh"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// Shared memory, with a place in each array for each word of the team.
template <class Key> struct TeamRoom {
    static constexpr int bytes_per_word = sizeof(Key) + sizeof(uint16_t);
    Key *keys;       // by rank
    uint16_t *ranks; // by place
};

// Every key is at least `base`, and less than 2^bits above it.
template <class Key> struct KeySpread {
    Key base;
    int bits;
};

// `pivot` is one of the keys, and the same for the whole team.
template <class Team, class Key>
__device__ __forceinline__ KeySpread<Key> find_window(const Team &team, const Row<Key> &keys,
                                                      Key pivot) {
    Key least = pivot, greatest = pivot;
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        least = min(least, keys.at[i]);
        greatest = max(greatest, keys.at[i]);
    }
    constexpr int width = 8 * sizeof(Key);
    const int reach = team.greatest(64 - __clzll((pivot - least) | (greatest - pivot)));
    if (reach + 1 >= width) {
        return {0, width};
    }
    return {pivot - min(pivot, Key{1} << reach), reach + 1};
}

template <class Key> struct KeyAndRank {
    Key key;
    uint32_t rank;
};

template <int first, class Key>
__device__ __forceinline__ void swap_pairs(Row<Key> &keys, Words &ranks) {
#pragma unroll
    for (int i = first; i + 1 < LS_SORT_ROW; i += 2) {
        const KeyAndRank<Key> earlier = {keys.at[i], ranks.at[i]};
        const bool swaps = keys.at[i + 1] < earlier.key;
        keys.at[i] = swaps ? keys.at[i + 1] : earlier.key;
        ranks.at[i] = swaps ? ranks.at[i + 1] : earlier.rank;
        keys.at[i + 1] = swaps ? earlier.key : keys.at[i + 1];
        ranks.at[i + 1] = swaps ? earlier.rank : ranks.at[i + 1];
    }
}

// Some rounds of an odd-even transposition sort. Returns whether the keys now ascend. `is_tied`
// says that the network could tell none of this row apart: if it is out of order, rounds are in
// vain.
template <class Team, class Key>
__device__ __forceinline__ bool mend(const Team &team, bool is_tied, Row<Key> &keys, Words &ranks) {
    constexpr int last = LS_SORT_ROW - 1;
#pragma unroll 1
    for (int round = 0;; round++) {
        const auto [before, after] =
            team.neighbours(KeyAndRank<Key>{keys.at[0], ranks.at[0]},
                            KeyAndRank<Key>{keys.at[last], ranks.at[last]});
        const bool takes_before = team.me > 0 && keys.at[0] < before.key;
        const bool takes_after = team.me + 1 < team.size && after.key < keys.at[last];
        bool descends = takes_after;
#pragma unroll
        for (int i = 0; i < last; i++) {
            descends |= keys.at[i + 1] < keys.at[i];
        }
        if (!team.any(descends)) {
            return true;
        }
        if (round == LS_SORT_MENDS || (round == 0 && team.any(descends && is_tied))) {
            return false;
        }
        if (takes_before) {
            keys.at[0] = before.key, ranks.at[0] = before.rank;
        }
        if (takes_after) {
            keys.at[last] = after.key, ranks.at[last] = after.rank;
        }
        swap_pairs<1>(keys, ranks);
        swap_pairs<0>(keys, ranks);
    }
}

// Neighbouring threads load neighbouring elements.
template <class Team> __device__ __forceinline__ unsigned loaded_rank(const Team &team, int i) {
    return team.me + i * team.size;
}

// How a word is made of a part of a key and a place in the list.
template <class Key> struct Packing {
    unsigned length;
    int place_bits;
    KeySpread<Key> window;

    __device__ __forceinline__ int part_bits() const {
        return 32 - place_bits;
    }
    // What pads the list sorts last.
    __device__ __forceinline__ uint32_t word(Key key, int shift, unsigned place) const {
        const auto part = static_cast<uint32_t>((key - window.base) >> shift);
        return (place < length ? part : ~0U) << place_bits | place;
    }
    __device__ __forceinline__ unsigned place(uint32_t word) const {
        return word & ~(~0U << place_bits);
    }
};

// Follows a run of the network that has ordered the keys by their `low_bits`, or if that is 0 by
// their leading bits. Returns whether they now ascend, and else makes the words for another run.
template <class Team, class Key>
__device__ __forceinline__ bool end_run(const Team &team, TeamRoom<Key> room,
                                        const Packing<Key> &packing, int low_bits, Words &words,
                                        Row<Key> &keys, Words &ranks) {
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        const unsigned place = packing.place(words.at[i]);
        ranks.at[i] = low_bits == 0 ? place : room.ranks[place];
        keys.at[i] = room.keys[ranks.at[i]];
    }
    const bool is_tied = (words.at[0] ^ words.at[LS_SORT_ROW - 1]) >> packing.place_bits == 0;
    if (low_bits == 0 ? mend(team, is_tied, keys, ranks) : low_bits >= packing.window.bits) {
        return true;
    }
    team.sync();
#pragma unroll
    for (int i = 0; i < LS_SORT_ROW; i++) {
        const unsigned place = team.me * LS_SORT_ROW + i;
        room.ranks[place] = static_cast<uint16_t>(ranks.at[i]);
        words.at[i] = packing.word(keys.at[i], low_bits, place);
    }
    team.sync();
    return false;
}

// Takes the keys as they were loaded. Gives them in order if `keys_suffice`, and else their ranks.
template <int key_bits, class Team, class Key>
__device__ __forceinline__ void order_rows(const Team &team, TeamRoom<Key> room, unsigned length,
                                           Key pivot, bool keys_suffice, Row<Key> &keys,
                                           Words &ranks) {
    static_assert(LS_BLOCK_SORT <= 1 << 16, "a rank takes at most 16 bits");
    constexpr bool fits = key_bits <= 16;
    const bool is_bare = key_bits <= 32 && keys_suffice;
    Packing<Key> packing = {length, 32 - __clz(team.largest * LS_SORT_ROW - 1), {0, key_bits}};
    Words words;
    if (is_bare) {
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i++) {
            words.at[i] = loaded_rank(team, i) < length ? static_cast<uint32_t>(keys.at[i]) : ~0U;
        }
    } else {
        if constexpr (!fits) {
            packing.window = find_window(team, keys, pivot);
        }
        const int shift = fits ? 0 : greater(packing.window.bits - packing.part_bits(), 0);
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i++) {
            const unsigned rank = loaded_rank(team, i);
            words.at[i] = packing.word(keys.at[i], shift, rank);
            if constexpr (!fits) {
                room.keys[rank] = rank < length ? keys.at[i] : ~Key{0};
            }
        }
        team.sync();
    }

#pragma unroll 1
    for (int low_bits = 0;; low_bits += packing.part_bits()) {
        sort_words(team, words);
        if (fits || is_bare) {
#pragma unroll
            for (int i = 0; i < LS_SORT_ROW; i++) {
                keys.at[i] = words.at[i];
                ranks.at[i] = is_bare ? 0 : packing.place(words.at[i]);
            }
            return;
        }
        if (end_run(team, room, packing, low_bits, words, keys, ranks)) {
            return;
        }
    }
}

// Rows of 8-byte values would all meet in the same memory banks, so each thread of a large team
// stores its pairs in another order: the value at `i` goes to `i ^ turn`.
template <class Team> __device__ __forceinline__ int turn_of(const Team &team, bool turns) {
    return turns ? 2 * team.me % LS_SORT_ROW : 0;
}

template <class T> __device__ __forceinline__ void turn_row(Row<T> &row, int turn) {
#pragma unroll
    for (int bit = 2; bit < LS_SORT_ROW; bit *= 2) {
        const Row<T> before = row;
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i++) {
            row.at[i] = (turn & bit) != 0 ? before.at[i ^ bit] : before.at[i];
        }
    }
}

// Gives a thread's row of the sorted keys if they suffice, and else of their ranks. It is not
// inlined, so that a file compiles it once for all its kernels.
template <int key_bits, class Team, class Key>
__device__ __noinline__ Row<Key> sort_rows(const Team team, TeamRoom<Key> room, unsigned length,
                                           Key pivot, bool keys_suffice, bool turns,
                                           Row<Key> keys) {
    __builtin_assume(__isShared(room.keys));
    __builtin_assume(__isShared(room.ranks));
    Words ranks;
    order_rows<key_bits>(team, room, length, pivot, keys_suffice, keys, ranks);
    if (!keys_suffice) {
        if (turns) {
            turn_row(ranks, turn_of(team, true));
        }
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i++) {
            keys.at[i] = min(ranks.at[i], length - 1);
        }
    } else if (turns) {
        turn_row(keys, turn_of(team, true));
    }
    team.sync();
    return keys;
}

template <class Key, class Value, class ValueOf>
__device__ __forceinline__ void store_row(const Row<Key> &row, Row<Value> &to, int turn,
                                          const ValueOf &value_of) {
    constexpr int per_store = sizeof(uint4) / sizeof(Value);
    struct alignas(uint4) Store {
        Value at[per_store];
    };
#pragma unroll
    for (int first = 0; first < LS_SORT_ROW; first += per_store) {
        Store store;
#pragma unroll
        for (int i = 0; i < per_store; i++) {
            store.at[i] = value_of(row.at[first + i]);
        }
        *reinterpret_cast<Store *>(to.at + (first ^ turn)) = store;
    }
}

// Leaves a list's values in `sorted`, which has a row for each thread and may overlap the room.
template <class E, class Team>
__device__ __forceinline__ void
sort_in_team(const E &entries, const typename E::State &state, unsigned length, const Team &team,
             TeamRoom<typename EntryOf<E>::Key> room, Row<typename EntryOf<E>::Value> *sorted) {
    using Entry = EntryOf<E>;
    Entry head{};
    Row<typename Entry::Key> keys{};
    bool gives_back = true;
    if (length > 0) {
        head = entries.item(state, 0);
        // Past the end this loads the last element again, so that no load waits behind a branch.
#pragma unroll
        for (int i = 0; i < LS_SORT_ROW; i++) {
            const Entry entry = entries.item(state, min(loaded_rank(team, i), length - 1));
            keys.at[i] = entry.key;
            gives_back &= entry.gives_value;
        }
    }
    const bool keys_suffice = Entry::may_be_key && !team.any(!gives_back);
    const bool turns = sizeof(typename Entry::Value) == 8 && team.largest > 2;
    using Key = typename Entry::Key;
    const Row<Key> row =
        sort_rows<Entry::key_bits>(team, room, length, head.key, keys_suffice, turns, keys);
    // Where the compiler knows that no key gives its value, `head` lets it drop the first of these.
    if (head.gives_value && keys_suffice) {
        store_row(row, sorted[team.me], turn_of(team, turns),
                  [&](Key key) { return Entry::value_of(key, head.reverse); });
    } else if (length > 0) {
        store_row(row, sorted[team.me], turn_of(team, turns),
                  [&](Key rank) { return entries.item(state, static_cast<uint32_t>(rank)).value; });
    }
    team.sync();
}

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
