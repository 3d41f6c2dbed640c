#include "harness/outside.h"

#include <stdlib.h>

#include "specs/lang/types.h"

/* A table's rows come together, and before the slot of the table itself. */
static void describe_slots(const Case *c, const Placement *placement, lockstep_argument *arguments,
                           lockstep_row *rows) {
    for (int64_t i = 0; i < placement->slot_count; i++) {
        const Slot *slot = &placement->slots[i];
        lockstep_argument *argument =
            &arguments[slot->argument - c->target->specialization->arguments];
        rows[i] = (lockstep_row){slot->address, (int64_t)(slot->bytes / slot->element_size)};
        if (slot->row == 0)
            argument->rows = &rows[i];
        if (slot->row < 0) {
            argument->data = rows[i].data;
            argument->length = rows[i].length;
        }
    }
}

lockstep_error outside_call_back(const lockstep_implementation *callbacks, const Case *c,
                                 const Placement *placement, void *stream) {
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

    const lockstep_call call = {target->kernel->name, target->specialization->symbol, stream,
                                target->kernel->argument_count, arguments};
    lockstep_error error = lockstep_success();
    callbacks->call(callbacks->user, &call, &error);
    free(rows);
    return callbacks->vague_failures && error.str && c->error.str && !could_not_run(error)
               ? c->error
               : error;
}
