/* The library's start and end, its errors, and the table of emulator.h. */
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cuda/emulator/runtime/runtime.h"

static _Thread_local cudaError_t last_error;
static int depth;

/* With no `code`, of all libraries. Other processes may append to the same file. */
static bool append_counts(int file, const void *code) {
    ENTER();
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return false;
    count_binaries(code);
    write_program_counts(out);
    bool is_written = fclose(out) == 0 && write(file, text, size) == (ssize_t)size;
    free(text);
    return is_written;
}

static void finish(void) {
    const char *path = getenv(EMULATOR_COUNTS_VARIABLE);
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (path && (file < 0 || !append_counts(file, NULL) || close(file) != 0)) {
        fprintf(stderr, "lockstep: cannot write %s\n", path);
        tell(EMULATOR_REFUSED);
    }
    if (machine.approximation && !machine.keeps_findings)
        fprintf(stderr,
                "lockstep: note: `%s` ran at %s; approximate bits may differ from a GPU's\n",
                machine.approximation->opcode, place_name(machine.approximation->place));
}

__attribute__((destructor)) static void at_end(void) {
    if (before_ending)
        before_ending();
}

static void seed(uint64_t value) {
    machine.seed = value;
    machine.random = scramble(value);
    machine.cycles = 0;
}

int enter_runtime(void) {
    static bool has_started;
    pthread_mutex_lock(&machine_lock);
    if (!has_started) {
        has_started = true;
        const char *given = getenv(EMULATOR_SEED_VARIABLE);
        seed(given ? strtoull(given, NULL, 10) : 1);
        counts_unloaded = getenv(EMULATOR_COUNTS_VARIABLE) != NULL;
        before_ending = finish;
        tell(EMULATOR_USED);
    }
    if (depth++ == 0)
        pause_watching();
    return 0;
}

void leave_runtime(const int *entered) {
    (void)entered;
    if (--depth == 0)
        resume_watching();
    pthread_mutex_unlock(&machine_lock);
}

cudaError_t failed(cudaError_t error) {
    return last_error = error;
}

cudaError_t device_state(void) {
    return machine.has_finding ? failed(cudaErrorLaunchFailure) : cudaSuccess;
}

cudaError_t refuse(const char *what) {
    ENTER();
    finding_begin(REFUSAL, "%s", what);
    finding_end();
    return failed(cudaErrorNotSupported);
}

cudaError_t found_in(const char *call) {
    finding_note(phrase("in a call of %s", call));
    finding_end();
    return failed(cudaErrorInvalidValue);
}

cudaError_t refuse_call(const char *name) {
    ENTER();
    const char *family = strstr(name, "Texture") || strstr(name, "Array") || strstr(name, "Channel")
                             ? "textures, and so "
                         : strstr(name, "Graph") || strstr(name, "Capture") ? "graphs, and so "
                                                                            : "";
    return refuse(phrase("the emulator lacks %sthe call `%s`", family, name));
}

static int find_closed_library(struct dl_phdr_info *info, size_t size, void *found) {
    static const char *const names[] = {"libcublas",   "libcufft", "libcurand", "libcusolver",
                                        "libcusparse", "libcudnn", "libnccl",   "libnpp"};
    (void)size;
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strstr(info->dlpi_name, names[k]))
            return *(const char **)found = names[k], 1;
    return 0;
}

static const char *obstacle(void) {
    const char *library = NULL;
    dl_iterate_phdr(find_closed_library, &library);
    return library ? phrase("the emulator cannot run %s, which is a closed library", library)
                   : NULL;
}

/* The stand-in for the driver's library calls this when anything loads it. */
void lockstep_emulator_refuse_driver(void) {
    ENTER();
    refuse(obstacle() ? obstacle()
                      : "the program loads the CUDA driver, by itself or through a static runtime; "
                        "build it with nvcc " EMULATOR_NVCC_FLAGS);
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

#define ERROR(name, text)                                                                          \
    { name, #name, text }
static const struct Error {
    cudaError_t code;
    const char *name, *text;
} errors[] = {
    ERROR(cudaSuccess, "no error"),
    ERROR(cudaErrorInvalidValue, "invalid argument"),
    ERROR(cudaErrorMemoryAllocation, "out of memory"),
    ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
    ERROR(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    ERROR(cudaErrorInvalidDeviceFunction, "invalid device function"),
    ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
    ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    ERROR(cudaErrorHostMemoryAlreadyRegistered, "the memory range is already mapped"),
    ERROR(cudaErrorHostMemoryNotRegistered, "the pointer is not to registered memory"),
    ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    ERROR(cudaErrorNotSupported, "operation not supported"),
    ERROR(cudaErrorUnknown, "unknown error"),
};

static const struct Error *error_of(cudaError_t code) {
    const struct Error *error = errors;
    while (error->code != code && error->code != cudaErrorUnknown)
        error++;
    return error;
}

const char *cudaGetErrorName(cudaError_t error) {
    return error_of(error)->name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return error_of(error)->text;
}

static void keep_findings(void) {
    machine.keeps_findings = true;
}

static const EmulatorFinding *take(void) {
    ENTER();
    if (machine.has_finding)
        last_error = cudaSuccess;
    return take_finding();
}

static void seed_next(uint64_t value) {
    ENTER();
    seed(value);
}

static void *allocate(size_t bytes, size_t misalignment, const char *name) {
    ENTER();
    Allocation *allocation = allocation_new(MEMORY_DEVICE, bytes, misalignment, name);
    return allocation ? host_pointer(allocation->address) : NULL;
}

static void release(void *memory) {
    cudaFree(memory);
}

static void *own_stream(void) {
    static cudaStream_t stream;
    if (!stream)
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    return stream;
}

static void copy(void *to, const void *from, size_t bytes) {
    cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, own_stream());
}

static void wait_for_own_stream(void) {
    cudaStreamSynchronize(own_stream());
}

static void set_guide(const EmulatorGuide *guide) {
    machine.guide = guide;
}

static const char *approximation(void) {
    return machine.approximation ? machine.approximation->opcode : NULL;
}

const Emulator lockstep_emulator = {.keep_findings = keep_findings,
                                    .take_finding = take,
                                    .seed = seed_next,
                                    .allocate = allocate,
                                    .release = release,
                                    .copy = copy,
                                    .stream = own_stream,
                                    .wait = wait_for_own_stream,
                                    .guide = set_guide,
                                    .append_counts = append_counts,
                                    .obstacle = obstacle,
                                    .approximation = approximation};
