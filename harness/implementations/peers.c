/* What a benchmark times beside the generated CUDA. */
#include <dlfcn.h>
#include <stdio.h>

#include "harness/implementations/implementation.h"

bool peer_applies(const Instance *instance) {
    bool (*applies)(void) = (bool (*)(void))dlsym(instance->library, LS_THREAD_PER_LIST_APPLIES);
    return !applies || applies();
}

void describe_peers(const Instance *instance, char *text, size_t capacity) {
    int (*version)(void) = (int (*)(void))dlsym(instance->library, "lockstep_cub_version");
    if (version)
        snprintf(text, capacity, "%d.%d.%d", version() / 100000, version() / 100 % 1000,
                 version() % 100);
}

const Implementation thread_per_list_row = {
    .name = "thread-per-list",
    .traits = PEER | ON_GPU,
    .library = LIBRARY_THREAD_PER_LIST,
    .open = open_with_device,
    .bind = bind_symbol,
    .prefix = "lockstep_cuda_",
    .call = call_symbol,
    .placements = {PLACE_DEVICE},
    .largest = INT64_MAX,
};

const Implementation stock_cub_row = {
    .name = "cub",
    .traits = PEER | ON_GPU,
    .library = LIBRARY_PEERS,
    .open = open_with_device,
    .bind = bind_symbol,
    .prefix = "lockstep_cub_",
    .call = call_symbol,
    .placements = {PLACE_DEVICE},
    .largest = INT64_MAX,
};
