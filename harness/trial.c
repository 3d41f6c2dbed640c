#include "harness/trial.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static bool takes_context(Party party) {
    return party == PARTY_MODEL || party == PARTY_CUDA;
}

static void close_implementations(Trial *trial) {
    placement_leave_device(&trial->placement);
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        Implementation *implementation = &trial->implementations[party];
        if (implementation->context)
            implementation->device->close(implementation->context);
        *implementation = (Implementation){0};
    }
}

const char *trial_open(Trial *trial, const Suite *suite, Party party) {
    if (trial->suite != suite)
        close_implementations(trial);
    trial->suite = suite;
    if (trial->implementations[party].library)
        return NULL;
    const char *why = "no usable device";
    Implementation opened = {.library = suite_library(suite, party, trial->against, &why)};
    if (!opened.library)
        return why;
    if (takes_context(party)) {
        opened.device = dlsym(opened.library, party == PARTY_MODEL ? "lockstep_model_device"
                                                                   : "lockstep_cuda_device");
        if (!opened.device)
            return dlerror();
        opened.context = opened.device->open(&why);
        if (!opened.context)
            return why;
    }
    trial->implementations[party] = opened;
    return NULL;
}

bool trial_bind(Trial *trial, const Target *target, Party party, Fault *fault) {
    Implementation *implementation = &trial->implementations[party];
    if (trial->suite == target->suite && implementation->bound == target->specialization)
        return true;
    const char *why = trial_open(trial, target->suite, party);
    if (why) {
        fault_set(fault, party, FAULT_BACK_END, "cannot start: %s", why);
        return false;
    }
    char name[512];
    if (takes_context(party))
        snprintf(name, sizeof name, "lockstep_%s_%s", party_name(party),
                 target->specialization->symbol);
    else
        snprintf(name, sizeof name, "%s", target->specialization->symbol);
    void *function = dlsym(implementation->library, name);
    if (!function) {
        fault_set(fault, party, FAULT_MISSING_SYMBOL, "the library does not export %s", name);
        return false;
    }
    memcpy(&implementation->function, &function, sizeof function);
    implementation->bound = target->specialization;
    return true;
}

static Agreement call_in_layout(Trial *trial, Party party, Layout layout, Fault *fault) {
    Case *c = &trial->current;
    Placement *placement = &trial->placement;
    const Implementation *implementation = &trial->implementations[party];
    const ls_device *device = implementation->device;
    void *context = implementation->context;
    if (!placement_fill(placement, c, layout, device, context)) {
        fault_set(fault, party, FAULT_BACK_END, "the device has no room for %zu bytes of buffers",
                  placement->image_bytes);
        return DISAGREES;
    }
    lockstep_error error;
    if (device) {
        device->seed(context, c->seed);
        error = implementation->bound->call_with_context(implementation->function, context,
                                                         placement->args);
    } else {
        error = implementation->bound->call(implementation->function, placement->args);
    }
    const char *complaint = placement_fetch(placement);
    if (device && party == PARTY_MODEL)
        complaint = device->wait(context);
    if (complaint) {
        fault_set(fault, party, FAULT_BACK_END, "%s", complaint);
        return DISAGREES;
    }
    return compare_call(c, placement, error, party, fault);
}

Agreement trial_compare(Trial *trial, Party party, Fault *fault) {
    if (!trial_bind(trial, trial->current.target, party, fault))
        return DISAGREES;
    if (party == PARTY_CUDA)
        return call_in_layout(
            trial, party, trial->exact_device_buffers ? LAYOUT_DEVICE_EXACT : LAYOUT_DEVICE, fault);
    if (party != PARTY_AGAINST)
        return call_in_layout(trial, party, LAYOUT_BANDS, fault);
    /* A page can guard only one end of a buffer, so every case runs both ways. */
    Agreement first = call_in_layout(trial, party, LAYOUT_PAGE_AFTER, fault);
    if (first == DISAGREES)
        return first;
    Agreement second = call_in_layout(trial, party, LAYOUT_PAGE_BEFORE, fault);
    return second > first ? second : first;
}

CaseStatus trial_run_tape(Trial *trial, const Target *target, const ls_tape *tape, int64_t size_cap,
                          uint64_t seed, Parties parties, Fault *fault) {
    fault->kind = FAULT_NONE;
    CaseStatus status = case_draw(&trial->current, target, tape, size_cap, seed, fault);
    if (status == CASE_SOLVED)
        status = case_solve(&trial->current, fault);
    if (status != CASE_SOLVED)
        return status;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        if (parties & PARTY_BIT(party) && trial_compare(trial, party, fault) == DISAGREES)
            return status;
    fault->kind = FAULT_NONE;
    return status;
}

void trial_free(Trial *trial) {
    close_implementations(trial);
    placement_free(&trial->placement);
    case_free(&trial->current);
}
