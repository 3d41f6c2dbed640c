#include "cuda/model/races.h"

#include "cuda/model/context.h"

namespace ls {
inline namespace on_model {
namespace detail {
namespace {

thread_local Watch *watching = nullptr;

// A shadow word is the first iteration to touch its element, above these flags.
constexpr uint64_t stored = 1;
constexpr uint64_t loaded_by_others = 2;
constexpr int flag_bits = 2;

} // namespace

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

uint64_t &Shadow::word_for(const void *element, size_t size) {
    // An array is always accessed as one type, so its elements can be numbered densely.
    const int scale = __builtin_ctzl(size);
    const uintptr_t index = reinterpret_cast<uintptr_t>(element) >> scale;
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
    }
    return (*entry->page)[index % page_elements];
}

void Shadow::forget() {
    epoch_++;
    pages_used_ = 0;
}

Watch::Watch(Call &call, const char *primitive)
    : call_(call), shadow_(call.context().shadow), primitive_(primitive),
      first_iteration_(shadow_.next_iteration) {
    watching = this;
}

Watch::~Watch() {
    watching = nullptr;
    shadow_.forget();
}

void Watch::touch(const void *element, size_t size, bool stores) {
    if (stores && pure_) {
        call_.fail("a function of %s that must be pure stores to an element", primitive_);
    }
    uint64_t &word = shadow_.word_for(element, size);
    if (word >> flag_bits < first_iteration_) {
        word = iteration_ << flag_bits;
    }
    const bool another_came_first = word >> flag_bits != iteration_;
    const bool another_stored = another_came_first && (word & stored) != 0;
    if (stores && another_stored) {
        call_.fail("two iterations of %s store to the same element", primitive_);
    } else if (another_stored ||
               (stores && (another_came_first || (word & loaded_by_others) != 0))) {
        call_.fail("one iteration of %s loads an element that another stores to", primitive_);
    }
    if (stores) {
        word |= stored;
    } else if (another_came_first) {
        word |= loaded_by_others;
    }
}

} // namespace detail

void note_load(const void *element, size_t size) {
    if (detail::Watch *watch = detail::watching) {
        watch->touch(element, size, false);
    }
}

void note_store(const void *element, size_t size) {
    if (detail::Watch *watch = detail::watching) {
        watch->touch(element, size, true);
    }
}

} // namespace on_model
} // namespace ls
