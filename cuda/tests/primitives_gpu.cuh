// The part of primitives.cu that only a GPU can run: pointers, streams and sizes past 2^31.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_GPU_CUH
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_GPU_CUH

#include "cuda/tests/primitives_fixture.h"

namespace {

// Enough lists for every warp of a large GPU to open a full set.
constexpr int64_t fills_the_device = 1100000;

void test_host_pointers() {
    const Array<int64_t> on_device(Ints{1});
    const int64_t on_host = 1;
    ls::Call call(context);
    call.device_pointer(on_device, "first");
    call.device_pointer(nullptr, "second");
    EXPECT(call.ok());
    call.device_pointer(&on_host, "third");
    call.device_pointer(&on_host, "fourth");
    EXPECT(lockstep_cuda_is_runtime_error(call.finish()));
    EXPECT(!call.ok() && std::strstr(call.finish().str, "'third'") != nullptr);
    EXPECT(device.wait(context) != nullptr);
}

// Lists that take no memory: all are `length` long, and each element is its rank plus one.
struct Uniform {
    struct State {
        int64_t list;
    };
    int64_t length;
    __device__ int64_t open(int64_t list, State &state) const {
        state.list = list;
        return length;
    }
    __device__ int64_t item(const State &, int64_t rank) const {
        return rank + 1;
    }
    __device__ int64_t operator()(int64_t k) const {
        return k + 1;
    }
};

int64_t triangle(int64_t n) {
    return n % 2 == 0 ? n / 2 * (n + 1) : (n + 1) / 2 * n;
}

// Marks one bit for each visit, so that billions of visits can be checked in little memory. A
// second visit clears the bit again.
struct Marks {
    unsigned *words;
    __device__ void operator()(int64_t k) const {
        atomicXor(words + k / 32, 1U << k % 32);
    }
};

struct CountMarks {
    const unsigned *words;
    __device__ int64_t operator()(int64_t k) const {
        return __popc(words[k]);
    }
};

struct MarkElements : Uniform {
    Marks mark;
    __device__ void item(const State &state, int64_t rank) const {
        mark(state.list * length + rank);
    }
};

struct MarkByCount : MarkElements {
    __device__ bool ls_amount(const State &, int64_t) const {
        return true;
    }
    __device__ void item(const State &state, int64_t, int64_t count) const {
        MarkElements::item(state, count);
    }
};

struct MarkIfEqual {
    Marks mark;
    int64_t expected;
    __device__ void operator()(int64_t k, int64_t value) const {
        if (value == expected) {
            mark(k);
        }
    }
};

struct MarkIfTriangle {
    Marks mark;
    __device__ void operator()(int64_t k, int64_t sum) const {
        if (sum == k * (k + 1) / 2) {
            mark(k);
        }
    }
};

struct MarkThrough : MarkIfTriangle {
    __device__ void operator()(int64_t k, int64_t sum) const {
        MarkIfTriangle::operator()(k, sum - (k + 1));
    }
};

// Whether run(call, marks) marks each of [0, n) once.
template <class Run> bool marks_all(int64_t n, const Run &run) {
    ls::Call call(context);
    const int64_t words = n / 32 + 1;
    unsigned *marks = call.zeros<unsigned>(words);
    int64_t *count = call.scratch<int64_t>(1);
    run(call, Marks{marks});
    ls::reduce<ls::Sum<int64_t>>(call, words, CountMarks{marks}, Put<int64_t>{count});
    return call.read(count) == n;
}

void test_huge_lists(int64_t lists, int64_t length) {
    EXPECT(marks_all(lists * length, [&](ls::Call &call, Marks mark) {
        ls::expand(call, lists, MarkElements{{length}, mark});
    }));
    EXPECT(marks_all(lists * length, [&](ls::Call &call, Marks mark) {
        ls::expand(call, lists, MarkByCount{{{length}, mark}});
    }));
    EXPECT(marks_all(lists, [&](ls::Call &call, Marks mark) {
        ls::reduce_lists<ls::Sum<int64_t>>(call, lists, Uniform{length},
                                           MarkIfEqual{mark, triangle(length)});
    }));
}

void test_huge_sizes() {
    const int64_t n = (int64_t{1} << 31) + 12345;
    EXPECT(marks_all(n, [&](ls::Call &call, Marks mark) { ls::map(call, n, mark); }));
    EXPECT(marks_all(1, [&](ls::Call &call, Marks mark) {
        ls::reduce<ls::Sum<int64_t>>(call, n, Uniform{}, MarkIfEqual{mark, triangle(n)});
    }));
    EXPECT(marks_all(n, [&](ls::Call &call, Marks mark) {
        ls::scan(call, n, Uniform{}, MarkIfTriangle{mark}, call.scratch<int64_t>(1));
    }));
    EXPECT(marks_all(n, [&](ls::Call &call, Marks mark) {
        ls::scan_with<ls::Sum<int64_t>>(call, n, Uniform{}, MarkThrough{{mark}});
    }));
    test_huge_lists(1, n);
    test_huge_lists(n, 1);
    test_huge_lists(LS_QUEUE + 5000, LS_LONG_LIST + 1); // more than the queue holds
}

// Two contexts made through the public header alternate without waiting for each other.
void test_two_streams() {
    constexpr int64_t lists = 50, length = 100000, rounds = 10;
    const Array<int64_t> sums(Ints(2 * lists, 0));
    EXPECT(device.wait(context) == nullptr);
    cudaStream_t streams[2];
    lockstep_cuda_context *contexts[2];
    for (int i = 0; i < 2; i++) {
        EXPECT(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking) == cudaSuccess);
        EXPECT(lockstep_cuda_context_create(&contexts[i], streams[i]).str == nullptr);
    }
    for (int i = 0; i < 2 * rounds; i++) {
        ls::Call call(contexts[i % 2]);
        ls::reduce_lists<ls::Sum<int64_t>>(call, lists, Uniform{length},
                                           AddTo<int64_t>{sums + i % 2 * lists});
    }
    for (int i = 0; i < 2; i++) {
        lockstep_cuda_context_destroy(contexts[i]);
        EXPECT(cudaStreamDestroy(streams[i]) == cudaSuccess);
    }
    EXPECT(sums.holds(Ints(2 * lists, rounds * triangle(length))));
}

