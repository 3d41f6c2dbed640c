// The CUDA context.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_CONTEXT_H
#define LOCKSTEP_CUDA_PRIMITIVES_CONTEXT_H

#include "cuda/primitives/arena.h"

#include <unordered_map>

namespace ls::on_cuda::detail {

struct Context {
    explicit Context(cudaStream_t on) : stream(on), arena(on) {}

    // Takes what the context needs of the current device.
    cudaError_t acquire();
    // Waits for the stream and gives that back. Also allowed after a failed acquire.
    void release();

    // Whether work on the stream would go into a graph.
    bool stream_is_captured() const;

    cudaStream_t stream;
    int device = 0;
    int callers_device = 0;          // made current again when a call ends
    void *callers_context = nullptr; // the driver's, if that is another device; null for none
    bool refused_capture = false;    // in this call
    int multiprocessors = 0;
    int threads_per_multiprocessor = 0;
    int most_threads = 0; // in a block
    int most_shared_bytes = 0;
    std::unordered_map<const void *, Fit> fits; // by kernel

    Arena arena;
    Counters *counters = nullptr;
    bool counters_are_zero = false;
    int queue_turn = 0, scan_turn = 0;
    int spent_statuses = 0;      // in the set that the last scan took
    void *read_buffer = nullptr; // pinned

    char message[256] = "";

    // For the harness.
    bool failed_since_wait = false;
    bool poisons = false;
    uint64_t poison_seed = 0;
};

constexpr char no_capture[] = "the stream is being captured into a graph, which is not supported";

// Makes a failure the call's runtime error. Returns whether the call is still ok.
bool check(Call &call, cudaError_t status, const char *doing);

// Null, and a runtime error, if there is no room.
void *take_scratch(Call &call, int64_t count, size_t size);

} // namespace ls::on_cuda::detail

#endif
