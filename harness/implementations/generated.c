/* What Lockstep generates from a spec. */
#include "harness/implementations/implementation.h"

const Implementation reference_row = {
    .name = "reference",
    .traits = GENERATED | TAKES_SPARSE,
    .library = LIBRARY_REFERENCE,
    .open = open_from_suite,
    .bind = bind_symbol,
    .call = call_symbol,
    .placements = {PLACE_BANDS},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = INT64_MAX,
};

/* It tracks every store, which larger cases cannot afford. */
const Implementation model_row = {
    .name = "model",
    .traits = GENERATED | TINY_TILES,
    .library = LIBRARY_MODEL,
    .open = open_with_device,
    .bind = bind_symbol,
    .prefix = "lockstep_model_",
    .call = call_symbol,
    .placements = {PLACE_BANDS},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = LARGEST_FOR_ALL,
};

const Implementation cuda_row = {
    .name = "cuda",
    .traits = GENERATED | ON_GPU,
    .library = LIBRARY_CUDA,
    .open = open_with_device,
    .bind = bind_symbol,
    .prefix = "lockstep_cuda_",
    .call = call_symbol,
    .placements = {PLACE_DEVICE},
    .largest_scheduled = INT64_MAX,
    .largest = INT64_MAX,
};
