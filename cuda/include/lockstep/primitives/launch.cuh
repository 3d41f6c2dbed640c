// What the CUDA primitives need from a call: launches, counters and short-lived memory.
#ifndef LOCKSTEP_PRIMITIVES_LAUNCH_CUH
#define LOCKSTEP_PRIMITIVES_LAUNCH_CUH

#include "lockstep/primitives/call.h"
#include "lockstep/primitives/partition.h"
#include "lockstep/tiles.h"

namespace ls {
inline namespace LS_BACK_END {
namespace detail {

constexpr unsigned all_lanes = 0xffffffff;

// Device words that are zero between primitives. Whoever uses one last puts the zero back, which
// saves each primitive a launch.
struct Counters {
    Tally tally;
    unsigned long long blocks_done;
};

Counters *counters(Call &call);

// How many threads the device can hold at once.
int resident_threads(Call &call);

// How many blocks of this kernel it can.
int resident_blocks(Call &call, const void *kernel, int threads);

// The grid for a kernel that strides over `wanted` blocks' worth of work: enough blocks to even out
// slow ones, and no more, since starting a block costs as much as a few loads.
int striding_blocks(Call &call, int64_t wanted, int threads);

void launch_kernel(Call &call, const void *kernel, int64_t blocks, int threads, void **arguments);

// Every kernel states its block size in __launch_bounds__, so a launch always has the registers.
template <class... Parameters>
void launch(Call &call, void (*kernel)(Parameters...), int64_t blocks, int threads,
            typename Exactly<Parameters>::Type... arguments) {
    void *pointers[] = {&arguments...};
    launch_kernel(call, reinterpret_cast<const void *>(kernel), blocks, threads, pointers);
}

// A position in a context's scratch memory.
struct ArenaMark {
    size_t block, offset, bytes_in_use;
};

// Scratch memory that the next primitive on the stream may reuse. For a call that is still ok.
class Temporaries {
  public:
    explicit Temporaries(Call &call);
    ~Temporaries();
    Temporaries(const Temporaries &) = delete;
    Temporaries &operator=(const Temporaries &) = delete;

    template <class T> T *take(int64_t count) {
        return static_cast<T *>(take_elements(count, sizeof(T)));
    }

  private:
    void *take_elements(int64_t count, size_t size);

    Call &call_;
    ArenaMark mark_;
};

} // namespace detail
} // namespace LS_BACK_END
} // namespace ls

#endif
