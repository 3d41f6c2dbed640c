#include "suite/nvcc.h"

#include <stdlib.h>
#include <string.h>

#include "base/process.h"

enum {
    LEAST_CAPABILITY = 70
};

/* Empty if it does not answer, as a wrapper with words of its own may not. */
static const char *ask(Workspace *workspace, const char *nvcc, const char *flag) {
    Printed printed = run_program(workspace, (const char *[]){nvcc, flag, NULL});
    return printed.complaint ? "" : printed.text;
}

const char *nvcc_target(Workspace *workspace, const char *nvcc, int capability) {
    static const char prefix[] = "compute_";
    long latest = 0;
    long oldest = 0;
    for (const char *at = ask(workspace, nvcc, "--list-gpu-arch"); (at = strstr(at, prefix));
         at++) {
        long known = strtol(at + strlen(prefix), NULL, 10);
        if (known >= LEAST_CAPABILITY && known <= capability && known > latest)
            latest = known;
        if (known >= LEAST_CAPABILITY && (oldest == 0 || known < oldest))
            oldest = known;
    }
    if (capability > 0 && (latest == capability || oldest == 0))
        return workspace_format(workspace, "-arch=sm_%d", capability);
    return oldest ? workspace_format(workspace, "-arch=compute_%ld", latest ? latest : oldest) : "";
}

const char *nvcc_mismatch(Workspace *workspace, const char *nvcc, int major) {
    static const char label[] = "release ";
    const char *release = strstr(ask(workspace, nvcc, "--version"), label);
    long own = release ? strtol(release + strlen(label), NULL, 10) : 0;
    if (own == 0 || own == major)
        return NULL;
    return workspace_format(workspace,
                            "this copy of Lockstep was built with CUDA %d, and %s is of CUDA %ld; "
                            "build it again, or name an nvcc %d in CUDACXX",
                            major, nvcc, own, major);
}
