// Kernels in the styles that people write, each right and with one fault.
//
//   pairs                    lists each pair's name, and the kind of finding that its fault gives
//   pairs NAME right|wrong   runs one; only the right one's answer is judged
#include "fixture.cuh"

struct Pair {
    const char *name, *kind;
    bool (*right)(), (*wrong)();
};
static std::vector<Pair> pairs;

// Followed by a body that returns whether the answer is right. `wrong` is a constant in it.
#define PAIR(name, kind)                                                                           \
    template <bool wrong> bool run_##name();                                                       \
    static const bool has_##name =                                                                 \
        (pairs.push_back({#name, kind, run_##name<false>, run_##name<true>}), true);               \
    template <bool wrong> bool run_##name()
#define KERNEL template <bool wrong> __global__ void

#include "pairs/atomics.cuh"
#include "pairs/blocks.cuh"
#include "pairs/grids.cuh"
#include "pairs/memory.cuh"
#include "pairs/streams.cuh"
#include "pairs/warps.cuh"

int main(int argc, char **argv) {
    for (const Pair &pair : pairs) {
        if (argc < 3) {
            std::printf("%s %s\n", pair.name, pair.kind);
        } else if (std::strcmp(argv[1], pair.name) == 0) {
            if (std::strcmp(argv[2], "wrong") == 0) {
                pair.wrong();
            } else {
                EXPECT(pair.right() && cudaGetLastError() == cudaSuccess);
            }
            cudaDeviceSynchronize();
            return 0;
        }
    }
    return argc < 3 ? 0 : wrong_answer;
}
