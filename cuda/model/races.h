// Finds what would be a race on a GPU: two iterations of one primitive on one element, of which at
// least one stores.
#ifndef LOCKSTEP_CUDA_MODEL_RACES_H
#define LOCKSTEP_CUDA_MODEL_RACES_H

#include "lockstep/primitives/call.h"

#include <array>
#include <memory>
#include <vector>

namespace ls {
inline namespace on_model {
namespace detail {

// One word for each element that the current primitive has touched, in pages found by hashing.
// Iterations are numbered on from one primitive to the next, so old words need no clearing.
class Shadow {
  public:
    uint64_t &word_for(const void *element, size_t size);
    void forget();

    uint64_t next_iteration = 1;

  private:
    static constexpr uintptr_t page_elements = 64;
    using Page = std::array<uint64_t, page_elements>;
    struct Entry {
        uintptr_t key;
        uint64_t epoch;
        Page *page;
    };

    Entry &find(uintptr_t key);
    void grow();

    std::vector<Entry> directory_ = std::vector<Entry>(64);
    std::vector<std::unique_ptr<Page>> pages_;
    size_t pages_used_ = 0;
    uint64_t epoch_ = 1;
};

// Watches this thread's loads and stores for as long as one primitive runs.
class Watch {
  public:
    Watch(Call &call, const char *primitive);
    ~Watch();
    Watch(const Watch &) = delete;
    Watch &operator=(const Watch &) = delete;

    // Returns the first of `count` numbers that no iteration has had.
    uint64_t new_iterations(int64_t count) {
        const uint64_t first = shadow_.next_iteration;
        shadow_.next_iteration += static_cast<uint64_t>(count);
        return first;
    }

    // Says who makes the accesses that follow.
    void enter(uint64_t iteration) {
        iteration_ = iteration;
        pure_ = false;
    }
    void enter_pure(uint64_t iteration) {
        iteration_ = iteration;
        pure_ = true;
    }

    void touch(const void *element, size_t size, bool stores);

  private:
    Call &call_;
    Shadow &shadow_;
    const char *primitive_;
    uint64_t first_iteration_;
    uint64_t iteration_ = 0;
    bool pure_ = false;
};

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
