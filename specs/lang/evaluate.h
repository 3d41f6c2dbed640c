/* Runs a condition straight from its typed tree, so that a file of them needs no compiler. */
#ifndef LOCKSTEP_LANG_EVALUATE_H
#define LOCKSTEP_LANG_EVALUATE_H

#include "lockstep/kernel.h"
#include "specs/lang/tree.h"

/* `condition` comes from condition_compile. Steps, memory and faults go through `run`, as they do
 * for checked code. */
bool evaluate_condition(const Function *condition, ls_run *run, const ls_value *args);

/* Arithmetic on widened scalars. `type` is that of the operands; a unary operator ignores `b`. */
ls_value evaluate_operator(Operator op, ls_type type, ls_value a, ls_value b);
ls_value evaluate_cast(ls_type from, ls_type to, ls_value value);

#endif
