#include "harness/bench/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/worker.h"

typedef struct Host {
    double started;
    char name[256];
} Host;

static void *open_host(const char **why) {
    *why = "out of memory";
    return calloc(1, sizeof(Host));
}

static const char *name_host(void *context) {
    Host *host = context;
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[512];
    while (file && !*host->name && fgets(line, sizeof line, file))
        sscanf(line, "model name : %255[^\n]", host->name);
    if (file)
        fclose(file);
    return *host->name ? host->name : "CPU";
}

static const char *wait_for_host(void *context) {
    (void)context;
    return NULL;
}

static void *allocate(void *context, size_t bytes) {
    (void)context;
    return malloc(bytes > 0 ? bytes : 1);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static void copy(void *context, void *to, const void *from, size_t bytes) {
    (void)context;
    if (bytes > 0)
        memcpy(to, from, bytes);
}

static void start_timer(void *context) {
    ((Host *)context)->started = seconds_now();
}

static double stop_timer(void *context) {
    return 1e3 * (seconds_now() - ((Host *)context)->started);
}

const ls_device host_device = {.open = open_host,
                               .close = free,
                               .name = name_host,
                               .wait = wait_for_host,
                               .allocate = allocate,
                               .release = release,
                               .copy = copy,
                               .start_timer = start_timer,
                               .stop_timer = stop_timer};
