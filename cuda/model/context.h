// The model's context.
#ifndef LOCKSTEP_CUDA_MODEL_CONTEXT_H
#define LOCKSTEP_CUDA_MODEL_CONTEXT_H

#include "cuda/model/extents.h"
#include "cuda/model/random.h"
#include "cuda/model/shadow.h"

#include <vector>

namespace ls {
inline namespace on_model {
namespace detail {

struct Context {
    Random random;
    Shadow shadow;
    Extents extents;
    // Each piece of scratch is a heap block of its own, so that ASan knows its exact bounds.
    std::vector<void *> scratch;
    size_t scratch_bytes = 0;
    char message[512] = "";
    bool failed_since_wait = false;
};

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
