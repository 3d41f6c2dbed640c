// The stock CUB algorithms that `lockstep bench` times beside the generated kernels. Each is
// exported as lockstep_cub_SYMBOL, with the arguments of lockstep_cuda_SYMBOL. They check nothing,
// and cover only the inputs that the benchmark draws.
#ifndef LOCKSTEP_CUDA_PEERS_PEER_CUH
#define LOCKSTEP_CUDA_PEERS_PEER_CUH

#include "cuda/primitives/context.h"
#include "lockstep/primitives/map.cuh"

// Calls algorithm(memory, bytes, stream) twice, as CUB asks: for the size, and then to run.
template <class Algorithm> lockstep_error run_cub(ls::Call &call, const Algorithm &algorithm) {
    size_t bytes = 0;
    const auto run = [&](void *memory) {
        return call.ok() &&
               ls::detail::check(call, algorithm(memory, bytes, call.context().stream), "in CUB");
    };
    if (run(nullptr)) {
        run(call.scratch<char>(static_cast<int64_t>(bytes)));
    }
    return call.finish();
}

#endif
