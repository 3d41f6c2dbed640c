// The parallel primitives: on CUB under nvcc, and their host model under any other compiler.
//
// All are ordered on the call's stream, only those that say so wait, and none does anything after a
// runtime error. A negative count means 0. Functors are copied to the device, so they hold only
// plain values. "Pure" means that a function stores nothing and may be called any number of times.
//
// A list functor has a trivially copyable `State`, a pure `int64_t open(int64_t list, State &)`
// that returns the list's length, and `item(const State &, int64_t rank)`.
//
//   map(call, n, f)                        f(k) once for each k in [0, n)
//   expand(call, lists, f)                 f.item once for each element of each list
//   reduce<Op>(call, n, f, sink)           sink(0, the fold of pure f(k)), also when n is 0
//   reduce_lists<Op>(call, lists, f, sink) sink(list, the fold of pure f.item) for every list
//   scan(call, n, f, sink, total)          sink(k, the wrapping sum of pure f before k), after the
//                                          last call of f(k); the whole sum goes to *total
//   scan_with<Op>(call, n, f, sink)        sink(k, the join of pure f up to and including k), after
//                                          the last call of f(k); join need not commute
//
// The functor of an expand or a scan_expand may have a pure `ls_amount(const State &, int64_t
// rank)`, a bool or an int64_t. Its item then also gets the wrapping sum of the amounts before it
// in its list. If it has `ls_skips_unmarked`, items whose amount is false may be left out.
//
// Two more scans stop where a sequential loop would fail. Nothing is stored at or after the first k
// that stops, and one thread calls finish(that k or -1, the sum before it) in no particular order.
//
//   scan_until(call, n, f, sink, finish)   as scan, where f(k) returns a Step
//   scan_expand(call, lists, steps, f, sink, finish)
//                                          scan_until over `steps`, and in the same pass expand
//                                          over f, with f.open(list, state, the sum before it). A
//                                          list may be opened again after its sink and its items.
//
// One sort hands its lists straight to an expand, but only where both are short.
//
//   sort_short(call, lists, entries, f, left)
//                                          sorts each list of pure `entries`, whose item is an
//                                          Entry, and expands over f, with f.open(list, state, a
//                                          View of the values in order). A list that is too long
//                                          for either gets no f.item, and is listed in `left`. It
//                                          waits.
//
// folds.cuh has the Ops; passes.cuh, the primitive that takes several stages;
// primitives/compiled.h, sorts.h and sort_keys.h, those that are not templates.
#ifndef LOCKSTEP_PRIMITIVES_CUH
#define LOCKSTEP_PRIMITIVES_CUH

#include "lockstep/folds.cuh"
#include "lockstep/primitives/base.h"
#include "lockstep/primitives/call.h"
#include "lockstep/primitives/compiled.h"
#include "lockstep/primitives/tree.h"

#if defined LS_THREAD_PER_LIST
#include "lockstep/peers/thread_per_list.cuh"
#elif defined __CUDACC__
#include "lockstep/primitives/expand.cuh"
#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/reduce.cuh"
#include "lockstep/primitives/reduce_lists.cuh"
#include "lockstep/primitives/scan.cuh"
#include "lockstep/primitives/scan_expand.cuh"
#include "lockstep/primitives/scan_with.cuh"
#include "lockstep/primitives/sort_short.cuh"
#include "lockstep/primitives/sorts.h"
#else
#include "lockstep/model/primitives.h"
#include "lockstep/model/sort_short.h"
#include "lockstep/primitives/sorts.h"
#endif

#endif
