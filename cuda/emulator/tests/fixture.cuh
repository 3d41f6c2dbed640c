// What the emulator's test programs share. They are ordinary CUDA, and run on a GPU too.
#ifndef LOCKSTEP_CUDA_EMULATOR_TESTS_FIXTURE_CUH
#define LOCKSTEP_CUDA_EMULATOR_TESTS_FIXTURE_CUH

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr unsigned all_lanes = 0xffffffff;
constexpr int wrong_answer = 3; // an exit code that is not the emulator's

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
inline void expect(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        std::printf("%s:%d: expected %s\n", file, line, text);
        std::exit(wrong_answer);
    }
}

template <class T> T *unset(size_t count) {
    T *memory = nullptr;
    EXPECT(cudaMalloc(&memory, count * sizeof(T)) == cudaSuccess);
    return memory;
}

template <class T> T *on_device(const std::vector<T> &values) {
    T *memory = unset<T>(values.size());
    cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
    return memory;
}

template <class T = int> T *zeros(size_t count) {
    return on_device(std::vector<T>(count));
}

// 0, 1, 2 and so on.
template <class T = int> T *counting(size_t count) {
    std::vector<T> values(count);
    for (size_t k = 0; k < count; k++) {
        values[k] = static_cast<T>(k);
    }
    return on_device(values);
}

template <class T> std::vector<T> on_host(const T *memory, size_t count) {
    std::vector<T> values(count);
    cudaDeviceSynchronize();
    cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost);
    return values;
}

template <class T> T at(const T *memory, size_t k = 0) {
    return on_host(memory, k + 1)[k];
}

constexpr int sum_below(int n) {
    return n * (n - 1) / 2;
}

inline uint64_t next_random() {
    static uint64_t state;
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

#endif
