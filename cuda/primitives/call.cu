// A call on CUDA: its errors, its scratch memory and its waits.
#include "cuda/primitives/context.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace ls::on_cuda {

using detail::check;

bool detail::check(Call &call, cudaError_t status, const char *doing) {
    if (status != cudaSuccess) {
        cudaGetLastError();
        call.fail("%s, while %s", cudaGetErrorString(status), doing);
    }
    return call.ok();
}

void *detail::take_scratch(Call &call, int64_t count, size_t size) {
    constexpr size_t beyond_any_device = size_t{1} << 44;
    if (!call.ok()) {
        return nullptr;
    }
    void *memory = nullptr;
    const cudaError_t status =
        static_cast<size_t>(count) > beyond_any_device / size
            ? cudaErrorMemoryAllocation
            : call.context().arena.take(static_cast<size_t>(count) * size, &memory);
    if (status == cudaErrorMemoryAllocation) {
        call.fail("out of memory: no room for %" PRId64 " elements of %zu bytes", count, size);
    }
    return check(call, status, "allocating scratch memory") ? memory : nullptr;
}

Call::Call(lockstep_cuda_context *context)
    : context_(reinterpret_cast<detail::Context *>(context)) {
    if (context_ == nullptr) {
        error_ = "the context is null";
        return;
    }
    context_->callers_device = context_->device;
    if (check(*this, cudaGetDevice(&context_->callers_device), "finding the current device") &&
        context_->callers_device != context_->device) {
        check(*this, cudaSetDevice(context_->device), "selecting the context's device");
    }
}

Call::~Call() {
    if (context_ == nullptr) {
        return;
    }
    if (ok()) {
        context_->arena.reset();
    } else {
        // The call may have taken all the memory there is, or stopped between two passes.
        context_->arena.clear();
        context_->counters_are_zero = false;
    }
    if (context_->callers_device != context_->device) {
        cudaSetDevice(context_->callers_device);
    }
}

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

void Call::check_pointer(const void *pointer, const char *name) {
    if (!ok() || pointer == nullptr) {
        return;
    }
    cudaPointerAttributes attributes = {};
    if (check(*this, cudaPointerGetAttributes(&attributes, pointer), "examining a pointer") &&
        attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) {
        fail("argument '%s' is a host pointer, and must point to device memory", name);
    }
}

void *Call::allocate(int64_t count, size_t size, Fill fill) {
    void *memory = detail::take_scratch(*this, count, size);
    if (ok() && count > 0 && (fill == Fill::zeros || context_->poisons)) {
        const int byte =
            fill == Fill::zeros ? 0 : 1 + static_cast<int>(context_->poison_seed % 255);
        check(*this, cudaMemsetAsync(memory, byte, count * size, context_->stream),
              "filling scratch memory");
    }
    return ok() ? memory : nullptr;
}

void Call::read_bytes(void *to, const void *device, size_t bytes) {
    if (ok() &&
        check(*this,
              cudaMemcpyAsync(context_->read_buffer, device, bytes, cudaMemcpyDeviceToHost,
                              context_->stream),
              "reading from the device") &&
        check(*this, cudaStreamSynchronize(context_->stream), "waiting for the stream")) {
        std::memcpy(to, context_->read_buffer, bytes);
    } else {
        std::memset(to, 0, bytes);
    }
}

} // namespace ls::on_cuda
