/* As in compile.c, nvcc's command line holds only fixed words. The user's file is included. It is
 * compiled on each run, since only nvcc knows what else it reads. */
#include "suite/own_cuda.h"

#include <stdio.h>
#include <string.h>

#include "base/process.h"
#include "suite/compile.h"
#include "suite/gpu.h"
#include "suite/nvcc.h"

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

const char *compile_own_cuda(Workspace *workspace, const OwnSource *source, bool for_emulator) {
    const char *path = source->path;
    const char *nvcc = find_nvcc(workspace);
    if (!nvcc)
        reject_whole(workspace, path, "nvcc was not found (CUDACXX can name it)");
    const char *folder = own_source_stage(workspace, source, "own.cu");
    bool counts = source->is_counted;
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
                                        : nvcc_target(workspace, nvcc, gpu_architecture(workspace)),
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
