#include "cuda/model/shadow.h"

namespace ls {
inline namespace on_model {
namespace detail {

Shadow::Entry &Shadow::find(uintptr_t key) {
    const size_t mask = directory_.size() - 1;
    size_t at = (key * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (directory_[at].epoch == epoch_ && directory_[at].key != key) {
        at = (at + 1) & mask;
    }
    return directory_[at];
}

void Shadow::grow() {
    std::vector<Entry> old(directory_.size() * 4);
    old.swap(directory_);
    for (const Entry &entry : old) {
        if (entry.epoch == epoch_) {
            find(entry.key) = entry;
        }
    }
}

Touches &Shadow::of(uintptr_t element, size_t size) {
    // An array is always accessed as one type, so its elements can be numbered densely.
    const int scale = __builtin_ctzl(size);
    const uintptr_t index = element >> scale;
    const uintptr_t key = index - index % page_elements + static_cast<uintptr_t>(scale);
    Entry *entry = &find(key);
    if (entry->epoch != epoch_) {
        if (2 * pages_used_ >= directory_.size()) {
            grow();
            entry = &find(key);
        }
        if (pages_used_ == pages_.size()) {
            pages_.push_back(std::make_unique<Page>());
        }
        *entry = {key, epoch_, pages_[pages_used_++].get()};
        *entry->page = {};
    }
    return (*entry->page)[index % page_elements];
}

void Shadow::forget() {
    epoch_++;
    pages_used_ = 0;
    numberings.clear();
}

} // namespace detail
} // namespace on_model
} // namespace ls