// Runs `test` in a context whose device seems to allow no larger block than this.
template <class Test> void with_limits(int threads, int shared_bytes, const Test &test) {
    lockstep_cuda_context *const unlimited = context;
    const char *why = nullptr;
    context = static_cast<lockstep_cuda_context *>(device.open(&why));
    {
        ls::Call call(context);
        ls::detail::limit_blocks(call, threads, shared_bytes);
    }
    test();
    device.close(context);
    context = unlimited;
}

struct LargestBlock {
    unsigned *threads;
    __device__ void operator()(int64_t, int64_t) const {
        atomicMax(threads, blockDim.x);
    }
};

// How many threads a block of a scan has, or 0 if it does not run.
unsigned threads_of_a_scan() {
    ls::Call call(context);
    unsigned *threads = call.zeros<unsigned>(1);
    ls::scan(call, 10000, Uniform{}, LargestBlock{threads}, call.scratch<int64_t>(1));
    return call.read(threads);
}

// Their states take shared memory in proportion to the block.
struct RoomyLists {
    struct State {
        int64_t room[24];
    };
    LargestBlock note;
    __device__ int64_t open(int64_t, State &) const {
        return 1;
    }
    __device__ void item(const State &, int64_t) const {
        note(0, 0);
    }
};

unsigned threads_of_an_expand() {
    ls::Call call(context);
    unsigned *threads = call.zeros<unsigned>(1);
    ls::expand(call, 100, RoomyLists{{threads}});
    return call.read(threads);
}

