/* The key `returns`: what an outside library's function gives back. */
#ifndef LOCKSTEP_LANG_RETURNS_H
#define LOCKSTEP_LANG_RETURNS_H

#include "specs/lang/spec.h"
#include "specs/lang/syntax.h"

/* For a spec that has its specializations. `node` may be NULL. */
ls_returns read_returns(Workspace *workspace, const Node *node, const Spec *spec,
                        const Declaration *declarations);

#endif
