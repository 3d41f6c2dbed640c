/* The compilers run inside the cache's draft folder, where links lead to the installed headers and
 * runtime. So their command lines hold only fixed words: no path or name of the user's reaches
 * them, or the shell through which nvcc starts its own steps. */
#include "suite/compile.h"

#include <malloc.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/process.h"
#include "build_flags.h"
#include "cuda/emulator/emulator.h"
#include "suite/cache.h"
#include "suite/gpu.h"
#include "suite/nvcc.h"
#include "suite/render.h"

#define CUDA_RUNTIME "liblockstep_cuda_runtime.a"
#define MODEL_RUNTIME "liblockstep_model_runtime.a"
#define LINK_RUNTIME(archive)                                                                      \
    "--version-script=runtime/exports.map,--whole-archive,runtime/" archive ",--no-whole-archive"

enum {
    MOST_LOG_BYTES = 4000 /* of a failed compiler's output; the first errors are the useful ones */
};

typedef struct Compilation {
    const char *const *paths;
    int path_count;
    const SuiteRequest *request;

    const char *include_folder;
    const char *runtime_folder;
    TextFiles sources;
    Words products;
    LIST(Words) commands; /* one for each of those */
    const char *suite;
} Compilation;

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

bool is_spec_path(const char *name) {
    return strchr(name, '/') || ends_with(name, ".yml") || ends_with(name, ".yaml");
}

void add_words(Workspace *workspace, Words *words, const char *text) {
    int count = 0;
    const char **split = NULL;
    if (poptParseArgvString(text, &count, &split) != 0)
        reject_whole(workspace, text, "cannot split this command into words");
    workspace_defer(workspace, free, split);
    for (int i = 0; i < count; i++)
        APPEND(workspace, *words, split[i]);
}

const char *find_nvcc(Workspace *workspace) {
    return variable_or("CUDACXX", find_cuda_program(workspace, "nvcc"));
}

Words compiler_command(Workspace *workspace, const char *command, const char *variable) {
    Words words = {0};
    if (find_program(workspace, command))
        APPEND(workspace, words, command);
    else
        add_words(workspace, &words, command);
    const char *program = words.count ? find_program(workspace, words.items[0]) : NULL;
    if (!program)
        reject_whole(
            workspace, command,
            workspace_format(workspace,
                             "this compiler is needed, and was not found; install it or set %s",
                             variable));
    words.items[0] = program;
    return words;
}

static void add_command(Workspace *workspace, Compilation *compilation, Words command,
                        Library library, const char *arguments) {
    const char *product = library_file_name(library);
    add_words(workspace, &command,
              workspace_format(workspace, "-shared -Iinclude -o %s %s", product, arguments));
    APPEND(workspace, compilation->products, product);
    APPEND(workspace, compilation->commands, command);
}

static void add_for_host(Workspace *workspace, Compilation *compilation, bool is_cxx,
                         Library library, const char *arguments) {
    const SuiteRequest *request = compilation->request;
    if (!(request->libraries & LIBRARY_BIT(library)))
        return;
    const char *variable = is_cxx ? "CXX" : "CC";
    const char *chosen = is_cxx ? request->cxx_compiler : request->c_compiler;
    Words command = compiler_command(
        workspace, chosen ? chosen : variable_or(variable, is_cxx ? "c++" : "cc"), variable);
    add_command(workspace, compilation, command, library,
                workspace_format(workspace, "-fPIC -pipe -std=%s %s " BUILD_HOST_FLAGS,
                                 is_cxx ? "c++17" : "c11", arguments));
    for (const char *const *flag = request->host_flags; flag && *flag; flag++)
        APPEND(workspace, compilation->commands.items[compilation->commands.count - 1], *flag);
}

static void add_for_gpu(Workspace *workspace, Compilation *compilation, Library library,
                        const char *flags) {
    if (!(compilation->request->libraries & LIBRARY_BIT(library)))
        return;
    bool is_emulated = library == LIBRARY_EMULATOR;
    int architecture = is_emulated ? 0 : gpu_architecture(workspace);
    if (!architecture && !is_emulated && !compilation->request->needs_cuda)
        return;

    const char *nvcc = find_nvcc(workspace);
    const char *obstacle = nvcc ? NULL : "nvcc was not found (CUDACXX can name it)";
    if (access(path_join(workspace, compilation->runtime_folder, CUDA_RUNTIME), R_OK) != 0)
        obstacle = "this copy of Lockstep was built without CUDA";
    else if (nvcc)
        obstacle = nvcc_mismatch(workspace, nvcc, BUILD_CUDA_MAJOR);
    if (obstacle) {
        /* The harness then finds no CUDA library, and skips or fails as it was asked to. */
        fprintf(stderr, "lockstep: not compiling for the %s: %s\n",
                is_emulated ? "emulator" : "GPU", obstacle);
        return;
    }
    const char *target = is_emulated ? "" : nvcc_target(workspace, nvcc, architecture);
    add_command(workspace, compilation, compiler_command(workspace, nvcc, "CUDACXX"), library,
                workspace_format(workspace,
                                 "-std=c++17 -Xcompiler -fPIC " BUILD_CUDA_FLAGS
                                 " %s %s suite.cu -Xlinker " LINK_RUNTIME(CUDA_RUNTIME),
                                 flags, target));
}

