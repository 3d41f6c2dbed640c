/* Each kernel gets libraries of its own, since libFuzzer scans every loaded counter after each
 * case. They are compiled on demand and cached, as a spec file is. */
#include "cli/sanitized.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include "build_flags.h"
#include "cli/compile/files.h"
#include "cli/selection.h"
#include "fuzz/turn.h"
#include "harness/check.h"
#include "harness/lanes.h"

typedef struct Kernel {
    Target target; /* one of its specializations */
    const char *spec;
    const char *folder;
} Kernel;

typedef struct Instrumenting {
    Workspace *workspace;
    const Plan *plan;
    LIST(Kernel) kernels;
    char (*folders)[PATH_MAX]; /* shared with the lanes; one for each kernel */
    int done;
} Instrumenting;

const char *become_sanitized(Workspace *workspace, int argc, const char **argv) {
    if (has_fuzzing_engine())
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

static void compile_kernels(void *context, Lane *lane) {
    static const char *const flags[] = {BUILD_INSTRUMENTED_FLAGS, NULL};
    const Instrumenting *all = context;
    const SuiteRequest request = {.cuda = CUDA_NEVER,
                                  .without_catalogue = true,
                                  .quiet = true,
                                  .c_compiler = BUILD_CLANG,
                                  .cxx_compiler = BUILD_CLANGXX,
                                  .host_flags = flags,
                                  .model_runtime = "liblockstep_model_instrumented.a"};
    const atomic_bool *stop = all->plan->stop;
    for (int i = lane_take_job(lane); i < all->kernels.count && !(stop && *stop);
         i = lane_take_job(lane)) {
        const char *spec = all->kernels.items[i].spec;
        const char *folder = spec ? suite_from_specs(all->workspace, &spec, 1, &request) : "";
        if (!folder)
            return;
        snprintf(all->folders[i], PATH_MAX, "%s", folder);
        lane_send(lane, i, json_true());
    }
}

static void receive_folder(void *context, int kernel, json_t *done) {
    Instrumenting *all = context;
    if (*all->folders[kernel])
        all->kernels.items[kernel].folder =
            workspace_format(all->workspace, "%s", all->folders[kernel]);
    json_decref(done);
    all->done++;
}

static void show_progress(void *context) {
    const Instrumenting *all = context;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[Kcompiling with the sanitizers: %d of %d kernels", all->done,
                all->kernels.count);
}

static void compile_all(Instrumenting *all) {
    if (!find_program(all->workspace, BUILD_CLANG) ||
        !find_program(all->workspace, BUILD_CLANGXX)) {
        puts("reference and model: not instrumented, since " BUILD_CLANG " was not found");
        return;
    }
    for (int i = 0; i < all->kernels.count; i++) {
        Kernel *kernel = &all->kernels.items[i];
        kernel->spec = find_spec(all->workspace, kernel->target.kernel);
        if (!kernel->spec)
            printf("%s: not instrumented, since %s has moved or changed since it was built\n",
                   kernel->target.kernel->name, kernel->target.kernel->file);
    }
    size_t bytes = (size_t)all->kernels.count * PATH_MAX;
    all->folders = shared_memory(bytes);
    int lanes = lane_count(all->plan);
    lanes_run(lanes < all->kernels.count ? lanes : all->kernels.count,
              &(LaneWork){compile_kernels, receive_folder, show_progress, all});
    munmap(all->folders, bytes);
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    if (all->done < all->kernels.count && !(all->plan->stop && *all->plan->stop))
        reject(all->workspace, (Position){0}, "cannot compile the kernels with the sanitizers");
}

static int kernel_index(const Instrumenting *all, const Target *target) {
    int i = 0;
    while (i < all->kernels.count && all->kernels.items[i].target.kernel != target->kernel)
        i++;
    return i;
}

void instrument_jobs(Workspace *workspace, Plan *plan, const char *prepared) {
    if (!(plan->wanted & (PARTY_BIT(PARTY_REFERENCE) | PARTY_BIT(PARTY_MODEL))))
        return;
    Instrumenting all = {workspace, plan, .done = 0};
    for (int i = 0; i < plan->jobs.count; i++)
        if (kernel_index(&all, &plan->jobs.items[i].target) == all.kernels.count)
            APPEND(workspace, all.kernels, ((Kernel){.target = plan->jobs.items[i].target}));
    if (!prepared)
        compile_all(&all);

    Suite *suites = workspace_allocate(workspace, (size_t)all.kernels.count, sizeof *suites);
    for (int i = 0; i < all.kernels.count; i++) {
        const Kernel *kernel = &all.kernels.items[i];
        suites[i] = *kernel->target.suite;
        suites[i].instrumented =
            prepared ? prepared_folder(workspace, prepared, kernel->target.kernel) : kernel->folder;
        if (prepared && access(suites[i].instrumented, X_OK) != 0)
            reject(workspace, (Position){0}, "%s lacks this version of %s; run --prepare again",
                   prepared, kernel->target.kernel->name);
    }
    for (int i = 0; i < plan->jobs.count; i++)
        plan->jobs.items[i].target.suite = &suites[kernel_index(&all, &plan->jobs.items[i].target)];
}

void export_instrumented(Workspace *workspace, const Plan *plan, const char *folder) {
    for (int i = 0; i < plan->jobs.count; i++) {
        const Target *target = &plan->jobs.items[i].target;
        const char *from = target->suite->instrumented;
        if (!from)
            reject(workspace, (Position){0}, "%s was not instrumented", target->kernel->name);
        if (i > 0 && plan->jobs.items[i - 1].target.suite == target->suite)
            continue;
        const char *to = prepared_folder(workspace, folder, target->kernel);
        for (Party party = PARTY_REFERENCE; party <= PARTY_MODEL; party++) {
            const char *name = workspace_format(workspace, "liblockstep-%s.so", party_name(party));
            if (!ensure_folder(to) ||
                !copy_file(path_join(workspace, from, name), path_join(workspace, to, name)))
                reject_errno(workspace, to, "write in it");
        }
    }
}
