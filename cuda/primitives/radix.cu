// The radix sort, and the sort of addresses that is built on it.
#include "cuda/primitives/radix.h"

#include "cuda/primitives/context.h"
#include "lockstep/primitives/map.cuh"
#include "lockstep/primitives/reduce.cuh"
#include "lockstep/primitives/sorts.h"

#include <cub/device/device_radix_sort.cuh>

namespace ls::on_cuda {
namespace {

using namespace detail;

// The least and the greatest of the addresses that are not 0. This is the Op, its items and its
// sink.
struct AddressRange {
    struct Value {
        uint64_t least, greatest;
    };
    static constexpr bool ordered = false;
    const uint64_t *addresses;
    Value *result;

    __device__ static Value identity() {
        return {UINT64_MAX, 0};
    }
    __device__ static Value join(Value a, Value b) {
        return {lesser(a.least, b.least), greater(a.greatest, b.greatest)};
    }
    __device__ Value operator()(int64_t k) const {
        return addresses[k] != 0 ? Value{addresses[k], addresses[k]} : identity();
    }
    __device__ void operator()(int64_t, Value range) const {
        *result = range;
    }
};

// Each 8 bits of a key cost a pass, so the key of an address is its element's distance from `base`.
struct AddressesToKeys {
    uint64_t *addresses, *positions;
    uint64_t base;
    int shift;

    __device__ void operator()(int64_t k) const {
        addresses[k] = addresses[k] != 0 ? (addresses[k] - base) >> shift : 0;
        positions[k] = static_cast<uint64_t>(k);
    }
};

struct KeysToAddresses : AddressesToKeys {
    const uint64_t *keys;

    __device__ void operator()(int64_t k) const {
        addresses[k] = keys[k] != 0 ? base + (keys[k] << shift) : 0;
    }
};

} // namespace

const uint64_t *detail::radix_sort(Call &call, int64_t n, uint64_t *keys, int key_bits,
                                   uint64_t *payload) {
    if (!call.ok()) {
        return nullptr;
    }
    const cudaStream_t stream = call.context().stream;
    Temporaries temporaries(call);
    cub::DoubleBuffer<uint64_t> both_keys(keys, temporaries.take<uint64_t>(n));
    cub::DoubleBuffer<uint64_t> both_payloads(payload, temporaries.take<uint64_t>(n));
    size_t bytes = 0;
    // Without memory, CUB only says how much it needs.
    const auto sort = [&](void *memory) {
        return call.ok() &&
               check(call,
                     cub::DeviceRadixSort::SortPairs(memory, bytes, both_keys, both_payloads, n, 0,
                                                     key_bits, stream),
                     "sorting");
    };
    if (sort(nullptr) && sort(temporaries.take<char>(static_cast<int64_t>(bytes))) &&
        both_payloads.Current() != payload) {
        check(call,
              cudaMemcpyAsync(payload, both_payloads.Current(), n * sizeof(uint64_t),
                              cudaMemcpyDeviceToDevice, stream),
              "sorting");
    }
    return both_keys.Current();
}

void sort_addresses(Call &call, int64_t n, uint64_t *addresses, size_t alignment,
                    uint64_t *positions) {
    if (!call.ok() || n <= 0) {
        return;
    }
    AddressRange::Value range = {alignment, UINT64_MAX};
    if (n > LS_RADIX_SORT) {
        const AddressRange measure = {addresses, call.scratch<AddressRange::Value>(1)};
        reduce<AddressRange>(call, n, measure, measure);
        range = call.read(measure.result);
    }
    const AddressesToKeys to_keys = {addresses, positions, range.least - alignment,
                                     __builtin_ctzll(alignment)};
    const uint64_t greatest =
        range.greatest != 0 ? (range.greatest - to_keys.base) >> to_keys.shift : 1;
    map(call, n, to_keys);
    const uint64_t *keys =
        radix_sort(call, n, addresses, 64 - __builtin_clzll(greatest), positions);
    map(call, n, KeysToAddresses{to_keys, keys});
}

} // namespace ls::on_cuda
