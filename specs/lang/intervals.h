/* What an integer or a bool may be, going by its type and by the arithmetic that made it. */
#ifndef LOCKSTEP_LANG_INTERVALS_H
#define LOCKSTEP_LANG_INTERVALS_H

#include "specs/lang/tree.h"

__extension__ typedef __int128 Wide;

/* Empty if `low` is above `high`, as for an expression that nothing has reached. */
typedef struct Interval {
    Wide low;
    Wide high;
} Interval;

#define NO_VALUES ((Interval){1, 0})

/* Floats are not followed: this is all that is ever known of one. */
Interval interval_of_type(ls_type type);
Interval interval_of_constant(const Expr *constant);
bool interval_has(Interval interval, Wide value);
Interval interval_join(Interval a, Interval b);
/* The value of a cast, or of an operator that evaluates all its operands. */
Interval interval_of_operation(const Expr *expr, Interval left, Interval right);

#endif
