#include "suite/gpu.h"

#include <dlfcn.h>
#include <limits.h>
#include <unistd.h>

#include "base/process.h"
#include "base/region.h"

/* From the driver's CUdevice_attribute and CUcomputemode, which this file must do without. */
enum {
    COMPUTE_MODE = 20,
    CAPABILITY_MAJOR = 75,
    CAPABILITY_MINOR = 76,
    MODE_EXCLUSIVE_PROCESS = 3
};

typedef struct Driver {
    void *library;
    int device;
    int (*get_attribute)(int *, int, int);
} Driver;

static int read_architecture(const Driver *driver, size_t unused) {
    (void)unused;
    int major = 0;
    int minor = 0;
    if (driver->get_attribute(&major, CAPABILITY_MAJOR, driver->device) ||
        driver->get_attribute(&minor, CAPABILITY_MINOR, driver->device))
        return 0;
    return major * 10 + minor;
}

/* Only a context can tell how much memory is free. */
static int read_room(const Driver *driver, size_t bytes) {
    int (*retain)(void **, int) =
        (int (*)(void **, int))dlsym(driver->library, "cuDevicePrimaryCtxRetain");
    int (*set_current)(void *) = (int (*)(void *))dlsym(driver->library, "cuCtxSetCurrent");
    int (*get_memory)(size_t *, size_t *) =
        (int (*)(size_t *, size_t *))dlsym(driver->library, "cuMemGetInfo_v2");
    int mode = 0;
    if (driver->get_attribute(&mode, COMPUTE_MODE, driver->device) == 0 &&
        mode == MODE_EXCLUSIVE_PROCESS)
        return 1;
    if (!retain || !set_current || !get_memory)
        return 0;
    void *context = NULL;
    size_t available = 0;
    size_t total = 0;
    if (retain(&context, driver->device) || set_current(context) || get_memory(&available, &total))
        return 1;
    return available > bytes ? (int)(available / bytes) : 1;
}

static bool open_driver(Driver *driver) {
    driver->library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!driver->library)
        return false;
    int (*init)(unsigned) = (int (*)(unsigned))dlsym(driver->library, "cuInit");
    int (*get_device)(int *, int) = (int (*)(int *, int))dlsym(driver->library, "cuDeviceGet");
    driver->get_attribute =
        (int (*)(int *, int, int))dlsym(driver->library, "cuDeviceGetAttribute");
    return init && get_device && driver->get_attribute && init(0) == 0 &&
           get_device(&driver->device, 0) == 0;
}

/* 0 if there is no GPU. */
static int ask_in_child(Workspace *workspace, int (*question)(const Driver *, size_t),
                        size_t about) {
    int *answer = shared_memory(workspace, sizeof *answer);
    pid_t child = fork_child();
    if (child == 0) {
        Driver driver = {0};
        *answer = open_driver(&driver) ? question(&driver, about) : 0;
        _exit(0);
    }
    await_child(child);
    return *answer;
}

int gpu_architecture(Workspace *workspace) {
    return ask_in_child(workspace, read_architecture, 0);
}

int gpu_room_for(size_t bytes) {
    Workspace *workspace = workspace_new();
    int room = ask_in_child(workspace, read_room, bytes);
    workspace_free(workspace);
    return room > 0 ? room : INT_MAX;
}
