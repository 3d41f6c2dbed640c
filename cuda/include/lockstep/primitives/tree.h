// How a sum in a fixed tree is divided. CUDA and the model share it.
//
// The tree joins neighbours, then neighbouring pairs, and so on. So any aligned power of two of
// elements is a subtree, and missing elements may be taken for zeros. A queued list is cut into
// such units. A worker sums those that start in its share, and the last to finish sums their sums.
#ifndef LOCKSTEP_PRIMITIVES_TREE_H
#define LOCKSTEP_PRIMITIVES_TREE_H

#include "lockstep/folds.cuh"
#include "lockstep/primitives/partition.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

// A share holds fewer whole units than this, and at least half as many: enough to keep the shares
// even, and few enough that one worker sums their sums quickly.
constexpr int units_per_worker = 16;

// The logarithm of a unit's length, for shares of `span` elements.
LS_FN int unit_shift(int64_t span, int least) {
    int shift = least;
    while (span >> shift >= units_per_worker) {
        shift++;
    }
    return shift;
}

LS_FN int units_before(int64_t rank, int shift) {
    return static_cast<int>((rank + (int64_t{1} << shift) - 1) >> shift);
}

// Where the sums of a list's units go. `slot` is its place in the queue.
LS_FN int first_unit_sum(const QueuedList &queued, int slot, int64_t chunk, int shift) {
    return static_cast<int>(queued.begin * chunk >> shift) + slot;
}

LS_FN constexpr int unit_sums(int workers, int capacity) {
    return units_per_worker * workers + capacity;
}

} // namespace detail

struct EmptyTree {};

// The tree, for one thread that is given the elements in order. It holds one finished subtree for
// each bit of their count.
template <class T> struct Tree {
    uint64_t count;
    T subtrees[64];

    LS_FN Tree() : count(0) {} // NOLINT(clang-analyzer-optin.cplusplus.UninitializedObject)
    LS_FN Tree &operator=(EmptyTree) {
        count = 0;
        return *this;
    }
};

LS_FN EmptyTree empty_tree() {
    return {};
}

template <class T> LS_FN Tree<T> &tree_add(Tree<T> &tree, T x) {
    int level = 0;
    for (uint64_t rest = tree.count++; rest % 2 != 0; rest /= 2) {
        x = tree.subtrees[level++] + x;
    }
    tree.subtrees[level] = x;
    return tree;
}

template <class T> LS_FN T tree_total(const Tree<T> &tree) {
    T sum = 0;
    for (int level = 0; tree.count >> level != 0; level++) {
        sum = (tree.count >> level & 1) != 0 ? tree.subtrees[level] + sum : sum;
    }
    return TreeSum<T>::result(sum);
}

} // namespace LS_BACK_END
} // namespace ls

#endif
