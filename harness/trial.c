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
        if (implementation->context && takes_context(party))
            implementation->device->close(implementation->context);
        *implementation = (Implementation){0};
    }
}

static const char *open_outside(Trial *trial, Implementation *opened) {
    const char *why = trial->outside.on_gpu ? trial_open(trial, trial->suite, PARTY_CUDA) : NULL;
    if (why)
        return why;
    if (trial->outside.on_gpu) {
        opened->device = trial->implementations[PARTY_CUDA].device;
        opened->context = trial->implementations[PARTY_CUDA].context;
    }
    const lockstep_implementation *callbacks = trial->outside.callbacks;
    if (callbacks) {
        lockstep_error error = lockstep_success();
        if (callbacks->start)
            callbacks->start(callbacks->user, &error);
        return error.str;
    }
    opened->library = suite_library(trial->suite, PARTY_AGAINST, trial->against, &why);
    return why;
}

static const char *open_own(const Suite *suite, Party party, Implementation *opened) {
    const char *why = "no usable device";
    opened->library = suite_library(suite, party, NULL, &why);
    if (!opened->library)
        return why;
    if (!takes_context(party))
        return NULL;
    opened->device = dlsym(opened->library,
                           party == PARTY_MODEL ? "lockstep_model_device" : "lockstep_cuda_device");
    if (!opened->device)
        return dlerror();
    opened->context = opened->device->open(&why);
    return opened->context ? NULL : why;
}

const char *trial_open(Trial *trial, const Suite *suite, Party party) {
    if (trial->suite != suite)
        close_implementations(trial);
    trial->suite = suite;
    if (trial->implementations[party].is_open)
        return NULL;
    Implementation opened = {.is_open = true};
    const char *why =
        party == PARTY_AGAINST ? open_outside(trial, &opened) : open_own(suite, party, &opened);
    if (!why)
        trial->implementations[party] = opened;
    return why;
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
    if (party == PARTY_AGAINST && trial->outside.callbacks) {
        implementation->bound = target->specialization;
        return true;
    }
    char name[512];
    if (takes_context(party))
        snprintf(name, sizeof name, "lockstep_%s_%s", party_name(party),
                 target->specialization->symbol);
    else
        snprintf(name, sizeof name, "%s%s", target->specialization->symbol,
                 implementation->device ? "_cuda" : "");
    void *function = dlsym(implementation->library, name);
    if (!function) {
        fault_set(fault, party, FAULT_MISSING_SYMBOL, "the library does not export %s", name);
        return false;
    }
    memcpy(&implementation->function, &function, sizeof function);
    implementation->bound = target->specialization;
    return true;
}

static lockstep_error call_outside(Trial *trial) {
    const Implementation *implementation = &trial->implementations[PARTY_AGAINST];
    const ls_value *args = trial->placement.args;
    void *stream = NULL;
    if (implementation->device) {
        /* The inputs are then ready on any stream, whichever the guest reads them on. */
        const char *complaint = implementation->device->wait(implementation->context);
        if (complaint)
            return (lockstep_error){.str = complaint, .filename = LOCKSTEP_COULD_NOT_RUN};
        stream = implementation->device->stream(implementation->context);
    }
    if (trial->outside.callbacks)
        return outside_call_back(trial->outside.callbacks, &trial->current, &trial->placement,
                                 stream);
    return implementation->device
               ? implementation->bound->call_with_context(implementation->function, stream, args)
               : implementation->bound->call(implementation->function, args);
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
    if (party == PARTY_AGAINST) {
        error = call_outside(trial);
    } else if (device) {
        device->seed(context, c->seed);
        error = implementation->bound->call_with_context(implementation->function, context,
                                                         placement->args);
    } else {
        error = implementation->bound->call(implementation->function, placement->args);
    }
    const char *complaint = placement_fetch(placement);
    if (device && party == PARTY_MODEL)
        complaint = device->wait(context);
    /* A plain library's `filename` is never read, so it may hold anything. */
    if (!complaint && party == PARTY_AGAINST && (device || trial->outside.callbacks) &&
        could_not_run(error))
        complaint = error.str;
    if (complaint) {
        fault_set(fault, party, FAULT_BACK_END, "%s", complaint);
        return DISAGREES;
    }
    return compare_call(c, placement, error, party, fault);
}

Agreement trial_compare(Trial *trial, Party party, Fault *fault) {
    if (!trial_bind(trial, trial->current.target, party, fault))
        return DISAGREES;
    if (runs_on_gpu(&trial->outside, party))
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
