/* CUDA on the emulator: what Lockstep generates, and someone else's library. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "base/paths.h"
#include "harness/implementations/outside.h"

/* Each element costs it up to some microseconds. */
#define LARGEST_SCHEDULED (INT64_C(1) << 18)

static const Emulator *emulator;
static const EmulatorGuide *guide;

void emulator_guide(const EmulatorGuide *fuzzers) {
    guide = fuzzers;
    if (emulator)
        emulator->guide(guide);
}

/* It bears the name of CUDA's runtime, so the libraries that are loaded after it take it for that.
 */
static const char *load_emulator(void) {
    if (emulator)
        return NULL;
    Workspace *workspace = workspace_new();
    void *library = dlopen(installed_path(workspace, EMULATOR_LIBRARY), RTLD_NOW | RTLD_LOCAL);
    workspace_free(workspace);
    emulator = library ? dlsym(library, EMULATOR_TABLE) : NULL;
    if (!emulator)
        return "this copy of Lockstep was built without the CUDA toolkit";
    emulator->keep_findings();
    emulator->guide(guide);
    return NULL;
}

static const char *open_generated(Instance *instance, const Suite *suite) {
    const char *why = load_emulator();
    why = why ? why : open_with_device(instance, suite);
    instance->device.emulator = emulator;
    return why;
}

/* An outside library has no context of ours, so the emulator itself is its device. */
static void close_nothing(void *context) {
    (void)context;
}

static const char *own_name(void *context) {
    return (void)context, "Lockstep's emulator";
}

static const char *own_wait(void *context) {
    return (void)context, emulator->wait(), NULL;
}

static void own_release(void *context, void *memory) {
    (void)context, emulator->release(memory);
}

static void own_copy(void *context, void *to, const void *from, size_t bytes) {
    (void)context, emulator->copy(to, from, bytes);
}

static void *own_stream(void *context) {
    return (void)context, emulator->stream();
}

static const char *open_outside(Instance *instance, const Suite *suite) {
    static const ls_device api = {.close = close_nothing,
                                  .name = own_name,
                                  .wait = own_wait,
                                  .release = own_release,
                                  .copy = own_copy,
                                  .stream = own_stream};
    const char *why = load_emulator();
    why = why ? why : open_library(instance, suite);
    if (why)
        return why;
    instance->device = (Device){&api, .context = instance, .emulator = emulator};
    return emulator->obstacle();
}

void emulator_judge(Instance *instance, Fault *fault) {
    const EmulatorFinding *finding = emulator->take_finding();
    if (!finding) {
        if (fault->kind == FAULT_OUTPUT && emulator->approximation())
            fault_add(fault, "; `%s` has run, and its last bits may not be a GPU's",
                      emulator->approximation());
        return;
    }
    FaultKind kind = finding->is_refusal                           ? FAULT_UNSUPPORTED
                     : strcmp(finding->kind, "race") == 0          ? FAULT_RACE
                     : strcmp(finding->kind, "out-of-bounds") == 0 ? FAULT_OUT_OF_BOUNDS
                                                                   : FAULT_BACK_END;
    bool is_named = kind != FAULT_BACK_END;
    fault_set(fault, kind, "%s%s", is_named ? "" : finding->kind, is_named ? "" : ": ");
    for (const char *line = finding->text; *line;) {
        size_t length = strcspn(line, "\n");
        fault_add(fault, "%.*s%s", (int)length, line, line[length] ? "\n  " : "");
        line += length + (line[length] != '\0');
    }
    /* A kernel that was stopped has left the context's counters in any state. */
    Device *device = &instance->device;
    const char *why = NULL;
    if (device->api->open) {
        device->api->close(device->context);
        device->context = device->api->open(&why);
    }
}

bool emulator_save_counts(const Instance *instance, int file) {
    void *code = NULL;
    memcpy(&code, &instance->function, sizeof code);
    return emulator->append_counts(file, code);
}

const Implementation emulator_row = {
    .name = "emulator",
    .traits = GENERATED | EMULATED,
    .library = LIBRARY_EMULATOR,
    .open = open_generated,
    .bind = bind_symbol,
    .prefix = "lockstep_cuda_",
    .call = call_symbol,
    .placements = {PLACE_DEVICE_EXACT},
    .largest_scheduled = LARGEST_SCHEDULED,
    .largest = LARGEST_FOR_ALL,
};

const Implementation emulated_library_row = {
    .name = "against",
    .traits = OUTSIDE | EMULATED,
    .library = LIBRARY_CATALOGUE,
    .open = open_outside,
    .bind = bind_own_symbol,
    .suffix = "_cuda",
    .call = call_on_stream,
    .placements = {PLACE_DEVICE_EXACT},
    .largest_scheduled = LARGEST_SCHEDULED,
    .largest = LARGEST_FOR_ALL,
};
