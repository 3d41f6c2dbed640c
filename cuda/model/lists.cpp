// The model of expand and reduce_lists: the two passes of partition.h with tiny sizes, in which
// warps, workers and elements run in a random order.
#include "cuda/model/scanned.h"
#include "lockstep/primitives/tree.h"
#include "lockstep/scalar.cuh"
#include "lockstep/tiles.h"

#include <cinttypes>

namespace ls {
inline namespace on_model {
namespace detail {
namespace {

// What the two list primitives have in common.
class Passes {
  public:
    Passes(Call &call, int64_t lists, const ErasedLists &f)
        : call_(call), f_(f), random_(call.context().random), monitor_(call), lists_(lists),
          state_(divide_up(static_cast<int64_t>(f.state_size), sizeof(Slot))),
          first_iteration_(monitor_.new_iterations(lists)),
          workers_(1 + random_.below(LS_MODEL_WORKERS)) {}

    Monitor &monitor() {
        return monitor_;
    }

  protected:
    // Calls finish(list, length) for each list that is not queued, with the list open.
    template <class Finish> void first_pass(const Finish &finish) {
        const int each = lists_per_warp(lists_, workers_, LS_MODEL_WARP);
        random_.in_any_order(0, divide_up(lists_, each), [&](int64_t warp) {
            random_.in_any_order(warp * each, lesser((warp + 1) * each, lists_), [&](int64_t list) {
                const int64_t length = open(list, first_of(list));
                if (length <= LS_MODEL_LONG_LIST || !enqueue(list, length)) {
                    finish(list, length);
                }
            });
        });
    }

    // Calls work(queued, ranks, worker, span) for each piece of each queued list, with the list
    // open.
    template <class Work> void second_pass(const Work &work) {
        const int queued = lesser<int>(lists_in(count_), LS_MODEL_QUEUE);
        if (queued == 0) {
            return;
        }
        random_.in_any_order(0, workers_, [&](int64_t number) {
            const int worker = static_cast<int>(number);
            Share share = share_of(queue_, queued, worker, workers_);
            while (share.begin < share.end) {
                QueuedList &entry = queue_[share.slot];
                const Ranks ranks =
                    take_piece(share, entry, open(entry.list, entry.first), LS_MODEL_CHUNK);
                work(entry, ranks, worker, share.span);
            }
        });
    }

    int slot_of(const QueuedList &entry) const {
        return static_cast<int>(&entry - queue_);
    }

    uint64_t iteration_of(int64_t list) const {
        return first_iteration_ + static_cast<uint64_t>(list);
    }

    int64_t open(int64_t list, int64_t first) {
        monitor_.enter_pure(iteration_of(list));
        const int64_t length = f_.open(f_.functor, list, first, state_.data());
        if (length < 0) {
            call_.fail("list %" PRId64 " has the length %" PRId64, list, length);
            return 0;
        }
        return length;
    }

    Call &call_;
    const ErasedLists &f_;
    Random &random_;
    Monitor monitor_;
    int64_t lists_;
    const int64_t *firsts_ = nullptr; // of scan_expand
    std::vector<Slot> state_;

  private:
    int64_t first_of(int64_t list) const {
        return firsts_ != nullptr ? firsts_[list] : 0;
    }

    bool enqueue(int64_t list, int64_t length) {
        const QueueCount before = count_;
        const int64_t chunks = chunks_for(length, LS_MODEL_CHUNK, LS_MODEL_LIST_OVERHEAD);
        // As on a GPU, a few claims may get past a queue that has just filled.
        if (lists_in(before) < LS_MODEL_QUEUE + LS_MODEL_WARP) {
            count_ += count_of(chunks);
        }
        return place_in_queue(queue_, LS_MODEL_QUEUE, before, list, chunks, first_of(list));
    }

    uint64_t first_iteration_;
    int workers_;
    QueueCount count_ = 0;
    QueuedList queue_[LS_MODEL_QUEUE];
};

class Expansion : public Passes {
  public:
    using Passes::Passes;

    // Leaves only the lists before the stop. A sink is an iteration of its own, because a list may
    // be opened after it.
    void scan(const ErasedScan &lengths) {
        const Scanned scanned = scan_and_deliver(call_, monitor_, lists_, lengths, iteration_of(0),
                                                 monitor_.new_iterations(lists_));
        firsts_ = scanned.sums;
        lists_ = scanned.count;
    }

    void run() {
        first_pass([&](int64_t list, int64_t length) {
            if (length == 1) {
                // A lone item always follows the opening of its list, so the two cannot race.
                monitor_.enter(iteration_of(list));
                int64_t sum = 0;
                f_.item(f_.functor, state_.data(), 0, &sum);
            } else {
                visit(list, {0, length});
            }
        });
        second_pass(
            [&](QueuedList &entry, Ranks ranks, int, int64_t) { visit(entry.list, ranks); });
    }

  private:
    void visit(int64_t list, Ranks ranks) {
        sums_.assign(f_.amount != nullptr ? ranks.end + 1 : 1, 0);
        for (size_t rank = 0; rank + 1 < sums_.size(); rank++) {
            monitor_.enter_element(static_cast<int64_t>(rank));
            sums_[rank + 1] =
                add(sums_[rank], f_.amount(f_.functor, state_.data(), static_cast<int64_t>(rank)));
        }
        const uint64_t first = monitor_.new_iterations(greater<int64_t>(ranks.end - ranks.begin, 0),
                                                       list, ranks.begin);
        random_.in_any_order(ranks.begin, ranks.end, [&](int64_t rank) {
            monitor_.enter(first + rank - ranks.begin);
            f_.item(f_.functor, state_.data(), rank, &sums_[f_.amount != nullptr ? rank : 0]);
        });
    }

    std::vector<int64_t> sums_; // of the amounts before each rank
};

class Reduction : public Passes {
  public:
    Reduction(Call &call, int64_t lists, const ErasedLists &f, const ErasedFold &fold)
        : Passes(call, lists, f), fold_(fold) {}

    void run() {
        first_pass([&](int64_t list, int64_t length) {
            Slot value;
            if (fold_.is_tree) {
                value = tree_of_items({0, length});
            } else if (fold_.ordered || length <= LS_MODEL_SHORT_LIST) {
                fold_in_order(length, value);
            } else {
                fold_in_any_order({0, length}, value);
            }
            deliver(list, value);
        });
        second_pass([&](QueuedList &entry, Ranks ranks, int worker, int64_t span) {
            if (fold_.is_tree) {
                sum_units(entry, ranks, span);
            } else if (!fold_.ordered) {
                fold_piece(entry, ranks, worker, span);
            } else if (ranks.begin == 0) {
                // An ordered fold cannot be shared: one worker takes the whole list.
                Slot value;
                fold_in_order(open(entry.list, 0), value);
                deliver(entry.list, value);
            }
        });
    }

  private:
    void append(Slot &value, int64_t rank) {
        Slot item;
        monitor_.enter_element(rank);
        f_.item(f_.functor, state_.data(), rank, &item);
        fold_.append(&value, &item);
    }

    void fold_in_order(int64_t length, Slot &value) {
        fold_.identity(&value);
        for (int64_t rank = 0; rank < length; rank++) {
            append(value, rank);
        }
    }

    // Elements go to random lanes, whose values are then joined at random.
    void fold_in_any_order(Ranks ranks, Slot &value) {
        Slot lanes[LS_MODEL_WARP];
        for (Slot &lane : lanes) {
            fold_.identity(&lane);
        }
        for (int64_t rank = ranks.begin; rank < ranks.end; rank++) {
            append(lanes[random_.below(LS_MODEL_WARP)], rank);
        }
        fold_.identity(&value);
        for (const Slot &lane : lanes) {
            join_either_way(value, lane);
        }
    }

    void fold_piece(QueuedList &entry, Ranks ranks, int worker, int64_t span) {
        const Sharers sharers = sharers_of(entry, span);
        fold_in_any_order(ranks, carries_[carry_slot(sharers, worker)]);
        if (static_cast<int>(++entry.workers_done) < sharers.count) {
            return;
        }
        Slot value;
        fold_.identity(&value);
        random_.in_any_order(sharers.first, sharers.first + sharers.count, [&](int64_t sharer) {
            join_either_way(value, carries_[carry_slot(sharers, static_cast<int>(sharer))]);
        });
        deliver(entry.list, value);
    }

    // The tree over the leaves in a range, whose halves are taken in either order.
    template <class Leaf> Slot tree_of(Ranks ranks, const Leaf &leaf) {
        Slot halves[2];
        fold_.identity(&halves[0]);
        if (ranks.end - ranks.begin == 1) {
            leaf(halves[0], ranks.begin);
        } else if (ranks.end > ranks.begin) {
            const int64_t middle =
                ranks.begin + (int64_t{1} << (63 - __builtin_clzll(ranks.end - ranks.begin - 1)));
            const Ranks parts[] = {{ranks.begin, middle}, {middle, ranks.end}};
            random_.in_any_order(0, 2, [&](int64_t k) { halves[k] = tree_of(parts[k], leaf); });
            fold_.join(&halves[0], &halves[0], &halves[1]);
        }
        return halves[0];
    }

    Slot tree_of_items(Ranks ranks) {
        return tree_of(ranks, [&](Slot &value, int64_t rank) { append(value, rank); });
    }

    void sum_units(QueuedList &entry, Ranks ranks, int64_t span) {
        const int64_t length = open(entry.list, 0);
        const int shift = unit_shift(span * LS_MODEL_CHUNK, 0);
        const int first = first_unit_sum(entry, slot_of(entry), LS_MODEL_CHUNK, shift);
        const int units = units_before(length, shift);
        unit_sums_.resize(unit_sums(LS_MODEL_WORKERS, LS_MODEL_QUEUE));
        for (int64_t unit = units_before(ranks.begin, shift); unit < units_before(ranks.end, shift);
             unit++) {
            unit_sums_.at(first + unit) =
                tree_of_items({unit << shift, lesser((unit + 1) << shift, length)});
            if (static_cast<int>(++entry.workers_done) == units) {
                deliver(entry.list, tree_of({0, units}, [&](Slot &value, int64_t k) {
                            value = unit_sums_[first + k];
                        }));
            }
        }
    }

    void join_either_way(Slot &value, const Slot &other) {
        if (random_.below(2) == 0) {
            fold_.join(&value, &value, &other);
        } else {
            fold_.join(&value, &other, &value);
        }
    }

    void deliver(int64_t list, const Slot &value) {
        monitor_.enter(iteration_of(list));
        fold_.deliver(fold_.sink, list, &value);
    }

    const ErasedFold &fold_;
    Slot carries_[carries_per_worker * LS_MODEL_WORKERS];
    std::vector<Slot> unit_sums_;
};

} // namespace

void run_expand(Call &call, int64_t lists, const ErasedLists &f) {
    if (call.ok() && lists > 0) {
        Expansion expansion(call, lists, f);
        expansion.monitor().run([&] { expansion.run(); });
    }
}

void run_scan_expand(Call &call, int64_t lists, const ErasedScan &scan, const ErasedLists &f) {
    if (call.ok()) {
        Expansion expansion(call, greater<int64_t>(lists, 0), f);
        expansion.monitor().run([&] {
            expansion.scan(scan);
            expansion.run();
        });
    }
}

void run_reduce_lists(Call &call, int64_t lists, const ErasedLists &f, const ErasedFold &fold) {
    if (call.ok() && lists > 0) {
        Reduction reduction(call, lists, f, fold);
        reduction.monitor().run([&] { reduction.run(); });
    }
}

} // namespace detail
} // namespace on_model
} // namespace ls