// A full block of these is more than the shared memory that a launch may ask for.
struct BulkyLists {
    struct State {
        int64_t copies[64];
    };
    int64_t length;
    Marks mark;
    __device__ int64_t open(int64_t list, State &state) const {
        for (int64_t &copy : state.copies) {
            copy = list;
        }
        return length;
    }
    __device__ void item(const State &state, int64_t rank) const {
        mark(state.copies[rank] * length + rank);
    }
};

void test_stepping_down(bool quick) {
    const auto gives_the_same_bits = [&] {
        if (!quick) {
            test_every_primitive(30000, false);
        }
    };
    EXPECT(threads_of_a_scan() == LS_SCAN_BLOCK);
    with_limits(LS_WARP, INT32_MAX, [&] {
        EXPECT(threads_of_a_scan() == LS_WARP);
        test_fused_sorts(offsets_of({4096, 9000, 5, 2500}), true);
        test_passes(offsets_of(team_sizes()));
        gives_the_same_bits();
    });
    with_limits(INT32_MAX, sizeof(RoomyLists::State) * LS_LISTS_BLOCK * 9 / 16, [&] {
        EXPECT(threads_of_an_expand() == LS_LISTS_BLOCK / 2);
        gives_the_same_bits();
    });
    with_limits(INT32_MAX, 100, [] {
        EXPECT(threads_of_an_expand() == 0);
        const char *problem = device.wait(context);
        EXPECT(problem != nullptr && std::strstr(problem, "shared memory") != nullptr);
        test_map(1000);
    });
    EXPECT(marks_all(1000 * 64, [&](ls::Call &call, Marks mark) {
        ls::expand(call, 1000, BulkyLists{64, mark});
    }));
}

// So many long lists, all alike, that they are not queued. A few are short, or too long for that.
void test_typical_lists() {
    int64_t warps = 0;
    {
        ls::Call call(context);
        warps = ls::detail::resident_threads(call) / LS_WARP;
    }
    for (const int64_t lists : {warps / 2 + 1, warps + 1}) {
        const Ints offsets = offsets_of(generate<int64_t>(lists, [](int64_t list) {
            const int64_t usual = list % 4 == 1 ? LS_LONG_LIST : LS_LONG_LIST + LS_CHUNK;
            return list % 61 == 2  ? 10 * LS_LONG_LIST
                   : list % 8 == 3 ? 0
                                   : usual - 9 + random_below(99);
        }));
        device.seed(context, lists / warps);
        test_best<int64_t, true, false>(offsets, {INT64_MAX, 7, INT64_MIN, INT64_MIN, -1});
        test_tree_sums(offsets);
    }
    // Fewer must be even. The sample misses the odd one only among many.
    for (const int64_t odd : {LS_LONG_LIST + 99, 3 * LS_LONG_LIST}) {
        const Ints lengths = generate<int64_t>(warps / 8, [&](int64_t list) {
            return list == 1 ? odd : LS_LONG_LIST + 1 + random_below(99);
        });
        test_best<int64_t, true, false>(offsets_of(lengths), {7, INT64_MIN, -1, 9});
    }
}

// Sums that wander across 0 and meet ties, in lists on both sides of getting a block.
void test_shared_chains() {
    const Ints offsets = offsets_of({LS_SHARED_CHAIN + 1, 5, LS_SHARED_CHAIN, 2 * LS_SHARED_CHAIN});
    const auto x = generate<float>(offsets.back(), [](int64_t k) {
        return std::ldexp(static_cast<float>(random_below(1 << 24) - (1 << 23)), k % 3 - 23);
    });
    test_accumulation<ls::Sum<float>>(offsets, x, 0.0F, std::plus<>());
}

void test_this_back_end(bool quick) {
    test_shared_chains();
    test_typical_lists();
    test_host_pointers();
    test_two_streams();
    test_stepping_down(quick);
    if (!quick) {
        test_no_room_for(int64_t{1} << 38); // small enough that the device itself is asked
        test_huge_sizes();
    }
}

} // namespace

#endif
