// A context's scratch memory: a stack that grows by blocks and never waits for the stream.
#ifndef LOCKSTEP_CUDA_PRIMITIVES_ARENA_H
#define LOCKSTEP_CUDA_PRIMITIVES_ARENA_H

#include "lockstep/primitives/launch.cuh"

#include <vector>

namespace ls::on_cuda::detail {

class Arena {
  public:
    explicit Arena(cudaStream_t stream) : stream_(stream) {}

    // For a device that has no memory pools.
    void do_without_pools() {
        has_pools_ = false;
    }
    // With no functions, the memory is CUDA's own.
    void set_allocator(const lockstep_cuda_allocator &allocator) {
        clear();
        allocator_ = allocator;
    }

    // For `bytes` far below SIZE_MAX.
    cudaError_t take(size_t bytes, void **memory);

    ArenaMark mark() const {
        return top_;
    }
    void rewind(ArenaMark mark) {
        top_ = mark;
    }

    // Ends a call. If it needed several blocks, the next call gets a single one that holds as much.
    // A caller's allocator gets everything back.
    void reset();

    // Gives all memory back to the device.
    void clear();

  private:
    struct Block {
        char *memory;
        size_t bytes;
    };

    cudaError_t add_block(size_t bytes);
    void free_block(const Block &block);

    cudaStream_t stream_;
    bool has_pools_ = true;
    lockstep_cuda_allocator allocator_ = {};
    std::vector<Block> blocks_;
    ArenaMark top_ = {};
    size_t most_in_use_ = 0;
};

} // namespace ls::on_cuda::detail

#endif
