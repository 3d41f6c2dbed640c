// A call on CUDA: its errors, its scratch memory and its waits.
#include "cuda/primitives/context.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>

namespace ls::on_cuda {

using detail::check;

namespace {

// The runtime has loaded the driver. Nothing here links with it, so that it may be missing.
template <class... Arguments> bool driver_does(const char *name, Arguments... arguments) {
    static void *const driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    void *const function = driver != nullptr ? dlsym(driver, name) : nullptr;
    return function != nullptr &&
           reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

// cudaSetDevice makes a context, of hundreds of megabytes, on a device that has none. A thread that
// never chose a device is said to be on device 0, which its process may not use at all.
void return_to_callers_device(const detail::Context &context) {
    unsigned flags = 0;
    int is_in_use = 1;
    if (!driver_does("cuDevicePrimaryCtxGetState", context.callers_device, &flags, &is_in_use) ||
        is_in_use != 0 || !driver_does("cuCtxSetCurrent", context.callers_context)) {
        cudaSetDevice(context.callers_device);
    }
}

// Into pinned memory. This takes half the time of a copy engine.
__global__ void copy_to_host(uint8_t *to, const uint8_t *from, int bytes) {
    detail::await_previous();
#pragma unroll 1
    for (int k = static_cast<int>(threadIdx.x); k < bytes; k += static_cast<int>(blockDim.x)) {
        to[k] = from[k];
    }
}

} // namespace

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
        context_->callers_context = nullptr;
        driver_does("cuCtxGetCurrent", &context_->callers_context);
        check(*this, cudaSetDevice(context_->device), "selecting the context's device");
    }
    // A graph would keep the addresses of scratch memory that later calls free, and cannot wait.
    context_->refused_capture = ok() && context_->stream_is_captured();
    if (context_->refused_capture) {
        fail("%s", detail::no_capture);
    }
}

Call::~Call() {
    if (context_ == nullptr) {
        return;
    }
    if (ok()) {
        context_->arena.reset();
    } else if (!context_->refused_capture) {
        // The call may have taken all the memory there is, or stopped between two passes.
        context_->arena.clear();
        context_->counters_are_zero = false;
    }
    if (context_->callers_device != context_->device) {
        return_to_callers_device(*context_);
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

void Call::device_pointer(const void *pointer, const char *name) {
    if (!ok() || pointer == nullptr) {
        return;
    }
    cudaPointerAttributes attributes = {};
    if (check(*this, cudaPointerGetAttributes(&attributes, pointer), "examining a pointer") &&
        attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) {
        fail("argument '%s' is a host pointer, and must point to device memory", name);
    } else if (attributes.type == cudaMemoryTypeDevice && attributes.device != context_->device) {
        fail("argument '%s' is on device %d, and the context is on device %d", name,
             attributes.device, context_->device);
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
    if (ok()) {
        detail::Kernel(*this, copy_to_host, largest_read)
            .launch_early(*this, 1, static_cast<uint8_t *>(context_->read_buffer),
                          static_cast<const uint8_t *>(device), static_cast<int>(bytes));
    }
    if (ok() && check(*this, cudaStreamSynchronize(context_->stream), "waiting for the stream")) {
        std::memcpy(to, context_->read_buffer, bytes);
    } else {
        std::memset(to, 0, bytes);
    }
}

} // namespace ls::on_cuda
