#include "harness/implementations/outside.h"

#include <string.h>

const char *outside_open_device(Instance *instance, const Suite *suite) {
    return instance->row->traits & ON_GPU ? open_with_device(instance, suite) : NULL;
}

void *outside_begin_call(const Instance *instance, Fault *fault) {
    const Device *device = &instance->device;
    if (!device->api)
        return NULL;
    const char *complaint = device->api->wait(device->context);
    if (complaint)
        fault_set(fault, FAULT_BACK_END, "%s", complaint);
    return device->api->stream(device->context);
}

void outside_end_call(lockstep_error error, Fault *fault) {
    if (error.str && error.filename && strcmp(error.filename, LOCKSTEP_COULD_NOT_RUN) == 0)
        fault_set(fault, FAULT_BACK_END, "%s", error.str);
}
