#include "suite/gpu.h"

#include <dlfcn.h>
#include <unistd.h>

#include "base/process.h"
#include "base/region.h"

/* From the driver's CUdevice_attribute, which this file must do without. */
enum {
    CAPABILITY_MAJOR = 75,
    CAPABILITY_MINOR = 76
};

static int ask_driver(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver)
        return 0;
    int (*init)(unsigned) = (int (*)(unsigned))dlsym(driver, "cuInit");
    int (*get_device)(int *, int) = (int (*)(int *, int))dlsym(driver, "cuDeviceGet");
    int (*get_attribute)(int *, int, int) =
        (int (*)(int *, int, int))dlsym(driver, "cuDeviceGetAttribute");
    int device = 0;
    int major = 0;
    int minor = 0;
    if (!init || !get_device || !get_attribute || init(0) || get_device(&device, 0) ||
        get_attribute(&major, CAPABILITY_MAJOR, device) ||
        get_attribute(&minor, CAPABILITY_MINOR, device))
        return 0;
    return major * 10 + minor;
}

int gpu_architecture(Workspace *workspace) {
    int *architecture = shared_memory(workspace, sizeof *architecture);
    pid_t child = fork_child();
    if (child == 0) {
        *architecture = ask_driver();
        _exit(0);
    }
    await_child(child);
    return *architecture;
}
