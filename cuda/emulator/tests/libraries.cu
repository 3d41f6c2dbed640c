// CUB's device-wide algorithms and Thrust's sort, against the standard library.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>

#include "fixture.cuh"

using Ints = std::vector<int>;

template <class Algorithm> void with_scratch(Algorithm algorithm) {
    size_t bytes = 0;
    EXPECT(algorithm(nullptr, bytes) == cudaSuccess);
    char *scratch = unset<char>(bytes);
    EXPECT(algorithm(scratch, bytes) == cudaSuccess);
    cudaFree(scratch);
}
#define CUB(name, ...)                                                                             \
    with_scratch(                                                                                  \
        [&](void *scratch, size_t &bytes) { return cub::name(scratch, bytes, __VA_ARGS__); })

struct IsOdd {
    __host__ __device__ bool operator()(int x) const {
        return x % 2 != 0;
    }
};

// No radix sort can stand in for this, so Thrust merges.
struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const {
        return a % 10 < b % 10;
    }
};

void test_flat(const Ints &values) {
    const int n = static_cast<int>(values.size());
    int *in = on_device(values), *count = unset<int>(1), *out = unset<int>(n);
    Ints expected = values;
    CUB(DeviceReduce::Sum, in, count, n);
    EXPECT(at(count) == std::accumulate(values.begin(), values.end(), 0));

    CUB(DeviceScan::InclusiveSum, in, out, n);
    std::partial_sum(values.begin(), values.end(), expected.begin());
    EXPECT(on_host(out, n) == expected);

    CUB(DeviceSelect::If, in, out = unset<int>(n), count, n, IsOdd{});
    expected.erase(std::copy_if(values.begin(), values.end(), expected.begin(), IsOdd{}),
                   expected.end());
    EXPECT(on_host(out, at(count)) == expected);

    CUB(DeviceRadixSort::SortKeys, in, out = unset<int>(n), n);
    expected = values;
    std::sort(expected.begin(), expected.end());
    EXPECT(on_host(out, n) == expected);

    thrust::sort(thrust::device, in, in + n);
    EXPECT(on_host(in, n) == expected);
    thrust::stable_sort(thrust::device, in, in + n, ByLastDigit{});
    std::stable_sort(expected.begin(), expected.end(), ByLastDigit{});
    EXPECT(on_host(in, n) == expected);
}

void test_segments(const Ints &values, int usual_length) {
    const int n = static_cast<int>(values.size());
    Ints offsets = {0}, sums, sorted = values;
    while (offsets.back() < n) {
        const int start = offsets.back(), most = usual_length * (sums.size() % 100 == 7 ? 40 : 2);
        offsets.push_back(std::min(n, start + static_cast<int>(next_random() % most)));
        sums.push_back(std::accumulate(&values[0] + start, &values[0] + offsets.back(), 0));
        std::sort(&sorted[0] + start, &sorted[0] + offsets.back());
    }
    const int lists = static_cast<int>(sums.size());
    int *in = on_device(values), *bounds = on_device(offsets);
    int *totals = unset<int>(lists), *out = unset<int>(n);
    CUB(DeviceSegmentedReduce::Sum, in, totals, lists, bounds, bounds + 1);
    EXPECT(on_host(totals, lists) == sums);
    CUB(DeviceSegmentedSort::SortKeys, in, out, n, lists, bounds, bounds + 1);
    EXPECT(on_host(out, n) == sorted);
}

int main() {
    for (int n : {1, 33, 1000, 21013}) {
        Ints values(n);
        for (int &value : values) {
            value = static_cast<int>(next_random() % 100000) - 30000;
        }
        test_flat(values);
        test_segments(values, 15);
        test_segments(values, 3000);
    }
}
