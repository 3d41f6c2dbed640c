// Runs single PTX instructions on edge and random operands, and prints a hash of each one's
// results. h100.txt is what an H100 printed. With a file's name, it also writes every result there.
#include "fixture.cuh"

constexpr int cases = 4096;

struct Operands {
    uint64_t a, b, c, d;
};

// Which edges the operands come from. `small` has the second and later ones below 256.
enum Kind {
    integers,
    small,
    halves,
    brains,
    floats,
    doubles
};

struct Trial {
    Kind kind;
    const char *text;
    void (*kernel)(uint64_t *, const Operands *);
};
static std::vector<Trial> trials;

// A trial's text finds its operands in a, b, c and d, each also as a32, a16 and the predicate ap.
// It leaves its result in r, r32, r16 or rp. The cells [m], in global memory, and [s], in shared,
// hold a.
#define SOURCE(x, n)                                                                               \
    ".reg .b64 " x "; .reg .b32 " x "32; .reg .b16 " x "16; .reg .pred " x "p; mov.b64 " x ", " n  \
    "; cvt.u32.u64 " x "32, " x "; cvt.u16.u64 " x "16, " x "; setp.lt.s16 " x "p, " x "16, 0;\n"
#define BEFORE                                                                                     \
    "{" SOURCE("a", "%1") SOURCE("b", "%2") SOURCE("c", "%3") SOURCE("d", "%4")                    \
        SOURCE("r", "0") ".reg .b64 m, s; mov.b64 m, %5; mov.b64 s, %6;\n"
#define AFTER                                                                                      \
    "; cvt.u64.u32 a, r32; cvt.u64.u16 b, r16; selp.b64 c, 0x100000000, 0, rp; xor.b64 r, r, a;"   \
    "xor.b64 r, r, b; xor.b64 %0, r, c; }"
#define TRY_AS(number, kind, text)                                                                 \
    __global__ void trial_##number(uint64_t *results, const Operands *operands) {                  \
        __shared__ uint64_t cells[64];                                                             \
        const int k = blockIdx.x * 64 + threadIdx.x;                                               \
        const Operands o = operands[k];                                                            \
        uint64_t result;                                                                           \
        results[k] = cells[threadIdx.x] = o.a;                                                     \
        asm volatile(BEFORE text AFTER                                                             \
                     : "=l"(result)                                                                \
                     : "l"(o.a), "l"(o.b), "l"(o.c), "l"(o.d), "l"(&results[k]),                   \
                       "l"(&cells[threadIdx.x])                                                    \
                     : "memory");                                                                  \
        results[k] = result;                                                                       \
    }                                                                                              \
    static const bool has_##number = (trials.push_back({kind, text, trial_##number}), true);
#define TRY_NUMBERED(number, kind, text) TRY_AS(number, kind, text)
#define TRY(kind, text) TRY_NUMBERED(__COUNTER__, kind, text)

#include "instructions.inc"

static std::vector<uint64_t> edges_of(Kind kind) {
    if (kind <= small) {
        std::vector<uint64_t> edges = {
            0, 2, 3, 10, 0x1000001, 0x20000000000001, 0x8000008000000001};
        for (int bit : {0, 7, 8, 15, 16, 23, 31, 32, 63}) {
            const uint64_t power = uint64_t{1} << bit;
            edges.insert(edges.end(), {power, power - 1, 0 - power, power + 1});
        }
        return edges;
    }
    const int fraction = kind == halves ? 10 : kind == brains ? 7 : kind == floats ? 23 : 52;
    const int width = kind == doubles ? 64 : kind == floats ? 32 : 16;
    const uint64_t unit = uint64_t{1} << fraction, sign = uint64_t{1} << (width - 1);
    const uint64_t infinity = sign - unit, one = sign / 2 - unit;
    std::vector<uint64_t> edges = {0,
                                   1,
                                   unit - 1,
                                   unit,
                                   unit + 1,
                                   one - unit,
                                   one - 1,
                                   one,
                                   one + 1,
                                   one + unit / 2,
                                   one + unit + unit / 4,
                                   infinity - 1,
                                   infinity,
                                   infinity + 1,
                                   infinity + unit / 2 + 2};
    for (int exponent : {7, 15, 16, 31, 32, 63, 64}) {
        edges.push_back((one + exponent * unit) % sign);
    }
    for (size_t k = edges.size(); k-- > 0;) {
        edges.push_back(edges[k] | sign);
    }
    for (uint64_t &edge : edges) {
        edge |= width == 16 ? edges[next_random() % edges.size()] << 16 : 0;
    }
    return edges;
}

// Every pair of edges, and then numbers near an edge, and any bits at all.
static std::vector<Operands> operands_of(Kind kind) {
    const std::vector<uint64_t> edges = edges_of(kind);
    const auto any = [&] {
        const uint64_t way = next_random(), bits = next_random(), edge = edges[way % edges.size()];
        return way >> 62 == 0 ? edge : way >> 62 == 1 ? bits : edge ^ bits >> (way >> 32) % 56 >> 8;
    };
    std::vector<Operands> operands(cases);
    for (size_t k = 0; k < cases; k++) {
        Operands &o = operands[k] = {any(), any(), any(), any()};
        if (k < edges.size() * edges.size()) {
            o.a = edges[k % edges.size()];
            o.b = edges[k / edges.size()];
        }
        for (uint64_t *later : {&o.b, &o.c, &o.d}) {
            *later = kind == small ? next_random() % (k % 8 ? 70 : 256) : *later;
        }
    }
    return operands;
}

int main(int argc, char **argv) {
    std::FILE *dump = argc > 1 ? std::fopen(argv[1], "wb") : nullptr;
    const Operands *operands[doubles + 1];
    for (int kind = integers; kind <= doubles; kind++) {
        const std::vector<Operands> drawn = operands_of(static_cast<Kind>(kind));
        operands[kind] = on_device(drawn);
        if (dump)
            std::fwrite(drawn.data(), sizeof(Operands), cases, dump);
    }
    uint64_t *results = unset<uint64_t>(cases);
    for (const Trial &trial : trials) {
        trial.kernel<<<cases / 64, 64>>>(results, operands[trial.kind]);
        const std::vector<uint64_t> found = on_host(results, cases);
        EXPECT(cudaGetLastError() == cudaSuccess);
        uint64_t hash = 0;
        for (uint64_t result : found) {
            hash = (hash ^ hash >> 29 ^ result) * 0xbf58476d1ce4e5b9 + 1;
        }
        std::printf("%016llx %d %s\n", static_cast<unsigned long long>(hash), trial.kind,
                    trial.text);
        if (dump)
            std::fwrite(found.data(), sizeof(uint64_t), cases, dump);
    }
    return dump && std::fclose(dump) != 0;
}
