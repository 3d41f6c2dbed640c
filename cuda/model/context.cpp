// Calls on the model, and the table through which the harness drives it.
#include "cuda/model/context.h"
#include "lockstep/primitives/call.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

extern "C" {
#include "lockstep/device.h"
}

namespace ls {
inline namespace on_model {
namespace {

// The model's device has this much memory. Left to malloc, an absurd size could succeed and then
// take the machine down as it is poisoned.
constexpr size_t memory_bytes = size_t{8} << 30;

detail::Context &context_of(void *context) {
    return *static_cast<detail::Context *>(context);
}

void *open_context(const char **) {
    return new detail::Context;
}

void close_context(void *context) {
    delete static_cast<detail::Context *>(context);
}

const char *device_name(void *) {
    return "host model";
}

void seed_context(void *context, uint64_t seed) {
    context_of(context).random.seed(seed);
}

const char *wait_for_context(void *context) {
    detail::Context &model = context_of(context);
    const bool failed = model.failed_since_wait;
    model.failed_since_wait = false;
    return failed ? model.message : nullptr;
}

void declare(void *context, const ls_extent *arrays, size_t count) {
    detail::Extents &extents = context_of(context).extents;
    extents.clear();
    for (size_t i = 0; i < count; i++) {
        extents.add(arrays[i].start, arrays[i].bytes, arrays[i].name);
    }
}

} // namespace

Call::Call(lockstep_cuda_context *context)
    : context_(reinterpret_cast<detail::Context *>(context)) {
    if (context_ == nullptr) {
        error_ = "the context is null";
    }
}

Call::~Call() {
    if (context_ == nullptr) {
        return;
    }
    for (void *block : context_->scratch) {
        std::free(block);
    }
    context_->scratch.clear();
    context_->extents.clear();
    context_->scratch_bytes = 0;
}

// NOLINTNEXTLINE(cert-dcl50-cpp): this form lets the compiler check the format
void Call::fail(const char *format, ...) {
    if (!ok()) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(context_->message, sizeof context_->message, format, arguments);
    va_end(arguments);
    error_ = context_->message;
    context_->failed_since_wait = true;
}

// The model's device memory is the host's.
void Call::device_pointer(const void *, const char *) {}

void *Call::allocate(int64_t count, size_t size, Fill fill) {
    if (!ok()) {
        return nullptr;
    }
    const bool fits = static_cast<size_t>(count) <= (memory_bytes - context_->scratch_bytes) / size;
    const size_t bytes = static_cast<size_t>(count) * size;
    void *block = fits ? std::malloc(bytes) : nullptr;
    if (block == nullptr) {
        fail("out of memory: no room for %" PRId64 " elements of %zu bytes", count, size);
        return nullptr;
    }
    context_->scratch.push_back(block);
    context_->extents.add(block, bytes, nullptr);
    context_->scratch_bytes += bytes;
    if (fill == Fill::zeros) {
        std::memset(block, 0, bytes);
    } else {
        context_->random.poison(block, bytes);
    }
    return block;
}

void Call::read_bytes(void *to, const void *device, size_t bytes) {
    if (ok()) {
        std::memcpy(to, device, bytes);
    } else {
        std::memset(to, 0, bytes);
    }
}

LS_EXPORT const ls_device lockstep_model_device = {
    open_context, close_context, device_name, seed_context, wait_for_context, nullptr,
    nullptr,      nullptr,       nullptr,     nullptr,      nullptr,          declare};

} // namespace on_model
} // namespace ls
