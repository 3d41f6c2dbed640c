/* The typed tree, written back in the spec language, to name a mutant. */
#ifndef LOCKSTEP_MUTATE_SPELLING_H
#define LOCKSTEP_MUTATE_SPELLING_H

#include "specs/lang/tree.h"

const char *spell_expr(Workspace *workspace, const Expr *expr);
/* Without its blocks. */
const char *spell_statement(Workspace *workspace, const Stmt *stmt);

#endif
