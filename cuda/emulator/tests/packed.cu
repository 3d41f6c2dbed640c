// The instructions on packed numbers, for compute_90, against the toolkit's code for the host and
// the definitions in the PTX manual. No GPU has given these answers.
#include <cuda_fp8.h>

#include "fixture.cuh"

constexpr int count = 1 << 16;

struct Answers {
    unsigned words[16];
};

__host__ __device__ unsigned half_pair_bits(__half2_raw pair) {
    return pair.x | unsigned{pair.y} << 16;
}

__host__ __device__ Answers answers_for(unsigned a, unsigned b) {
    float2 floats;
    memcpy(&floats.x, &a, 4);
    floats.y = static_cast<int>(b) / 8388608.0f;
    __half2_raw halves;
    halves.x = a >> 16;
    halves.y = b;
    Answers answers = {{__vimax3_s16x2(a, b, 5), __vimin3_s16x2_relu(a, b, 999),
                        __vimax3_u16x2(a, b, 5), __vimin3_u16x2(a, b, ~5u),
                        __viaddmax_s16x2_relu(a, b, 5), __viaddmin_u16x2(a, b, ~5u),
                        static_cast<unsigned>(__vimax_s32_relu(a, b)),
                        static_cast<unsigned>(__vimin_s32_relu(a, b))}};
    unsigned *next = answers.words + 8;
    for (int k = 0; k < 2; k++) {
        const auto form = k ? __NV_E5M2 : __NV_E4M3;
        *next++ = __nv_cvt_float2_to_fp8x2(floats, __NV_SATFINITE, form) |
                  unsigned{__nv_cvt_halfraw2_to_fp8x2(halves, __NV_SATFINITE, form)} << 16;
        *next++ = half_pair_bits(__nv_cvt_fp8x2_to_halfraw2(a >> 16, form));
    }
#ifdef __CUDA_ARCH__
    next[0] = __vabsdiffu4(a, b);
    next[1] = __vsadu4(a, b);
    next[2] = __vsadu2(a, b);
    asm("vabsdiff4.u32.s32.u32.add %0, %1, %2, %3;" : "=r"(next[3]) : "r"(a), "r"(b), "r"(7));
#else
    next[3] = 7;
    for (int at = 0; at < 32; at += 8) {
        const int x = a >> at & 255, y = b >> at & 255;
        next[0] |= std::abs(x - y) << at;
        next[1] += std::abs(x - y);
        next[2] += at % 16 ? 0 : std::abs(int{uint16_t(a >> at)} - uint16_t(b >> at));
        next[3] += std::abs(static_cast<int8_t>(x) - y);
    }
#endif
    return answers;
}

__global__ void answer(Answers *answers, const uint2 *operands) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    answers[i] = answers_for(operands[i].x, operands[i].y);
}

int main() {
    std::vector<uint2> operands(count);
    for (unsigned k = 0; k < count; k++) { // every half, and every pair of bytes
        const uint64_t noise = next_random();
        operands[k] = {k << 16 | (k % 2 ? static_cast<uint16_t>(noise) : 0u),
                       static_cast<unsigned>(noise >> 32)};
    }
    Answers *answers = unset<Answers>(count);
    answer<<<count / 256, 256>>>(answers, on_device(operands));
    const std::vector<Answers> given = on_host(answers, count);
    for (int k = 0; k < count; k++) {
        const Answers wanted = answers_for(operands[k].x, operands[k].y);
        for (int word = 0; word < 16; word++) {
            if (given[k].words[word] != wanted.words[word]) {
                std::printf("answer %d for %08x, %08x is %08x, not %08x\n", word, operands[k].x,
                            operands[k].y, given[k].words[word], wanted.words[word]);
                return wrong_answer;
            }
        }
    }
}
