/* What a spec says of the caller's buffers: `aliases` and `alignment`. */
#ifndef LOCKSTEP_LANG_BUFFERS_H
#define LOCKSTEP_LANG_BUFFERS_H

#include "specs/lang/syntax.h"

/* Sets both members in `arguments`. Returns the set of inputs that an output may alias. */
uint32_t read_buffer_keys(Workspace *workspace, const Node *spec, const Declaration *declarations,
                          ls_argument *arguments, int count);

#endif
