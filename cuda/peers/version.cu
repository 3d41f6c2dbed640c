// Tells the benchmark which CUB its peers are.
#include "cuda/peers/peer.cuh"

#include <cub/version.cuh>

LS_EXPORT int lockstep_cub_version() {
    return CUB_VERSION;
}
