/* As in compile.c, nvcc's command line holds only fixed words. The user's file is included. It is
 * compiled on each run, since only nvcc knows what else it reads. */
#include "suite/own_cuda.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "suite/batches.h"
#include "suite/gpu.h"
#include "suite/render.h"

bool is_cuda_source(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, ".cu") == 0;
}

bool needs_emulator(Workspace *workspace, const char *path) {
    static const char runtime[] = "libcudart.so";
    if (gpu_architecture(workspace))
        return false;
    TextFile file = read_file(workspace, path);
    return is_cuda_source(path) ||
           (file.text && memmem(file.text, file.size, runtime, strlen(runtime)));
}

static void remove_folder(void *folder) {
    remove_tree(folder);
}

static void write_sources(Workspace *workspace, const char *folder, const char *path,
                          TargetPointers targets, CudaPurpose purpose) {
    static const char saving[] = "extern \"C\" {\n"
                                 "void __gcov_dump(), __gcov_reset();\n"
                                 "void " SAVE_HOST_COUNTS "() { __gcov_dump(), __gcov_reset(); }\n"
                                 "}\n";
    const char *whole = path_resolve(workspace, path);
    if (strpbrk(whole, "\"\r\n"))
        reject_whole(workspace, path, "nvcc cannot take a path with a quote or a line break");
    const char *text = workspace_format(workspace, "#include \"%s\"\n%s", whole,
                                        purpose == FOR_COVERAGE ? saving : "");
    TextFiles files = {0};
    APPEND(workspace, files, ((TextFile){"own.cu", text, strlen(text)}));
    for (int i = 0; i < targets.count; i++) {
        const ls_kernel *kernel = targets.items[i]->kernel;
        const char *spec = first_of_kernel(targets, i) == i ? find_spec(workspace, kernel) : NULL;
        if (spec) {
            Unit unit = load_unit(workspace, kernel->name, &spec, 1);
            render_part(workspace, &unit, PART_AGAINST_CUDA, &files);
        }
    }
    for (int i = 0; i < files.count; i++)
        files.items[i].name = path_join(workspace, folder, files.items[i].name);
    write_files(workspace, &files);
}

const char *compile_own_cuda(Workspace *workspace, const char *path, TargetPointers targets,
                             CudaPurpose purpose) {
    const char *nvcc = find_nvcc(workspace);
    if (!nvcc)
        reject_whole(workspace, path, "nvcc was not found (CUDACXX can name it)");
    const char *temporary = getenv("TMPDIR");
    char *folder = workspace_format(workspace, "%s/lockstep-cuda-XXXXXX",
                                    temporary && *temporary == '/' ? temporary : "/tmp");
    if (!mkdtemp(folder))
        reject_errno(workspace, folder, "make");
    workspace_defer(workspace, remove_folder, folder);
    write_sources(workspace, folder, path, targets, purpose);

    bool for_emulator = purpose != FOR_GPU, counts = purpose == FOR_COVERAGE;
    const char *words[] = {nvcc,
                           "-shared",
                           counts ? "-Xcompiler=-fPIC,--coverage" : "-Xcompiler=-fPIC",
                           counts ? "-O0" : "-O2",
                           "-lineinfo",
                           "--extended-lambda",
                           "--expt-relaxed-constexpr",
                           "-I.",
                           "-o=own.so",
                           "own.cu",
                           for_emulator ? "-gencode=arch=compute_80,code=compute_80"
                                        : "-arch=native",
                           for_emulator ? "-cudart=shared" : NULL,
                           "--no-compress",
                           counts ? "--keep" : NULL,
                           NULL};
    Printed printed = finish_program(workspace, start_program(workspace, words, folder));
    if (printed.complaint) {
        fprintf(stderr, "%s%s\n", printed.text, printed.complaint);
        reject_whole(workspace, path, "nvcc could not compile it");
    }
    return path_join(workspace, folder, "own.so");
}
