// What the tests of the primitives share: a back end, its memory, and lists of awkward shapes.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_FIXTURE_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_FIXTURE_H

#include "lockstep/primitives.cuh"
#include "lockstep/tiles.h"
#include "specs/tests/expect.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

extern "C" {
#include "lockstep/device.h"
extern const ls_device LS_ENTRY(device);
}

using Ints = std::vector<int64_t>;

inline const ls_device &device = LS_ENTRY(device);
inline lockstep_cuda_context *context = nullptr;

// The same numbers on every run.
inline uint64_t random_bits() {
    static uint64_t counter = 0;
    uint64_t bits = ++counter * 0x9e3779b97f4a7c15U;
    for (int round = 0; round < 2; round++) {
        bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93U;
    }
    return bits ^ bits >> 32;
}

inline int64_t random_below(int64_t bound) {
    return static_cast<int64_t>(random_bits() % static_cast<uint64_t>(bound));
}

template <class T, class Make> std::vector<T> generate(int64_t count, const Make &make) {
    std::vector<T> values(count);
    for (int64_t i = 0; i < count; i++) {
        values[i] = static_cast<T>(make(i));
    }
    return values;
}

// An array of the back end's, of its exact size.
template <class T> class Array {
  public:
    explicit Array(const std::vector<T> &values) : count_(values.size()) {
        memory_ = static_cast<T *>(device.allocate ? device.allocate(context, bytes())
                                                   : std::malloc(bytes()));
        copy(memory_, values.data());
    }
    ~Array() {
        device.release ? device.release(context, memory_) : std::free(memory_);
    }
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;

    operator T *() const {
        return memory_;
    }

    // Whether it has exactly these bits, and nothing has gone wrong in the back end.
    bool holds(const std::vector<T> &expected) const {
        std::vector<T> actual(count_);
        copy(actual.data(), memory_);
        return device.wait(context) == nullptr && expected.size() == count_ &&
               (count_ == 0 || std::memcmp(actual.data(), expected.data(), bytes()) == 0);
    }

  private:
    size_t bytes() const {
        return count_ * sizeof(T);
    }
    void copy(T *to, const T *from) const {
        if (device.copy) {
            device.copy(context, to, from, bytes());
        } else if (count_ > 0) {
            std::memcpy(to, from, bytes());
        }
    }

    size_t count_;
    T *memory_;
};

struct Jagged {
    struct State {
        int64_t list, start;
    };
    const int64_t *offsets;
    LS_FN int64_t open(int64_t list, State &state) const {
        state = {list, ls::input(offsets, list)};
        return ls::input(offsets, list + 1) - state.start;
    }
};

// Adds to what is there, so that a second visit shows.
template <class T> struct AddTo {
    T *sums;
    LS_FN void operator()(int64_t k, T amount) const {
        ls::store(sums, k, ls::load(sums, k) + amount);
    }
};

// Counts on both sides of every threshold, up to `most`.
inline Ints boundary_sizes(int64_t most) {
    Ints sizes = {0, 1, 2, 3, 4, 5, 6, 7, 9};
    for (const int64_t size : std::vector<int>{LS_TILE_SIZES}) {
        for (int64_t near = size - 1; near <= size + 1 && near <= most; near++) {
            sizes.push_back(near);
        }
    }
    std::sort(sizes.begin(), sizes.end());
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

inline Ints offsets_of(const Ints &lengths) {
    Ints offsets = {0};
    for (const int64_t length : lengths) {
        offsets.push_back(offsets.back() + length);
    }
    return offsets;
}

// Offsets that between them take every path of the list primitives. `large` is a count of lists or
// elements that fills the device. `few` leaves out most of the small ones.
inline std::vector<Ints> shapes(int64_t large, bool few) {
    std::vector<Ints> all;
    const auto add = [&](int64_t lists, const auto &length) {
        all.push_back(offsets_of(generate<int64_t>(lists, length)));
    };
    all.push_back({0});
    all.push_back(offsets_of(boundary_sizes(10000)));
    for (int64_t lists = 1; lists < 24; lists += few ? 20 : 1) {
        add(lists, [](int64_t) { return random_below(14); });
    }
    add(few ? 70 : large / 8, [](int64_t) { return random_below(LS_THREAD_SORT + 3); });
    add(1, [&](int64_t) { return large; });
    add(large, [](int64_t) { return 0; });
    add(large, [&](int64_t list) { return list == large / 3 ? large : random_below(4); });
    add(large / 8000 + 3, [](int64_t) { return LS_LONG_LIST + random_below(LS_SCAN_TILE); });
    add(large, [](int64_t list) {
        const bool crowded = list % 4096 < 128;
        const bool medium = random_below(200) == 0;
        return random_below(crowded  ? (list % 4096 < 64 ? LS_QUARTET_LIST : LS_OCTET_LIST) + 9
                            : medium ? 400
                                     : 3);
    });
    return all;
}

#endif
