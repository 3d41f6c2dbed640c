/* What the rows for other people's code share. */
#ifndef LOCKSTEP_IMPLEMENTATIONS_OUTSIDE_H
#define LOCKSTEP_IMPLEMENTATIONS_OUTSIDE_H

#include "harness/implementations/implementation.h"

/* On a GPU, takes the memory and the stream from our own CUDA library. */
const char *outside_open_device(Instance *instance, const Suite *suite);
/* Returns the stream, or NULL on the host. The inputs are then ready on any stream, or `fault` says
 * why not. */
void *outside_begin_call(const Instance *instance, Fault *fault);
/* Sets `fault` if the error says that the call could not be made. */
void outside_end_call(lockstep_error error, Fault *fault);

/* The steps of the rows for a library. */
const char *open_library(Instance *instance, const Suite *suite);
/* Where an open library lies if the system's folders were searched for it, or else "". */
const char *library_found_at(const Instance *instance);
void bind_own_symbol(Instance *instance, const Target *target, Fault *fault);
lockstep_error call_on_stream(Instance *instance, const Case *c, const Placement *placement,
                              Fault *fault);

#endif
