/* Whether a faulting access "read" or "wrote", or "touched" where the system does not say. */
#ifndef LOCKSTEP_HARNESS_SUPERVISE_ACCESS_H
#define LOCKSTEP_HARNESS_SUPERVISE_ACCESS_H

#include <stddef.h>
#include <ucontext.h>

const char *access_verb(const ucontext_t *context);
/* From the records that Linux on aarch64 puts after a signal's registers. */
const char *access_verb_of_records(const unsigned char *records, size_t size);

#endif
