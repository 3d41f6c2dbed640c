// The model of a scan that may stop, which scan_until and scan_expand share.
#ifndef LOCKSTEP_CUDA_MODEL_SCANNED_H
#define LOCKSTEP_CUDA_MODEL_SCANNED_H

#include "cuda/model/monitor.h"
#include "lockstep/model/primitives.h"

namespace ls {
inline namespace on_model {
namespace detail {

struct Scanned {
    const int64_t *sums;
    int64_t count; // before the stop
};

// Step k runs as iteration `steps + k`, and its sink as `sinks + k`.
Scanned scan_and_deliver(Call &call, Monitor &monitor, int64_t n, const ErasedScan &scan,
                         uint64_t steps, uint64_t sinks);

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
