// CUB's radix sort, compiled once.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_RADIX_H
#define LOCKSTEP_CUDA_PRIMITIVES_RADIX_H

#include "lockstep/primitives/call.h"

namespace ls::on_cuda::detail {

// Reorders the payload, stably, so that the low `key_bits` of the keys ascend. Returns the sorted
// keys, which last until the next primitive takes memory.
const uint64_t *radix_sort(Call &call, int64_t n, uint64_t *keys, int key_bits, uint64_t *payload);

} // namespace ls::on_cuda::detail

#endif
