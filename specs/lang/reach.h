/* The parts of one specialization's definition, and of the functions that it calls, that its types
 * let an input reach. `requires` plays no part, so code that it rules out shows as not covered. */
#ifndef LOCKSTEP_LANG_REACH_H
#define LOCKSTEP_LANG_REACH_H

#include "specs/lang/spec.h"

/* A comparison, or any other bool that is tested. `and`, `or` and `not` only join conditions. */
typedef struct Condition {
    const Expr *expr;
    int ordinal; /* among those that start at its position */
    bool can_be[2];
} Condition;

typedef struct Reach {
    LIST(Condition) conditions; /* all of them, also those that cannot be reached */
    LIST(Position) lines;       /* of the statements that can */
    LIST(Position) loops;       /* likewise */
    bool stores;                /* whether one of those is a store */
    bool fails;
} Reach;

Reach find_reach(Workspace *workspace, const Specialization *kernel);

/* NULL if `expr` is no condition. */
Condition *reach_condition(const Reach *reach, const Expr *expr);
bool reach_has_line(const Reach *reach, Position position);
bool reach_has_loop(const Reach *reach, Position position);

#endif
