#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The number after `label` on the first line that starts with it. 0 for none, and for `max`. */
static uint64_t number_in(const char *path, const char *label) {
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    char line[256];
    uint64_t number = 0;
    while (number == 0 && fgets(line, sizeof line, file))
        if (strncmp(line, label, strlen(label)) == 0)
            number = strtoull(line + strlen(label), NULL, 10);
    fclose(file);
    return number;
}

static void lower_to(size_t *memory, uint64_t limit) {
    if (limit > 0 && limit < *memory)
        *memory = limit;
}

/* A limit binds every group below it. A container may have only the top folder of its path. */
static void lower_to_groups(size_t *memory, const char *mount, const char *group,
                            const char *name) {
    for (const char *end = group + strlen(group); end;
         end = memrchr(group, '/', (size_t)(end - group))) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%.*s/%s", mount, (int)(end - group), group, name);
        lower_to(memory, number_in(path, ""));
    }
}

/* Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2. */
static void lower_to_own_groups(size_t *memory) {
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group && !*controllers)
            lower_to_groups(memory, "/sys/fs/cgroup", group, "memory.max");
        else if (group && strstr(controllers, "memory"))
            lower_to_groups(memory, "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
    }
    fclose(file);
}

static uint64_t number_in_variable(const char *name) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

size_t machine_memory(void) {
    static size_t known;
    if (known)
        return known;
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    lower_to_own_groups(&memory);
    /* Slurm can also enforce its limits, which are in MiB, by watching the job. */
    lower_to(&memory, number_in_variable("SLURM_MEM_PER_NODE") << 20);
    lower_to(&memory,
             number_in_variable("SLURM_MEM_PER_CPU") * number_in_variable("SLURM_CPUS_ON_NODE")
                 << 20);
    return known = memory;
}

uint64_t out_of_memory_kills(void) {
    return number_in("/proc/vmstat", "oom_kill ");
}
