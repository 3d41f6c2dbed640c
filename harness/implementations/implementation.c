#include "harness/implementations/implementation.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

const Implementation *row_of(Runner implementation) {
#define ADDRESS_OF(id, row) &(row),
    static const Implementation *const rows[] = {IMPLEMENTATIONS(ADDRESS_OF)};
    return rows[implementation];
}

const char *runner_name(Runner runner) {
    return runner == THE_SPEC ? SPEC_NAME : row_of(runner)->name;
}

bool has_trait(Runner runner, unsigned traits) {
    return runner != THE_SPEC && row_of(runner)->traits & traits;
}

Runners with_traits(unsigned traits) {
    Runners found = 0;
    for (Runner runner = 0; runner < IMPLEMENTATION_COUNT; runner++)
        found |= (row_of(runner)->traits & traits) == traits ? RUNNER_BIT(runner) : 0;
    return found;
}

Runners usual_runners(void) {
    return with_traits(GENERATED) & ~with_traits(EMULATED);
}

Libraries libraries_for(Runners implementations) {
    Libraries libraries = 0;
    FOR_EACH_IN (runner, implementations)
        libraries |= LIBRARY_BIT(row_of(runner)->library);
    return libraries;
}

static const char *const *list_names(const char **names, Runners implementations) {
    int count = 0;
    FOR_EACH_IN (runner, implementations)
        names[count++] = runner_name(runner);
    return names;
}

const char *const *generated_names(void) {
    static const char *names[RUNNER_COUNT];
    return list_names(names, with_traits(GENERATED));
}

/* Outside implementations all go by one name. */
const char *const *checked_names(void) {
    static const char *names[RUNNER_COUNT];
    return list_names(names, with_traits(GENERATED) | RUNNER_BIT(HOST_LIBRARY));
}

Runners runners_named(Words names, Runners among) {
    Runners named = 0;
    for (int i = 0; i < names.count; i++)
        FOR_EACH_IN (runner, among)
            named |= strcmp(names.items[i], runner_name(runner)) == 0 ? RUNNER_BIT(runner) : 0;
    return named;
}

const char *open_from_suite(Instance *instance, const Suite *suite) {
    const char *why = NULL;
    instance->library = suite_library(suite, instance->row->library, &why);
    return why;
}

const char *open_with_device(Instance *instance, const Suite *suite) {
    const char *why = open_from_suite(instance, suite);
    if (why)
        return why;
    const ls_device *api = dlsym(instance->library, instance->row->traits & (ON_GPU | EMULATED)
                                                        ? "lockstep_cuda_device"
                                                        : "lockstep_model_device");
    if (!api)
        return dlerror();
    why = "no usable device";
    instance->device = (Device){api, .context = api->open(&why)};
    return instance->device.context ? NULL : why;
}

void bind_symbol(Instance *instance, const Target *target, Fault *fault) {
    const Implementation *row = instance->row;
    char name[512];
    snprintf(name, sizeof name, "%s%s%s", row->prefix ? row->prefix : "",
             target->specialization->symbol, row->suffix ? row->suffix : "");
    void *function = dlsym(instance->library, name);
    memcpy(&instance->function, &function, sizeof function);
    if (!function)
        fault_set(fault, FAULT_MISSING_SYMBOL, "the library does not export %s", name);
}

lockstep_error call_symbol(Instance *instance, const Case *c, const Placement *placement,
                           Fault *fault) {
    (void)c, (void)fault;
    void *context = instance->device.context;
    return context
               ? instance->bound->call_with_context(instance->function, context, placement->args)
               : instance->bound->call(instance->function, placement->args);
}
