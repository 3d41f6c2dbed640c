/* Each kernel gets libraries of its own, since libFuzzer scans every loaded counter after each
 * case. They are compiled on demand and cached, as a spec file is. */
#include "suite/sanitized.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/process.h"
#include "build_flags.h"

/* Only the sanitized command has libFuzzer. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) __attribute__((weak));

const char *become_sanitized(Workspace *workspace, int argc, const char **argv) {
    if (LLVMFuzzerMutate)
        return NULL;
    const char **words = workspace_allocate(workspace, (size_t)argc + 2, sizeof *words);
    words[0] = program_invocation_name;
    memcpy(words + 1, argv, (size_t)argc * sizeof *words);
    const char *path = installed_path(workspace, "bin/lockstep-sanitized");
    execv(path, (char *const *)words);
    return workspace_format(
        workspace,
        "cannot start %s: %s; it is built only where clang has libFuzzer (on "
        "Debian, the packages clang and libclang-rt-dev), and not with LOCKSTEP_SANITIZE",
        path, strerror(errno));
}

static const char *prepared_folder(Workspace *workspace, const char *folder,
                                   const ls_kernel *kernel) {
    uint64_t hash = XXH3_64bits_withSeed(kernel->source, strlen(kernel->source),
                                         XXH3_64bits(kernel->plan, strlen(kernel->plan)));
    return workspace_format(workspace, "%s/%s-%016" PRIx64, folder, kernel->name, hash);
}

/* The sanitizers' runtime is often a package of its own, and even a library needs part of it. */
static bool has_runtime(Workspace *workspace) {
    const char *words[] = {BUILD_CLANGXX, "-fsanitize=address,undefined",
                           "-shared",     "-xc++",
                           "/dev/null",   "-o",
                           "/dev/null",   NULL};
    return !run_program(workspace, words).complaint;
}

const char *why_not_instrumented(Workspace *workspace) {
    if (!find_program(workspace, BUILD_CLANG) || !find_program(workspace, BUILD_CLANGXX))
        return BUILD_CLANG " was not found";
    return has_runtime(workspace) ? NULL
                                  : BUILD_CLANG
               " cannot link its sanitizers (on Debian, they are in libclang-rt-dev)";
}

void instrument_targets(Workspace *workspace, TargetPointers targets, int processes,
                        const atomic_bool *stop) {
    static const char *const flags[] = {BUILD_INSTRUMENTED_FLAGS, NULL};
    const SuiteRequest request = {.libraries = SANITIZED_LIBRARIES,
                                  .c_compiler = BUILD_CLANG,
                                  .cxx_compiler = BUILD_CLANGXX,
                                  .host_flags = flags,
                                  .model_runtime = "liblockstep_model_instrumented.a"};
    const char *why = why_not_instrumented(workspace);
    if (why)
        printf("reference and model: not instrumented, since %s\n", why);
    else
        compile_overlays(workspace, targets, request, processes, stop);
}

void export_instrumented(Workspace *workspace, TargetPointers targets, const char *folder) {
    for (int i = 0; i < targets.count; i++) {
        const Target *target = targets.items[i];
        if (!target->suite->overlay)
            reject(workspace, (Position){0}, "%s was not instrumented", target->kernel->name);
        const char *to = prepared_folder(workspace, folder, target->kernel);
        for (Library library = 0; library < LIBRARY_COUNT; library++) {
            const char *name = library_file_name(library);
            if (SANITIZED_LIBRARIES & LIBRARY_BIT(library) && first_of_kernel(targets, i) == i &&
                !(ensure_folder(to) && copy_file(path_join(workspace, target->suite->overlay, name),
                                                 path_join(workspace, to, name))))
                reject_errno(workspace, to, "write in it");
        }
    }
}

void import_instrumented(Workspace *workspace, TargetPointers targets, const char *folder) {
    for (int i = 0; i < targets.count; i++) {
        Target *target = targets.items[i];
        Suite *suite = NEW(workspace, Suite);
        *suite = *target->suite;
        suite->overlay = prepared_folder(workspace, folder, target->kernel);
        if (access(suite->overlay, X_OK) != 0)
            reject(workspace, (Position){0}, "%s lacks this version of %s; run --prepare again",
                   folder, target->kernel->name);
        target->suite = suite;
    }
}
