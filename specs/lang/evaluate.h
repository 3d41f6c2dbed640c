/* Runs a condition or a definition straight from its typed tree, so that a file of them needs no
 * compiler. */
#ifndef LOCKSTEP_LANG_EVALUATE_H
#define LOCKSTEP_LANG_EVALUATE_H

#include "lockstep/kernel.h"
#include "specs/lang/tree.h"

/* `condition` comes from condition_compile. Steps, memory and faults go through `run`, as they do
 * for checked code. */
bool evaluate_condition(const Function *condition, ls_run *run, const ls_value *args);
/* The same, for what definition_compile gives. Returns the message of its failure, or NULL. */
const char *evaluate_definition(const Function *definition, ls_run *run, const ls_value *args);
/* The same, for one of the ElementRules. `old` holds the arguments as they were before the call. */
ls_value evaluate_element_rule(const Function *rule, ls_run *run, const ls_value *args,
                               const ls_value *old, int64_t row, int64_t index);
/* Whether it depends on which element it is asked about. */
bool element_rule_varies(const Function *rule);

/* Negative if `sorted` puts the key `a` first, and 0 for a tie. */
int evaluate_key_order(Type type, ls_value a, ls_value b, bool reverse);

/* Arithmetic on widened scalars. `type` is that of the operands; a unary operator ignores `b`. */
ls_value evaluate_operator(Operator op, ls_type type, ls_value a, ls_value b);
ls_value evaluate_fma(ls_type type, ls_value a, ls_value b, ls_value c);
ls_value evaluate_cast(ls_type from, ls_type to, ls_value value);

#endif
