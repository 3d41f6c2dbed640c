// One call of an entry point: its scratch memory, its waits and its first runtime error.
#ifndef LOCKSTEP_PRIMITIVES_CALL_H
#define LOCKSTEP_PRIMITIVES_CALL_H

#include "lockstep/cuda.h"
#include "lockstep/primitives/base.h"

#include <type_traits>

namespace ls {
inline namespace LS_BACK_END {

namespace detail {
struct Context; // what a lockstep_cuda_context is, in this back end
}

constexpr size_t largest_read = 256;

// After a runtime error primitives do nothing, scratch is null and read gives zeros.
class Call {
  public:
    explicit Call(lockstep_cuda_context *context);
    ~Call();
    Call(const Call &) = delete;
    Call &operator=(const Call &) = delete;

    // Refuses a host pointer by the argument's name. Null is allowed.
    void device_pointer(const void *pointer, const char *name);

    // Memory that lasts until the call ends. A negative count is taken for an overflowed one.
    template <class T> T *scratch(int64_t count) {
        return static_cast<T *>(allocate(count, sizeof(T), Fill::poison));
    }
    template <class T> T *zeros(int64_t count) {
        return static_cast<T *>(allocate(count, sizeof(T), Fill::zeros));
    }

    // The only thing that waits for the stream.
    template <class T> T read(const T *device) {
        static_assert(sizeof(T) <= largest_read, "read is for sizes and errors, not arrays");
        T value;
        read_bytes(&value, device, sizeof(T));
        return value;
    }

    bool ok() const {
        return error_ == nullptr;
    }

    // Success or the runtime error. Does not wait.
    lockstep_error finish() const {
        return {error_, ok() ? nullptr : LOCKSTEP_CUDA_RUNTIME, LOCKSTEP_NONE, LOCKSTEP_NONE};
    }

    // The rest is for the primitives.
    detail::Context &context() const {
        return *context_;
    }
    __attribute__((format(printf, 2, 3))) void fail(const char *format, ...);

  private:
    enum class Fill {
        poison,
        zeros
    };
    void *allocate(int64_t count, size_t size, Fill fill);
    void read_bytes(void *to, const void *device, size_t bytes);

    detail::Context *context_;
    const char *error_ = nullptr;
};

} // namespace LS_BACK_END
} // namespace ls

#endif
