// Streams, events and the host.

__global__ void add_one(int *values) {
    values[threadIdx.x] += 1;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamNonBlocking) {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

PAIR(event_not_awaited, "race") {
    int *values = zeros(32);
    const cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t done = nullptr;
    cudaEventCreate(&done);
    add_one<<<1, 32, 0, first>>>(values);
    cudaEventRecord(done, first);
    if (!wrong)
        cudaStreamWaitEvent(second, done);
    add_one<<<1, 32, 0, second>>>(values);
    return at(values) == 2;
}

PAIR(event_recorded_too_soon, "race") {
    int *values = zeros(32);
    const cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t done = nullptr;
    cudaEventCreate(&done);
    cudaEventRecord(done, first);
    add_one<<<1, 32, 0, first>>>(values);
    if (!wrong)
        cudaEventRecord(done, first);
    cudaEventSynchronize(done);
    add_one<<<1, 32, 0, second>>>(values);
    return at(values) == 2;
}

PAIR(fill_on_the_default_stream, "race") {
    int *values = counting(32);
    const cudaStream_t stream = new_stream(wrong ? cudaStreamNonBlocking : cudaStreamDefault);
    cudaMemset(values, 0, 32 * sizeof(int));
    add_one<<<1, 32, 0, stream>>>(values);
    return at(values, 31) == 1;
}

PAIR(chunks_overlap, "race") {
    int *values = zeros(64);
    add_one<<<1, 32 + wrong, 0, new_stream()>>>(values);
    add_one<<<1, 32, 0, new_stream()>>>(values + 32);
    return at(values, 32) == 1;
}

PAIR(copy_back_on_another_stream, "race") {
    int *values = zeros(32), host[32];
    const cudaStream_t stream = new_stream();
    add_one<<<1, 32, 0, stream>>>(values);
    cudaMemcpyAsync(host, values, sizeof host, cudaMemcpyDeviceToHost, wrong ? nullptr : stream);
    cudaDeviceSynchronize();
    return host[31] == 1;
}

PAIR(freed_on_another_stream, "race") {
    int *values = nullptr;
    const cudaStream_t stream = new_stream();
    cudaMallocAsync(&values, 32 * sizeof(int), stream);
    cudaMemsetAsync(values, 0, 32 * sizeof(int), stream);
    add_one<<<1, 32, 0, stream>>>(values);
    return cudaFreeAsync(values, wrong ? new_stream() : stream) == cudaSuccess;
}

PAIR(managed_read_too_soon, "race") {
    int *values = nullptr;
    cudaMallocManaged(&values, 64 * sizeof(int));
    values[0] = 5;
    add_one<<<1, 32>>>(values);
    values[40] = 1;
    cudaSetDevice(0);
    if (!wrong)
        cudaDeviceSynchronize();
    return *static_cast<volatile int *>(values) == 6;
}

PAIR(pinned_buffer_reused_too_soon, "race") {
    int *pinned = nullptr, *values = zeros(2);
    const cudaStream_t stream = new_stream();
    cudaMallocHost(&pinned, sizeof(int));
    for (int k = 0; k < 2; k++) {
        *pinned = k + 1;
        cudaMemcpyAsync(values + k, pinned, sizeof(int), cudaMemcpyHostToDevice, stream);
        if (!wrong)
            cudaStreamSynchronize(stream);
    }
    return at(values) == 1;
}
