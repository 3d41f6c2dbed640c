#include "cli/compile/gpu.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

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

int gpu_architecture(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return 0;
    int architecture = 0;
    pid_t child = fork();
    if (child == 0) {
        architecture = ask_driver();
        _exit(write(ends[1], &architecture, sizeof architecture) < 0);
    }
    close(ends[1]);
    if (TEMP_FAILURE_RETRY(read(ends[0], &architecture, sizeof architecture)) <= 0)
        architecture = 0;
    close(ends[0]);
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    return architecture;
}
