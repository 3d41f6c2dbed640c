// Where the arrays of one call lie: its arguments, and its scratch memory.
#ifndef LOCKSTEP_CUDA_MODEL_EXTENTS_H
#define LOCKSTEP_CUDA_MODEL_EXTENTS_H

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ls {
inline namespace on_model {
namespace detail {

struct Extent {
    uintptr_t start, end;
    const char *name; // null for scratch memory
};

class Extents {
  public:
    void add(const void *start, size_t bytes, const char *name) {
        const auto at = reinterpret_cast<uintptr_t>(start);
        all_.push_back({at, at + bytes, name});
        is_sorted_ = false;
    }

    void clear() {
        all_.clear();
        is_sorted_ = false;
    }

    // The one that `address` lies in or ends, or else null. Of aliases, the longest.
    const Extent *find(uintptr_t address) {
        if (!is_sorted_) {
            std::sort(all_.begin(), all_.end(), [](const Extent &a, const Extent &b) {
                return a.start != b.start ? a.start < b.start : a.end < b.end;
            });
            std::fill_n(recent_, recent_count, Recent{UINTPTR_MAX, nullptr, 0});
            is_sorted_ = true;
        }
        Recent &recent = recent_[slot_of(address)];
        if (recent.address != address) {
            const auto after =
                std::upper_bound(all_.begin(), all_.end(), address,
                                 [](uintptr_t at, const Extent &e) { return at < e.start; });
            const bool found = after != all_.begin() && address <= after[-1].end;
            recent = {address, found ? &after[-1] : nullptr, found ? after[-1].end - address : 0};
        }
        return recent.extent;
    }

    // Whether a recent `find` shows that the element is inside. Most loads need no more.
    bool surely_holds(uintptr_t array, int64_t i, size_t size) const {
        const Recent &recent = recent_[slot_of(array)];
        return is_sorted_ && recent.address == array && static_cast<uint64_t>(i) < UINT32_MAX &&
               (static_cast<uint64_t>(i) + 1) * size <= recent.bytes_left;
    }

  private:
    struct Recent {
        uintptr_t address;
        const Extent *extent;
        size_t bytes_left;
    };
    static constexpr int recent_bits = 5;
    static constexpr int recent_count = 1 << recent_bits;

    static size_t slot_of(uintptr_t address) {
        return address * 0x9e3779b97f4a7c15U >> (64 - recent_bits);
    }

    std::vector<Extent> all_;
    Recent recent_[recent_count] = {};
    bool is_sorted_ = false;
};

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
