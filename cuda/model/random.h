// Everything that a GPU leaves to chance, drawn from one seed.
#ifndef LOCKSTEP_CUDA_MODEL_RANDOM_H
#define LOCKSTEP_CUDA_MODEL_RANDOM_H

#include "lockstep/primitives/partition.h"

#include <cstring>

namespace ls {
inline namespace on_model {
namespace detail {

class Random {
  public:
    void seed(uint64_t seed) {
        // Twice through the generator, so that neighbouring seeds start far apart.
        state_ = seed;
        state_ = next();
        state_ ^= next() << 32;
    }

    int below(int bound) {
        return static_cast<int>((next() * static_cast<uint64_t>(bound)) >> 32);
    }

    void poison(void *memory, size_t bytes) {
        std::memset(memory, 1 + below(255), bytes);
    }

    // Visits each of [begin, end) once. Blocks are shuffled and then their insides, because a full
    // shuffle of a large range would miss the cache at every element.
    template <class Visit> void in_any_order(int64_t begin, int64_t end, const Visit &visit) {
        if (end <= begin) {
            return;
        }
        int shift = 0;
        while ((end - begin - 1) >> shift >= fan_out) {
            shift += fan_out_bits;
        }
        const int blocks = static_cast<int>((end - begin - 1) >> shift) + 1;
        uint8_t waiting[fan_out];
        for (int i = 0; i < blocks; i++) {
            waiting[i] = static_cast<uint8_t>(i);
        }
        for (int left = blocks; left > 0; left--) {
            const int pick = below(left);
            const int64_t start = begin + (int64_t{waiting[pick]} << shift);
            waiting[pick] = waiting[left - 1];
            if (shift == 0) {
                visit(start);
            } else {
                in_any_order(start, start + lesser(int64_t{1} << shift, end - start), visit);
            }
        }
    }

  private:
    static constexpr int fan_out_bits = 6;
    static constexpr int fan_out = 1 << fan_out_bits;

    // The high half of a linear congruential generator with Knuth's 64-bit constants.
    uint64_t next() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return state_ >> 32;
    }

    uint64_t state_ = 0;
};

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
