/* Preloaded, this makes the disk full for all that lies in a folder named `night`: a file is made,
 * and stays empty. */
#define _GNU_SOURCE 1
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

FILE *fopen(const char *restrict filename, const char *restrict modes) {
    FILE *(*real)(const char *, const char *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "fopen");
    FILE *file = real(filename, modes);
    if (!file || *modes != 'w' || strncmp(filename, "night/", strlen("night/")) != 0)
        return file;
    fclose(file);
    return real("/dev/full", modes);
}
