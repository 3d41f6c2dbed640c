/* What someone else's code may do to its process, beside giving an answer. */
#ifndef LOCKSTEP_TRIAL_CONDUCT_H
#define LOCKSTEP_TRIAL_CONDUCT_H

#include <stdbool.h>

/* Puts the default floating-point mode back. Returns NULL if it was in force, or else what had
 * changed. */
const char *restore_float_mode(void);

/* These two do nothing without a sanitizer's runtime. */
void leaks_mark(void);
/* Whether memory has been lost, if more is held than at the last mark. A search takes long, so
 * unless it is `urgent` it may wait for a later call. It prints what it finds. */
bool leaks_found(bool urgent);

#endif
