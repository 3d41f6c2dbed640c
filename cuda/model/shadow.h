// Who has touched each element, in the primitive that is running.
#ifndef LOCKSTEP_CUDA_MODEL_SHADOW_H
#define LOCKSTEP_CUDA_MODEL_SHADOW_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace ls {
inline namespace on_model {
namespace detail {

struct Touch {
    uint64_t iteration : 41; // 0 for nobody
    uint64_t line : 21;
    uint64_t access : 2;
};

// Two iterations are enough: any later one differs from at least one of them.
struct Touches {
    Touch first, other;
};

// From `first` on, iterations are the elements of `list`, or of the outer loop if that is -1.
struct Numbering {
    uint64_t first;
    int64_t list, rank;
};

// Its pages are found by hashing, and kept for the next primitive.
class Shadow {
  public:
    Touches &of(uintptr_t element, size_t size);
    void forget();

    std::vector<Numbering> numberings;

  private:
    static constexpr uintptr_t page_elements = 32;
    using Page = std::array<Touches, page_elements>;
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

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
