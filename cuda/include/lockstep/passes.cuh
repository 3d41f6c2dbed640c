// pass_lists: folds of the same lists and the stores that follow them, as one pass over memory.
//
//   pass_lists(call, lists, frame, Unwritten<&Frame::x...>{}, Pass<Keeps<...>..., the last part>{})
//
// Each part has a list functor that is made from the frame, and may read its own list's results of
// the parts before it. Only the last part stores, and no other reads what it stores, so the parts
// may run one after another or list by list. The model and the peer do the former. A list that is
// empty in neither the first part nor a later one has the same length in both.
#ifndef LOCKSTEP_PASSES_CUH
#define LOCKSTEP_PASSES_CUH

#include "lockstep/adapters.cuh"

namespace ls {
inline namespace LS_BACK_END {

// A fold's result for each list, or for the only list that this copy of the frame is used for.
template <class Value> struct Results {
    Value *values;
    Value own;

    LS_FN Value operator[](int64_t list) const {
        return values != nullptr ? values[list] : own;
    }
};

// The members of the frame that point to inputs.
template <auto... members> struct Unwritten {};

template <class... Parts> struct Pass {};

// A fold whose results go to a member of the frame.
template <class Fold, class Functor, auto member> struct Keeps {
    using Op = Fold;
    using F = Functor;

    template <class Frame> static auto sink(Call &call, int64_t lists, Frame &frame) {
        return keep((frame.*member).values = call.scratch<typename Op::Value>(lists));
    }
    template <class Team, class Frame> LS_FN static void run(Team &team, Frame &frame) {
        frame.*member = {nullptr, team.template fold<Op>(F{frame})};
    }
};

// A fold whose result goes to the stores of the loop around it.
template <class Fold, class Functor, class Stores> struct Delivers {
    using Op = Fold;
    using F = Functor;

    template <class Frame> static auto sink(Call &, int64_t, const Frame &frame) {
        return outer(Stores{frame});
    }
    template <class Team, class Frame> LS_FN static void run(Team &team, const Frame &frame) {
        const auto value = team.template fold<Op>(F{frame});
        if (team.delivers()) {
            Outer<Stores>{Stores{frame}}(team.list, value);
        }
    }
};

// The stores of an inner loop.
template <class Functor> struct Visits {
    using Op = void;
    using F = Functor;

    template <class Team, class Frame> LS_FN static void run(Team &team, const Frame &frame) {
        team.visit(F{frame});
    }
};

namespace detail {

template <class Part> struct OpenPart {
    typename Part::F::State state;
    bool has_items;
};

// Folds by one Op, of which none reads another's result, as a single fold. This is its Op, its
// lists and its sink.
template <class Frame, class One, class... Parts> struct Abreast {
    struct Value {
        typename One::Value of[sizeof...(Parts)];
    };
    struct State : OpenPart<Parts>... {};
    static constexpr bool ordered = One::ordered;
    Frame frame;

    LS_FN static Value identity() {
        return {{(void(sizeof(Parts)), One::identity())...}};
    }
    LS_FN static Value join(Value a, Value b) {
        for (size_t k = 0; k < sizeof...(Parts); k++) {
            a.of[k] = One::join(a.of[k], b.of[k]);
        }
        return a;
    }
    LS_FN int64_t open(int64_t list, State &all) const {
        const int64_t lengths[] = {
            typename Parts::F{frame}.open(list, all.OpenPart<Parts>::state)...};
        int64_t longest = 0;
        for (const int64_t length : lengths) {
            longest = greater(longest, length);
        }
        int k = 0;
        ((all.OpenPart<Parts>::has_items = lengths[k++] == longest), ...);
        return longest;
    }
    LS_FN Value item(const State &all, int64_t rank) const {
        return {{(all.OpenPart<Parts>::has_items
                      ? typename Parts::F{frame}.item(all.OpenPart<Parts>::state, rank)
                      : One::identity())...}};
    }

    // Stands for a team, and gives each part its result.
    struct Finished {
        int64_t list;
        const Value &value;
        int next;

        template <class Op, class F> LS_FN typename One::Value fold(const F &) {
            return value.of[next++];
        }
        LS_FN bool delivers() const {
            return true;
        }
    };
    LS_FN void operator()(int64_t list, const Value &value) const {
        Frame own = frame;
        Finished finished = {list, value, 0};
        (Parts::run(finished, own), ...);
    }
};

} // namespace detail

// For float sums or products that do not depend on each other. No team can share such a fold.
template <class Frame, class First, class... Rest>
void fold_abreast(Call &call, int64_t lists, const Frame &frame, Pass<First, Rest...>) {
    static_assert((std::is_same_v<typename First::Op, typename Rest::Op> && ...), "one Op");
    using All = detail::Abreast<Frame, typename First::Op, First, Rest...>;
    reduce_lists<All>(call, lists, All{frame}, All{frame});
}

} // namespace LS_BACK_END
} // namespace ls

#if defined __CUDACC__ && !defined LS_THREAD_PER_LIST
#include "lockstep/primitives/pass_lists.cuh"
#else
namespace ls {
inline namespace LS_BACK_END {

template <class Frame, class Inputs, class First, class... Rest>
void pass_lists(Call &call, int64_t lists, Frame frame, Inputs, Pass<First, Rest...>) {
    const auto run = [&](auto part) {
        using Part = decltype(part);
#ifndef __CUDACC__
        map(call, lists, [&](int64_t list) {
            const int64_t first = Lengths<typename First::F>{{frame}}(list);
            const int64_t own = Lengths<typename Part::F>{{frame}}(list);
            if (first != own && first != 0 && own != 0) {
                call.fail("the parts of a pass give a list different lengths");
            }
        });
#endif
        if constexpr (std::is_void_v<typename Part::Op>) {
            expand(call, lists, typename Part::F{frame});
        } else {
            const auto sink = Part::sink(call, lists, frame);
            reduce_lists<typename Part::Op>(call, lists, typename Part::F{frame}, sink);
        }
    };
    run(First{});
    (run(Rest{}), ...);
}

} // namespace LS_BACK_END
} // namespace ls
#endif

#endif
