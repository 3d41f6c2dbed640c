// Scans whose amounts are bools, and reductions of bytes.
#ifndef LOCKSTEP_CUDA_TESTS_PRIMITIVES_BITS_H
#define LOCKSTEP_CUDA_TESTS_PRIMITIVES_BITS_H

#include "cuda/tests/primitives_fixture.h"
#include "lockstep/streams.cuh"

// An odd byte counts, and 2 stops.
struct OddBytes {
    static constexpr int ls_input_bytes = 1;
    const uint8_t *bytes;

    LS_FN ls::UnitStep operator()(int64_t k) const {
        return {ls::input(bytes, k) % 2 != 0, ls::input(bytes, k) == 2};
    }
};

struct HoldSum {
    int64_t *sums;

    LS_FN ls::Held<int64_t> ls_hold(int64_t k, int64_t before) const {
        return ls::held(sums, k, before);
    }
    LS_FN void operator()(int64_t k, int64_t before) const {
        ls_hold(k, before).make();
    }
};

struct SumOfBytes {
    static constexpr int ls_input_bytes = 1;
    const uint8_t *bytes;

    LS_FN int64_t operator()(int64_t k) const {
        return ls::input(bytes, k) * k;
    }
    template <class Visit> LS_FN void ls_byte_inputs(Visit visit) {
        visit(bytes);
    }
};

inline void test_bytes(int64_t n) {
    auto bytes = generate<uint8_t>(n, [](int64_t) { return random_below(2) + 4; });
    for (const int64_t stop : {n, n - n / 7 - 1}) {
        if (stop >= 0 && stop < n) {
            bytes[stop] = 2;
        }
        int64_t sum = 0, weighted = 0;
        Ints expected = generate<int64_t>(
            n, [&](int64_t k) { return k < stop ? std::exchange(sum, sum + bytes[k] % 2) : -1; });
        expected.push_back(sum);
        const int64_t skipped = stop < n && n > 0 ? 1 : 0; // which leaves the rest unaligned
        for (int64_t k = 0; k < n - skipped; k++) {
            weighted += bytes[k + skipped] * k;
        }
        expected.push_back(weighted);

        const Array<uint8_t> source(bytes);
        const Array<int64_t> sums(Ints(n + 2, -1));
        ls::Call call(context);
        ls::scan_until(call, n, OddBytes{source}, HoldSum{sums}, ls::detail::StoreTotal{sums + n});
        ls::reduce<ls::Sum<int64_t>>(call, n - skipped, SumOfBytes{source + skipped},
                                     HoldSum{sums + n + 1});
        EXPECT(sums.holds(expected));
    }
}

#endif
