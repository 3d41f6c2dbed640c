/* Kernels that live in the program which called lockstep_run(). */
#include <stdlib.h>

#include "base/process.h"
#include "harness/implementations/outside.h"
#include "specs/lang/types.h"

static const char *start_callbacks(Instance *instance, const Suite *suite) {
    const lockstep_implementation *callbacks = instance->outside->callbacks;
    lockstep_error error = lockstep_success();
    fesetmode(instance->outside->float_mode);
    error.str = outside_open_device(instance, suite);
    if (!error.str && callbacks->start)
        callbacks->start(callbacks->user, &error);
    return error.str;
}

/* A table's rows come together, and before the slot of the table itself. */
static void describe_slots(const Case *c, const Placement *placement, lockstep_argument *arguments,
                           lockstep_row *rows) {
    for (int64_t i = 0; i < placement->slot_count; i++) {
        const Slot *slot = &placement->slots[i];
        lockstep_argument *argument =
            &arguments[slot->argument - c->target->specialization->arguments];
        rows[i] = (lockstep_row){slot->given,
                                 (int64_t)(placement->extents[i].bytes / slot->element_size)};
        if (slot->row == 0)
            argument->rows = &rows[i];
        if (slot->row < 0) {
            argument->data = rows[i].data;
            argument->length = rows[i].length;
        }
    }
}

static lockstep_error call_back(Instance *instance, const Case *c, const Placement *placement,
                                Fault *fault) {
    static const char *const roles[] = {
        [LS_IN] = "in", [LS_OUT] = "out", [LS_INOUT] = "inout", [LS_SCRATCH] = "scratch"};
    const Target *target = c->target;
    lockstep_argument arguments[LS_MAX_ARGUMENTS];
    ls_value scalars[LS_MAX_ARGUMENTS];
    for (int i = 0; i < target->kernel->argument_count; i++) {
        const ls_argument *declared = &target->specialization->arguments[i];
        arguments[i] =
            (lockstep_argument){declared->name, type_name(declared->type), roles[declared->role],
                                declared->rank, .data = &scalars[i]};
        if (declared->rank == 0)
            element_store(declared->type, &scalars[i], 0, placement->args[i]);
    }
    lockstep_row *rows = calloc((size_t)placement->slot_count + 1, sizeof *rows);
    if (!rows)
        give_up("cannot describe a call");
    describe_slots(c, placement, arguments, rows);

    const lockstep_implementation *callbacks = instance->outside->callbacks;
    const lockstep_call call = {target->kernel->name, target->specialization->symbol,
                                outside_begin_call(instance, fault), target->kernel->argument_count,
                                arguments};
    lockstep_error error = lockstep_success();
    if (fault->kind == FAULT_NONE)
        callbacks->call(callbacks->user, &call, &error);
    free(rows);
    outside_end_call(error, fault);
    return callbacks->vague_failures && error.str && c->error.str ? c->error : error;
}

const Implementation host_callbacks_row = {
    .name = "against",
    .traits = OUTSIDE | TAKES_SPARSE,
    .library = LIBRARY_CATALOGUE,
    .open = start_callbacks,
    .call = call_back,
    .placements = {PLACE_PAGE_AFTER, PLACE_PAGE_SKEWED, PLACE_PAGE_BEFORE},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = INT64_MAX,
};

const Implementation cuda_callbacks_row = {
    .name = "against",
    .traits = OUTSIDE | ON_GPU,
    .library = LIBRARY_CUDA,
    .open = start_callbacks,
    .call = call_back,
    .placements = {PLACE_DEVICE},
    .largest_scheduled = LARGEST_FOR_ALL,
    .largest = INT64_MAX,
};
