// Finds what a GPU might hide: an access outside its array, and a race between two iterations of
// one primitive.
#ifndef LOCKSTEP_CUDA_MODEL_MONITOR_H
#define LOCKSTEP_CUDA_MODEL_MONITOR_H

#include "cuda/model/context.h"
#include "lockstep/primitives/call.h"

#include <csetjmp>

namespace ls {
inline namespace on_model {
namespace detail {

// Watches this thread's accesses for as long as one primitive runs.
class Monitor {
  public:
    explicit Monitor(Call &call);
    ~Monitor();
    Monitor(const Monitor &) = delete;
    Monitor &operator=(const Monitor &) = delete;

    // A finding ends `work` before the access is made, so nothing in it may need a destructor. An
    // exception would do, but ASan cannot throw one in a library that a C program has loaded.
    template <class Work> void run(const Work &work) {
        if (setjmp(escape_) == 0) { // NOLINT(cert-err52-cpp)
            work();
        }
    }

    // Numbers `count` iterations, of the outer loop or from this rank of a list. Returns the first.
    uint64_t new_iterations(int64_t count, int64_t list = -1, int64_t rank = 0) {
        const uint64_t first = next_iteration_;
        next_iteration_ += static_cast<uint64_t>(count);
        context_.shadow.numberings.push_back({first, list, rank});
        return first;
    }

    // Says who makes the accesses that follow.
    void enter(uint64_t iteration) {
        iteration_ = iteration;
        pure_ = false;
        rank_ = -1;
    }
    void enter_pure(uint64_t iteration) {
        enter(iteration);
        pure_ = true;
    }
    // The elements of a fold are all one iteration, and their rank is only for findings.
    void enter_element(int64_t rank) {
        rank_ = rank;
    }

    void note(Access access, uintptr_t array, int64_t i, size_t size, Site site) {
        if (access != Access::check || !context_.extents.surely_holds(array, i, size)) {
            examine(access, array, i, size, site);
        }
    }

  private:
    struct Text {
        char characters[256];
    };
    struct Element {
        const char *array;
        int64_t index;
    };

    void examine(Access access, uintptr_t array, int64_t i, size_t size, const Site &site);
    Text describe(Touch touch) const;
    [[noreturn]] void report(Element element, const char *problem, Touch touch, Touch earlier = {});

    Call &call_;
    Context &context_;
    std::jmp_buf escape_;
    uint64_t next_iteration_ = 1;
    uint64_t iteration_ = 0;
    int64_t rank_ = -1;
    bool pure_ = false;
};

} // namespace detail
} // namespace on_model
} // namespace ls

#endif
