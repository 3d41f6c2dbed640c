// The model of expand and reduce_lists: the two passes of partition.h with tiny sizes, in which
// warps, workers and elements take their turns in a random order.
#include "cuda/model/scanned.h"
#include "lockstep/tiles.h"

#include <cinttypes>

namespace ls {
inline namespace on_model {
namespace detail {
namespace {

// What the two list primitives have in common.
class Passes {
  public:
    Passes(Call &call, const char *primitive, int64_t lists, const ErasedLists &f)
        : call_(call), f_(f), chance_(call.context().chance), watch_(call, primitive),
          lists_(lists), first_iteration_(watch_.new_iterations(lists)),
          workers_(1 + chance_.below(LS_MODEL_WORKERS)) {}

  protected:
    // Calls finish(list, length) for each list that is not queued, with the list open.
    template <class Finish> void first_pass(const Finish &finish) {
        const int each = lists_per_warp(lists_, workers_, LS_MODEL_WARP);
        chance_.in_any_order(0, divide_up(lists_, each), [&](int64_t warp) {
            chance_.in_any_order(warp * each, lesser((warp + 1) * each, lists_), [&](int64_t list) {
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
        const int queued = lesser<int>(lists_in(tally_), LS_MODEL_QUEUE);
        if (queued == 0) {
            return;
        }
        chance_.in_any_order(0, workers_, [&](int64_t turn) {
            const int worker = static_cast<int>(turn);
            Share share = share_of(queue_, queued, worker, workers_);
            while (share.begin < share.end) {
                QueuedList &entry = queue_[share.slot];
                const Ranks ranks =
                    take_piece(share, entry, open(entry.list, entry.first), LS_MODEL_CHUNK);
                work(entry, ranks, worker, share.span);
            }
        });
    }

    uint64_t iteration_of(int64_t list) const {
        return first_iteration_ + static_cast<uint64_t>(list);
    }

    int64_t open(int64_t list, int64_t first) {
        watch_.enter_pure(iteration_of(list));
        const int64_t length = f_.open(f_.functor, list, first, &state_);
        if (length < 0) {
            call_.fail("list %" PRId64 " has the length %" PRId64, list, length);
            return 0;
        }
        return length;
    }

    Call &call_;
    const ErasedLists &f_;
    Chance &chance_;
    Watch watch_;
    int64_t lists_;
    const int64_t *firsts_ = nullptr; // of scan_expand
    Slot state_;

  private:
    int64_t first_of(int64_t list) const {
        return firsts_ != nullptr ? firsts_[list] : 0;
    }

    bool enqueue(int64_t list, int64_t length) {
        const Tally before = tally_;
        const int64_t chunks = chunks_for(length, LS_MODEL_CHUNK, LS_MODEL_LIST_OVERHEAD);
        // As on a GPU, a few claims may get past a queue that has just filled.
        if (lists_in(before) < LS_MODEL_QUEUE + LS_MODEL_WARP) {
            tally_ += tally_of(chunks);
        }
        return place_in_queue(queue_, LS_MODEL_QUEUE, before, list, chunks, first_of(list));
    }

    uint64_t first_iteration_;
    int workers_;
    Tally tally_ = 0;
    QueuedList queue_[LS_MODEL_QUEUE];
};

class Expansion : Passes {
  public:
    using Passes::Passes;

    // Leaves only the lists before the stop. A sink is an iteration of its own, because a list may
    // be opened after it.
    void scan(const ErasedScan &lengths) {
        const Scanned scanned = scan_and_deliver(call_, watch_, lists_, lengths, iteration_of(0),
                                                 watch_.new_iterations(lists_));
        firsts_ = scanned.sums;
        lists_ = scanned.count;
    }

    void run() {
        first_pass([&](int64_t list, int64_t length) {
            if (length == 1) {
                // A lone item always follows the opening of its list, so the two cannot race.
                watch_.enter(iteration_of(list));
                f_.item(f_.functor, &state_, 0, nullptr);
            } else {
                visit({0, length});
            }
        });
        second_pass([&](QueuedList &, Ranks ranks, int, int64_t) { visit(ranks); });
    }

  private:
    void visit(Ranks ranks) {
        chance_.in_any_order(ranks.begin, ranks.end, [&](int64_t rank) {
            watch_.enter(watch_.new_iterations(1));
            f_.item(f_.functor, &state_, rank, nullptr);
        });
    }
};

class Reduction : Passes {
  public:
    Reduction(Call &call, int64_t lists, const ErasedLists &f, const ErasedFold &fold)
        : Passes(call, "a reduction", lists, f), fold_(fold) {}

    void run() {
        first_pass([&](int64_t list, int64_t length) {
            Slot value;
            if (fold_.ordered || length <= LS_MODEL_SHORT_LIST) {
                fold_in_order(length, value);
            } else {
                fold_in_any_order({0, length}, value);
            }
            deliver(list, value);
        });
        second_pass([&](QueuedList &entry, Ranks ranks, int worker, int64_t span) {
            if (!fold_.ordered) {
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
    void fold_in_order(int64_t length, Slot &value) {
        fold_.identity(&value);
        for (int64_t rank = 0; rank < length; rank++) {
            Slot item;
            f_.item(f_.functor, &state_, rank, &item);
            fold_.append(&value, &item);
        }
    }

    // Elements go to random lanes, whose values are then joined at random.
    void fold_in_any_order(Ranks ranks, Slot &value) {
        Slot lanes[LS_MODEL_WARP];
        for (Slot &lane : lanes) {
            fold_.identity(&lane);
        }
        for (int64_t rank = ranks.begin; rank < ranks.end; rank++) {
            Slot item;
            f_.item(f_.functor, &state_, rank, &item);
            fold_.append(&lanes[chance_.below(LS_MODEL_WARP)], &item);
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
        chance_.in_any_order(sharers.first, sharers.first + sharers.count, [&](int64_t sharer) {
            join_either_way(value, carries_[carry_slot(sharers, static_cast<int>(sharer))]);
        });
        deliver(entry.list, value);
    }

    void join_either_way(Slot &value, const Slot &other) {
        if (chance_.below(2) == 0) {
            fold_.join(&value, &value, &other);
        } else {
            fold_.join(&value, &other, &value);
        }
    }

    void deliver(int64_t list, const Slot &value) {
        watch_.enter(iteration_of(list));
        fold_.deliver(fold_.sink, list, &value);
    }

    const ErasedFold &fold_;
    Slot carries_[carries_per_worker * LS_MODEL_WORKERS];
};

} // namespace

void run_expand(Call &call, int64_t lists, const ErasedLists &f) {
    if (call.ok() && lists > 0) {
        Expansion(call, "expand", lists, f).run();
    }
}

void run_scan_expand(Call &call, int64_t lists, const ErasedScan &scan, const ErasedLists &f) {
    if (call.ok()) {
        Expansion expansion(call, "expand", greater<int64_t>(lists, 0), f);
        expansion.scan(scan);
        expansion.run();
    }
}

void run_reduce_lists(Call &call, int64_t lists, const ErasedLists &f, const ErasedFold &fold) {
    if (call.ok() && lists > 0) {
        Reduction(call, lists, f, fold).run();
    }
}

} // namespace detail
} // namespace on_model
} // namespace ls
