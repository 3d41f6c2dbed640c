/* Someone else's shared library. */
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/implementations/outside.h"
#include "harness/implementations/returns.h"
#include "suite/own_host.h"

const char *open_library(Instance *instance, const Suite *suite) {
    const char *why = outside_open_device(instance, suite);
    if (why)
        return why;
    const Outside *outside = instance->outside;
    const char *name = outside->compiled ? outside->compiled : outside->name;
    char path[PATH_MAX + 2]; /* without a slash, dlopen searches only the system's folders */
    bool is_here = !strchr(name, '/') && faccessat(AT_FDCWD, name, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    snprintf(path, sizeof path, "%s%s", is_here ? "./" : "", name);
    instance->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return instance->library ? NULL : dlerror();
}

const char *library_found_at(const Instance *instance) {
    struct link_map *map = NULL;
    bool was_sought = instance->row->bind == bind_own_symbol && !instance->outside->compiled &&
                      !strchr(instance->outside->name, '/');
    return was_sought && dlinfo(instance->library, RTLD_DI_LINKMAP, &map) == 0 &&
                   *map->l_name == '/'
               ? map->l_name
               : "";
}

void save_host_counts(const Instance *instance) {
    void (*save)(void) = NULL;
    *(void **)&save = dlsym(instance->library, SAVE_HOST_COUNTS);
    if (save)
        save();
}

/* dlsym also searches the libraries that this one depends on, whose code is not on trial. */
void bind_own_symbol(Instance *instance, const Target *target, Fault *fault) {
    bind_symbol(instance, target, fault);
    void *address = NULL;
    memcpy(&address, &instance->function, sizeof address);
    if (!address && instance->outside->compiled && !is_c_source(instance->outside->name))
        fault_add(fault, "; in C++, declare it extern \"C\"");
    Dl_info found;
    struct link_map *holder = NULL;
    struct link_map *own = NULL;
    if (address && dladdr1(address, &found, (void **)&holder, RTLD_DL_LINKMAP) &&
        dlinfo(instance->library, RTLD_DI_LINKMAP, &own) == 0 && holder != own)
        fault_set(fault, FAULT_MISSING_SYMBOL,
                  "the library does not export %s%s; only its dependency %s does, so name that if "
                  "you mean to check it",
                  target->specialization->symbol,
                  instance->row->suffix ? instance->row->suffix : "", found.dli_fname);
}

static lockstep_error call_on_host(Instance *instance, const Case *c, const Placement *placement,
                                   Fault *fault) {
    return call_outside(instance, NULL, c, placement, fault);
}

/* Only here is an error's `filename` read. In a plain library it may hold anything. */
lockstep_error call_on_stream(Instance *instance, const Case *c, const Placement *placement,
                              Fault *fault) {
    void *stream = outside_begin_call(instance, fault);
    lockstep_error error = lockstep_success();
    if (fault->kind == FAULT_NONE)
        error = call_outside(instance, &stream, c, placement, fault);
    outside_end_call(error, fault);
    return error;
}

/* A page can guard only one end of a buffer, so every case runs both ways. */
const Implementation host_library_row = {
    .name = "against",
    .traits = OUTSIDE | TAKES_SPARSE,
    .library = LIBRARY_CATALOGUE,
    .open = open_library,
    .bind = bind_own_symbol,
    .call = call_on_host,
    .placements = {PLACE_PAGE_AFTER, PLACE_PAGE_SKEWED, PLACE_PAGE_BEFORE},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = INT64_MAX,
};

const Implementation cuda_library_row = {
    .name = "against",
    .traits = OUTSIDE | ON_GPU,
    .library = LIBRARY_CUDA,
    .open = open_library,
    .bind = bind_own_symbol,
    .suffix = "_cuda",
    .call = call_on_stream,
    .placements = {PLACE_DEVICE},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = INT64_MAX,
};
