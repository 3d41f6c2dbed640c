// A context's scratch memory: a stack that grows by blocks and never waits for the stream.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_ARENA_H
#define LOCKSTEP_CUDA_PRIMITIVES_ARENA_H

#include "lockstep/primitives/launch.cuh"

#include <vector>

namespace ls::on_cuda::detail {

class Arena {
  public:
    explicit Arena(cudaStream_t stream) : stream_(stream) {}

    // For `bytes` far below SIZE_MAX.
    cudaError_t take(size_t bytes, void **memory);

    ArenaMark mark() const {
        return top_;
    }
    void rewind(ArenaMark mark) {
        top_ = mark;
    }

    // Ends a call. If it needed several blocks, the next call gets a single one that holds as much.
    void reset();

    // Gives all memory back to the device.
    void clear();

  private:
    struct Block {
        char *memory;
        size_t bytes;
    };

    cudaError_t add_block(size_t bytes);

    cudaStream_t stream_;
    std::vector<Block> blocks_;
    ArenaMark top_ = {};
    size_t most_in_use_ = 0;
};

} // namespace ls::on_cuda::detail

#endif
