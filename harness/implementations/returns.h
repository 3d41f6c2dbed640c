/* Calls an outside library's function as the spec's `returns` says, and notices when that is not
 * what it returns. */
#ifndef LOCKSTEP_IMPLEMENTATIONS_RETURNS_H
#define LOCKSTEP_IMPLEMENTATIONS_RETURNS_H

#include "harness/implementations/implementation.h"

/* `stream` is NULL for a function that takes none. */
lockstep_error call_outside(const Instance *instance, void *const *stream, const Case *c,
                            const Placement *placement, Fault *fault);

/* A function that is called as what it is not gets the wrong arguments, and most often crashes. A
 * probe is a call with nothing to do, which gives it the chance to show what it returns. It may
 * well crash or hang too, so it needs a process of its own. */
enum {
    RETURN_PROBES = 4
};

/* Sets `fault` only if the function certainly returns something else. */
void probe_return(const Instance *instance, const Target *target, int probe, Fault *fault);

#endif
