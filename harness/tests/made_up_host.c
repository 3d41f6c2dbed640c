/* Preloaded, this finds the files of /proc and /sys that tell of memory under $MADE_UP_ROOT. As
 * libcuda.so.1, it is a GPU with $GPU_MIB of free memory, the compute mode $GPU_MODE and the
 * capability $GPU_MAJOR.$GPU_MINOR. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FILE *fopen(const char *path, const char *mode) { /* NOLINT: the header's names are reserved */
    FILE *(*real)(const char *, const char *) =
        (FILE * (*)(const char *, const char *)) dlsym(RTLD_NEXT, "fopen");
    char moved[4096];
    snprintf(moved, sizeof moved, "%s%s", getenv("MADE_UP_ROOT"), path);
    return real(strstr(path, "/cgroup") || strcmp(path, "/proc/vmstat") == 0 ? moved : path, mode);
}

static int setting(const char *name) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

int cuInit(unsigned flags) {
    return (int)flags;
}

int cuDeviceGet(int *device, int ordinal) {
    *device = ordinal;
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    *value = setting(attribute == 20 ? "GPU_MODE" : attribute == 75 ? "GPU_MAJOR" : "GPU_MINOR");
    return device;
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
    *context = context;
    return device;
}

int cuCtxSetCurrent(void *context) {
    return context == NULL;
}

int cuMemGetInfo_v2(size_t *available, size_t *total) {
    *total = *available = (size_t)setting("GPU_MIB") << 20;
    return 0;
}
