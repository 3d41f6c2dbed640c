// Sizing and launching the primitives' grids.
#include "cuda/primitives/context.h"
#include "lockstep/primitives/queue.cuh"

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

int resident_blocks(Call &call, const void *kernel, int threads) {
    Context &context = call.context();
    int &blocks = context.resident_blocks[kernel];
    if (blocks == 0 && call.ok()) {
        int each = 0;
        if (check(call, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, 0),
                  "loading a kernel")) {
            blocks = each * context.multiprocessors;
        }
    }
    return greater(blocks, 1);
}

int striding_blocks(Call &call, int64_t wanted, int threads) {
    constexpr int waves = 16;
    return static_cast<int>(lesser<int64_t>(wanted, waves * resident_threads(call) / threads));
}

void launch_kernel(Call &call, const void *kernel, int64_t blocks, int threads, void **arguments) {
    if (call.ok()) {
        check(call,
              cudaLaunchKernel(kernel, static_cast<unsigned>(blocks), threads, arguments, 0,
                               call.context().stream),
              "launching a kernel");
    }
}

FirstPass plan_first_pass(Call &call, Temporaries &temporaries, int64_t lists, bool spread) {
    const int64_t warps = 2 * resident_threads(call) / LS_WARP;
    const int each = spread ? lists_per_warp(lists, warps, LS_WARP) : LS_WARP;
    const int blocks =
        striding_blocks(call, divide_up(lists, each * warps_per_lists_block), LS_LISTS_BLOCK);
    const int capacity = static_cast<int>(lesser<int64_t>(lists, LS_QUEUE));
    return {
        lists, each, blocks, {temporaries.take<QueuedList>(capacity), counters(call), capacity}};
}

Temporaries::Temporaries(Call &call) : call_(call), mark_(call.context().arena.mark()) {}

Temporaries::~Temporaries() {
    call_.context().arena.rewind(mark_);
}

void *Temporaries::take_elements(int64_t count, size_t size) {
    return take_scratch(call_, count, size);
}

} // namespace ls::on_cuda::detail
