#include "harness/implementations/returns.h"

#include <stdio.h>
#include <string.h>

#include "lockstep/types.h"

/* What a struct holds that nobody has written. No message can lie at this address. */
#define UNWRITTEN UINTPTR_MAX

/* These need frames of their own, on the real stack. */
#define OWN_FRAME __attribute__((noinline, no_sanitize_address))

OWN_FRAME static void mark_stack(void) {
    volatile uintptr_t words[64];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = UNWRITTEN;
}

OWN_FRAME static void call_into(const Instance *instance, void *const *stream, const ls_value *args,
                                volatile lockstep_error *error) {
    const ls_specialization *bound = instance->bound;
    const lockstep_error local = stream
                                     ? bound->call_with_context(instance->function, *stream, args)
                                     : bound->call(instance->function, args);
    *error = local;
}

/* C cannot fill a returned struct beforehand, but it can fill the stack where that will lie. */
static lockstep_error call_for_error(const Instance *instance, void *const *stream,
                                     const ls_value *args) {
    lockstep_error error;
    mark_stack();
    call_into(instance, stream, args, &error);
    return error;
}

static void blame_return(Fault *fault) {
    fault_set(fault, FAULT_RETURNS,
              "it does not return a lockstep_error; say what it returns in the spec: "
              "`returns: nothing`, `returns: status` (an int, 0 for success) or `returns: NAME` "
              "(the `out` argument of one element that is its result)");
}

static void store_result(const Instance *instance, const Case *c, const Placement *placement,
                         const void *result) {
    const Device *device = &instance->device;
    ls_returns returns = c->target->kernel->returns;
    void *to = placement->args[returns.argument].array.data;
    size_t bytes =
        type_size(instance->bound->arguments[returns.argument].type) * (returns.is_complex ? 2 : 1);
    if (device->api)
        device->api->copy(device->context, to, result, bytes);
    else
        memcpy(to, result, bytes);
}

lockstep_error call_outside(const Instance *instance, void *const *stream, const Case *c,
                            const Placement *placement, Fault *fault) {
    /* Static, since a device may copy from the one later, and the other is returned. */
    static int returned[2 * sizeof(double) / sizeof(int)];
    static char message[32];
    ls_return_kind kind = c->target->kernel->returns.kind;
    lockstep_error error = lockstep_success();
    if (kind == LS_RETURNS_ERROR) {
        error = call_for_error(instance, stream, placement->args);
        if ((uintptr_t)error.str != UNWRITTEN)
            return error;
        blame_return(fault);
        return lockstep_success();
    }
    instance->bound->call_plain(instance->function, stream, placement->args, returned);
    if (kind == LS_RETURNS_RESULT)
        store_result(instance, c, placement, returned);
    if (kind != LS_RETURNS_STATUS || *returned == 0)
        return error;
    snprintf(message, sizeof message, "status %d", *returned);
    error.str = message;
    return c->error.str ? c->error : error;
}

#ifdef __x86_64__
/* Here the address for a returned struct goes before the arguments, and comes back in place of a
 * result. So a function has no struct to return if it gives back another address, or none. */
static bool returns_no_struct(const Instance *instance, const Target *target, int probe) {
    static uint64_t zeros[1024];
    void *w[LS_MAX_ARGUMENTS + 1] = {0};
    int count = instance->row->suffix ? 1 : 0; /* after the default stream */
    for (int i = 0; probe > 1 && i < target->kernel->argument_count; i++) {
        const ls_argument *argument = &target->specialization->arguments[i];
        bool may_be_result = probe == 3 && argument->role == LS_OUT;
        if (argument->rank > 0 && !may_be_result)
            w[count++] = zeros;
        count += argument->rank == 0 && !type_is_float(argument->type);
    }
#define FOUR(i) w[i], w[(i) + 1], w[(i) + 2], w[(i) + 3]
#define SIXTEEN(i) FOUR(i), FOUR((i) + 4), FOUR((i) + 8), FOUR((i) + 12)
    void *back = ((void *(*)(void *, ...))instance->function)(w[0], SIXTEEN(1), SIXTEEN(17));
    return !w[0] || back != w[0];
}
#else
static bool returns_no_struct(const Instance *instance, const Target *target, int probe) {
    return (void)instance, (void)target, (void)probe, false;
}
#endif

void probe_return(const Instance *instance, const Target *target, int probe, Fault *fault) {
    static const ls_value nothing[LS_MAX_ARGUMENTS];
    static void *const default_stream;
    bool wants_error = target->kernel->returns.kind == LS_RETURNS_ERROR;
    if (probe > 0) {
        if (wants_error && returns_no_struct(instance, target, probe))
            blame_return(fault);
        return;
    }
    lockstep_error error =
        call_for_error(instance, instance->row->suffix ? &default_stream : NULL, nothing);
    if (wants_error && (uintptr_t)error.str == UNWRITTEN)
        blame_return(fault);
    if (!wants_error && !error.str && error.identity == LOCKSTEP_NONE &&
        error.attempt == LOCKSTEP_NONE)
        fault_set(fault, FAULT_RETURNS,
                  "it returns a lockstep_error, but the spec's `returns` says otherwise");
}
