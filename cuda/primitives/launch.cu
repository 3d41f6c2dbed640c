// Sizing and launching the primitives' grids.
#include "cuda/primitives/context.h"
#include "lockstep/primitives/typical.cuh"

#include <cinttypes>

namespace ls::on_cuda::detail {

Counters *counters(Call &call) {
    Context &context = call.context();
    if (!context.counters_are_zero && call.ok()) {
        context.counters_are_zero =
            check(call, cudaMemsetAsync(context.counters, 0, sizeof(Counters), context.stream),
                  "clearing counters");
    }
    return context.counters;
}

int resident_threads(Call &call) {
    return call.context().multiprocessors * call.context().threads_per_multiprocessor;
}

Fit fit_kernel(Call &call, const void *kernel, int threads, int shared_per_thread) {
    Context &context = call.context();
    if (const auto known = context.fits.find(kernel); known != context.fits.end()) {
        return known->second;
    }
    cudaFuncAttributes needs = {};
    if (call.ok()) {
        check(call, cudaFuncGetAttributes(&needs, kernel), "loading a kernel");
    }
    for (; threads >= LS_WARP && call.ok(); threads /= 2) {
        const int shared = threads * shared_per_thread;
        int each = 0;
        // A kernel's own limit on threads is where its registers run out.
        if (threads <= lesser(needs.maxThreadsPerBlock, context.most_threads) &&
            shared + static_cast<int>(needs.sharedSizeBytes) <= context.most_shared_bytes &&
            check(call,
                  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared),
                  "loading a kernel") &&
            each > 0) {
            return context.fits[kernel] = {kernel, threads, shared, each * context.multiprocessors,
                                           needs.ptxVersion >= 90};
        }
    }
    call.fail("the device has too few registers or too little shared memory for one warp");
    return {kernel, LS_WARP, 0, 1, false};
}

void limit_blocks(Call &call, int threads, int shared_bytes) {
    Context &context = call.context();
    context.most_threads = lesser(context.most_threads, threads);
    context.most_shared_bytes = lesser(context.most_shared_bytes, shared_bytes);
    context.fits.clear();
}

void launch_kernel(Call &call, const Fit &fit, int64_t blocks, void **arguments, bool early) {
    cudaLaunchAttribute overlap = {cudaLaunchAttributeProgrammaticStreamSerialization};
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {static_cast<unsigned>(blocks),
                                       static_cast<unsigned>(fit.threads),
                                       static_cast<size_t>(fit.shared_bytes),
                                       call.context().stream,
                                       &overlap,
                                       early && fit.can_wait ? 1U : 0U};
    if (call.ok()) {
        check(call, cudaLaunchKernelExC(&config, fit.kernel, arguments), "launching a kernel");
    }
}

Queue make_queue(Call &call, Temporaries &temporaries, int64_t lists) {
    const int capacity = static_cast<int>(lesser<int64_t>(lists, LS_QUEUE));
    const int turn = call.context().queue_turn ^= 1;
    QueueCounters *counts = counters(call)->queues;
    return {temporaries.take<QueuedList>(capacity), counts + turn, counts + (turn ^ 1), capacity};
}

int spread_lists(Call &call, int64_t lists, int64_t takers, int most) {
    // Otherwise only a check's largest cases would show what is done with many lists at once.
    if (const Context &context = call.context(); context.poisons && context.poison_seed % 2 != 0) {
        return most >> context.poison_seed / 2 % 3;
    }
    return lists_per_warp(lists, takers, most);
}

int spread_lists(Call &call, int64_t lists) {
    return spread_lists(call, lists, turns_per_warp * resident_threads(call) / LS_WARP, LS_WARP);
}

Batches plan_batches(Call &call, const Fit &fit, int64_t lists, int lists_per_warp) {
    constexpr int64_t most_batches = INT32_MAX;
    const int64_t batches = divide_up(lists, lists_per_warp);
    if (batches > most_batches) {
        call.fail("out of memory: a loop takes at most %" PRId64 " lists", most_batches * LS_WARP);
    }
    const int blocks = fit.striding_blocks(divide_up(batches, fit.warps()));
    return {lists, static_cast<unsigned>(lists_per_warp), static_cast<unsigned>(batches),
            static_cast<unsigned>(blocks * fit.warps()), blocks};
}

Typical plan_typical(Call &call, const Fit &first, const Fit &second, int64_t lists, bool is_narrow,
                     bool is_tree) {
    // The warps of a block get unequal parts of a tree, so blocks need more of those, and longer.
    const bool fill_blocks = lists >= second.resident * (is_tree ? 4 : 2);
    const bool keep_memory_busy =
        fill_blocks || (!is_tree && lists >= second.resident * fewest_even_lists / 10);
    const int kept = (is_narrow ? narrow_kept_list : LS_LONG_LIST) * (is_tree ? 2 : 1);
    const bool fill_warps = lists >= first.resident * first.warps();
    return {keep_memory_busy ? lists : 0,
            spread_lists(call, lists, turns_per_block * second.resident, typical_batch),
            fill_warps ? kept : 0, !fill_blocks};
}

Temporaries::Temporaries(Call &call) : call_(call), mark_(call.context().arena.mark()) {}

Temporaries::~Temporaries() {
    call_.context().arena.rewind(mark_);
}

void *Temporaries::take_elements(int64_t count, size_t size) {
    return take_scratch(call_, count, size);
}

} // namespace ls::on_cuda::detail