static void list_commands(Workspace *workspace, Compilation *compilation) {
    const char *model_runtime = compilation->request->model_runtime;
    add_for_gpu(workspace, compilation, LIBRARY_CUDA, "");
    add_for_gpu(workspace, compilation, LIBRARY_EMULATOR, EMULATOR_NVCC_FLAGS);
    add_for_gpu(workspace, compilation, LIBRARY_THREAD_PER_LIST, "-DLS_THREAD_PER_LIST");
    add_for_host(workspace, compilation, true, LIBRARY_MODEL,
                 workspace_format(workspace,
                                  BUILD_MODEL_FLAGS " -x c++ suite.cu -Wl," LINK_RUNTIME("%s"),
                                  model_runtime ? model_runtime : MODEL_RUNTIME));
    add_for_host(workspace, compilation, false, LIBRARY_CATALOGUE,
                 BUILD_CHECKED_FLAGS " suite_checked.c suite_catalogue.c");
    add_for_host(workspace, compilation, false, LIBRARY_TOUCHES,
                 BUILD_CHECKED_FLAGS " -DLS_MARKS_TOUCHES suite_checked.c suite_catalogue.c");
    add_for_host(workspace, compilation, false, LIBRARY_REFERENCE,
                 BUILD_REFERENCE_FLAGS " suite_reference.c");
}

static void run_compilers(Workspace *workspace, const Compilation *compilation,
                          const char *folder) {
    LIST(Running *) running = {0};
    LIST(Printed) printed = {0};
    for (int i = 0; i < compilation->commands.count; i++) {
        Words command = compilation->commands.items[i];
        APPEND(workspace, command, NULL);
        APPEND(workspace, running, start_program(workspace, command.items, folder));
    }
    for (int i = 0; i < running.count; i++)
        APPEND(workspace, printed, finish_program(workspace, running.items[i]));
    for (int i = 0; i < printed.count; i++) {
        const char *complaint = printed.items[i].complaint;
        if (!complaint)
            continue;
        fprintf(stderr, "%.*s%.*s%s\n", MOST_LOG_BYTES, printed.items[i].text, MOST_LOG_BYTES,
                complaint, strlen(complaint) > MOST_LOG_BYTES ? "..." : "");
        reject_whole(
            workspace, compilation->commands.items[i].items[0],
            workspace_format(workspace, "could not compile %s", compilation->products.items[i]));
    }
}

/* The generated text stands for the specs, what they use, their types and the generator itself. */
static const CacheKey *make_key(Workspace *workspace, const Compilation *compilation) {
    static const char *const compiler_variables[] = {
        "CPATH",      "C_INCLUDE_PATH",     "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
        "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
    CacheKey *key = cache_key_new(workspace);
    cache_key_add_text(key, LOCKSTEP_VERSION);
    for (int i = 0; i < compilation->sources.count; i++)
        cache_key_add(key, compilation->sources.items[i].text, compilation->sources.items[i].size);
    for (int i = 0; i < compilation->commands.count; i++) {
        const Words *command = &compilation->commands.items[i];
        cache_key_add_program(workspace, key, command->items[0]);
        for (int j = 0; j < command->count; j++)
            cache_key_add_text(key, command->items[j]);
    }
    for (size_t i = 0; i < sizeof compiler_variables / sizeof *compiler_variables; i++)
        cache_key_add_text(key, variable_or(compiler_variables[i], ""));
    cache_key_add_folder(workspace, key,
                         path_join(workspace, compilation->include_folder, "lockstep"));
    cache_key_add_folder(workspace, key, compilation->runtime_folder);
    return key;
}

static void link_folder(Workspace *workspace, const char *target, const char *link) {
    if (symlink(target, link) != 0)
        reject_errno(workspace, link, "make the link");
}

static void compile_in(Workspace *workspace, const char *folder, void *data) {
    Compilation *compilation = data;
    if (isatty(STDERR_FILENO) && !compilation->request->quiet)
        fprintf(stderr, "Compiling %s%s\n", compilation->paths[0],
                compilation->path_count > 1 ? " and the other specs" : "");
    for (int i = 0; i < compilation->sources.count; i++) {
        TextFile *source = &compilation->sources.items[i];
        source->name = path_join(workspace, folder, source->name);
    }
    write_files(workspace, &compilation->sources);
    link_folder(workspace, compilation->include_folder, path_join(workspace, folder, "include"));
    link_folder(workspace, compilation->runtime_folder, path_join(workspace, folder, "runtime"));
    run_compilers(workspace, compilation, folder);
}

static void gather_sources(Workspace *workspace, Compilation *compilation) {
    const TextFiles *given = compilation->request->sources;
    if (given) {
        for (int i = 0; i < given->count; i++)
            APPEND(workspace, compilation->sources, given->items[i]);
        return;
    }
    Unit unit = load_unit(workspace, "suite", compilation->paths, compilation->path_count);
    for (Part part = 0; part < PART_COUNT; part++)
        render_part(workspace, &unit, part, &compilation->sources);
}

static void find_or_compile(Workspace *workspace, void *data) {
    Compilation *compilation = data;
    gather_sources(workspace, compilation);
    compilation->include_folder = path_resolve(workspace, installed_path(workspace, "include"));
    compilation->runtime_folder =
        path_resolve(workspace, installed_path(workspace, "lib/lockstep"));
    list_commands(workspace, compilation);
    compilation->suite = cache_entry(workspace, make_key(workspace, compilation),
                                     &compilation->products, compile_in, compilation);
}

const char *suite_from_specs(Workspace *workspace, const char *const *paths, int count,
                             const SuiteRequest *request) {
    /* Its own workspace, so that drafts and generated text are gone before any worker forks. */
    Workspace *scratch = workspace_new();
    Compilation compilation = {.paths = paths, .path_count = count, .request = request};
    const char *suite = NULL;
    if (workspace_try(scratch, find_or_compile, &compilation))
        suite = workspace_format(workspace, "%s", compilation.suite);
    else
        fputs(workspace_message(scratch), stderr);
    workspace_free(scratch);
    malloc_trim(0);
    return suite;
}
