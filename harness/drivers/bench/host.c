#include "harness/drivers/bench/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

static double started;

static const char *name_host(void *context) {
    static char name[256];
    (void)context;
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[512];
    while (file && !*name && fgets(line, sizeof line, file))
        sscanf(line, "model name : %255[^\n]", name);
    if (file)
        fclose(file);
    return *name ? name : "CPU";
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
    (void)context;
    started = seconds_now();
}

static double stop_timer(void *context) {
    (void)context;
    return 1e3 * (seconds_now() - started);
}

static const ls_device host = {.name = name_host,
                               .wait = wait_for_host,
                               .allocate = allocate,
                               .release = release,
                               .copy = copy,
                               .start_timer = start_timer,
                               .stop_timer = stop_timer};

const Device host_device = {.api = &host};
