/* Which bytes a definition reads and writes. The checked build keeps this account if it is compiled
 * with -DLS_MARKS_TOUCHES, and then exports it under this name. */
#ifndef LOCKSTEP_TOUCHES_H
#define LOCKSTEP_TOUCHES_H

#include <stddef.h>
#include <stdint.h>

#define LS_TOUCHES_SYMBOL "lockstep_touches"

/* Each map has a bit for each byte from `start` on, the lowest first. */
typedef struct ls_touches {
    const void *start; /* aligned to 8 */
    size_t bytes;
    uint8_t *read; /* before anything was stored there */
    uint8_t *written;
} ls_touches;

#endif
