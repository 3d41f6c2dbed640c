// The part of sort_short that needs no functor: sizing its passes, and binning lists between them.
#include "cuda/primitives/context.h"
#include "lockstep/primitives/sort_short.cuh"

namespace ls::on_cuda::detail {
namespace {

__global__ void __launch_bounds__(LS_BLOCK)
    bin_lists(PassedLists passed, int64_t count, Bins starts, Bins *filled, int64_t *binned,
              LeftLists left) {
    const int64_t k = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const PassedLists::List list = passed.lists[lesser(k, count - 1)];
    const int bin = k < count ? passed.bin_of(list.length) : -1;
    const unsigned long long at = take_number(filled->counts, bin);
    if (bin == left_bin) {
        left.lists[at] = list.number;
        left.lengths[at] = list.length;
    } else if (k < count) {
        binned[starts.counts[bin] + at] = list.number;
    }
}

} // namespace

int sort_span(const Fit &fit, int64_t lists, bool may_be_bare) {
    const int64_t warps = int64_t{turns_per_warp} * fit.resident * fit.warps();
    return may_be_bare ? greater(lists_per_warp(lists, warps, enough_bare_lists),
                                 lists_per_warp(lists, turns_per_warp * warps, most_sorted_lists))
                       : lists_per_warp(lists, warps, most_sorted_lists);
}

Fit fit_block_sort(Call &call, const void *kernel, int threads, int shared_per_thread) {
    Context &context = call.context();
    const int limit = context.most_shared_bytes;
    if (context.fits.count(kernel) == 0 && call.ok()) {
        const auto ask = [&](cudaDeviceAttr attribute) {
            int bytes = 0;
            check(call, cudaDeviceGetAttribute(&bytes, attribute, context.device),
                  "loading a kernel");
            return bytes;
        };
        const int most =
            lesser(ask(cudaDevAttrMaxSharedMemoryPerBlockOptin), threads * shared_per_thread);
        // A lower limit is that of limit_blocks.
        if (limit == ask(cudaDevAttrMaxSharedMemoryPerBlock) && most > limit &&
            check(call,
                  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most),
                  "loading a kernel")) {
            context.most_shared_bytes = most;
        }
    }
    const Fit fit = fit_kernel(call, kernel, threads, shared_per_thread);
    context.most_shared_bytes = limit;
    return fit;
}

LeftLists sort_passed(Call &call, const PassedLists &passed, const Fit &fit, const void *entries,
                      const void *f) {
    const SortTally tally = call.read(passed.tally);
    const auto count = static_cast<int64_t>(tally.count);
    if (count == 0) {
        return {};
    }
    check(call, cudaMemsetAsync(passed.tally, 0, sizeof tally, call.context().stream), "sorting");
    LeftLists left = {static_cast<int64_t>(tally.bins.counts[left_bin]),
                      call.scratch<int64_t>(count), call.scratch<int64_t>(count + 1)};
    int64_t *binned = call.scratch<int64_t>(count - left.count);
    Bins *filled = call.zeros<Bins>(1);
    Bins starts = {};
    for (int bin = left_bin + 2; bin < sort_bins; bin++) {
        starts.counts[bin] = starts.counts[bin - 1] + tally.bins.counts[bin - 1];
    }
    const Kernel binning(call, bin_lists, LS_BLOCK);
    binning.launch(call, divide_up(count, binning.threads), passed, count, starts, filled, binned,
                   left);
    if (!call.ok() || left.count == count) {
        return call.ok() ? left : LeftLists{};
    }

    BlockLists pass = {binned, left, &filled->counts[left_bin]};
    void *arguments[] = {&pass, const_cast<void *>(entries), const_cast<void *>(f)};
    int64_t gathered = 0, to_come = count - left.count;
    for (int warps = left_bin + 1; to_come > 0; warps++) {
        gathered += static_cast<int64_t>(tally.bins.counts[warps]);
        // A bin that would not fill the device goes with the next.
        if (gathered == to_come || gathered * warps >= int64_t{fit.resident} * fit.warps()) {
            const Fit sized = {fit.kernel, warps * LS_WARP, fit.shared_bytes / fit.warps() * warps};
            launch_kernel(call, sized, gathered, arguments);
            pass.lists += gathered;
            to_come -= gathered;
            gathered = 0;
        }
    }
    left.count = static_cast<int64_t>(call.read(pass.left_count));
    return left;
}

} // namespace ls::on_cuda::detail
