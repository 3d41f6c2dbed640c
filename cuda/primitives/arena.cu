#include "cuda/primitives/arena.h"

namespace ls::on_cuda::detail {
namespace {

constexpr size_t alignment = 256;
constexpr size_t smallest_block = size_t{1} << 20;

} // namespace

cudaError_t Arena::add_block(size_t bytes) {
    void *memory = nullptr;
    cudaError_t status = cudaSuccess;
    if (allocator_.allocate == nullptr) {
        status = has_pools_ ? cudaMallocAsync(&memory, bytes, stream_) : cudaMalloc(&memory, bytes);
    } else {
        allocator_.allocate(allocator_.user, &memory, bytes, stream_);
        if (memory == nullptr) {
            status = cudaErrorMemoryAllocation;
        } else if (reinterpret_cast<uintptr_t>(memory) % alignment != 0) {
            free_block({static_cast<char *>(memory), bytes});
            status = cudaErrorMisalignedAddress;
        }
    }
    if (status == cudaSuccess) {
        blocks_.push_back({static_cast<char *>(memory), bytes});
    } else {
        cudaGetLastError(); // or CUB would take this failure for its own
    }
    return status;
}

void Arena::free_block(const Block &block) {
    if (allocator_.release != nullptr) {
        allocator_.release(allocator_.user, block.memory, block.bytes, stream_);
    } else if (has_pools_) {
        cudaFreeAsync(block.memory, stream_);
    } else {
        cudaStreamSynchronize(stream_);
        cudaFree(block.memory);
    }
}

cudaError_t Arena::take(size_t bytes, void **memory) {
    bytes = (bytes + alignment - 1) / alignment * alignment;
    while (top_.block < blocks_.size() && blocks_[top_.block].bytes - top_.offset < bytes) {
        top_.block++;
        top_.offset = 0;
    }
    if (top_.block == blocks_.size()) {
        const size_t needed = greater(bytes, smallest_block);
        const bool remembered = blocks_.empty() && most_in_use_ > needed;
        if (!remembered || add_block(most_in_use_) != cudaSuccess) {
            if (const cudaError_t status = add_block(needed); status != cudaSuccess) {
                return status;
            }
        }
    }
    *memory = blocks_[top_.block].memory + top_.offset;
    top_.offset += bytes;
    top_.bytes_in_use += bytes;
    most_in_use_ = greater(most_in_use_, top_.bytes_in_use);
    return cudaSuccess;
}

void Arena::reset() {
    if (allocator_.release != nullptr) {
        clear();
    } else if (blocks_.size() > 1) {
        const size_t most = most_in_use_;
        clear();
        most_in_use_ = most;
    }
    top_ = {};
}

void Arena::clear() {
    for (const Block &block : blocks_) {
        free_block(block);
    }
    blocks_.clear();
    top_ = {};
    most_in_use_ = 0;
}

} // namespace ls::on_cuda::detail
