/* The small faults that can be planted at one node of a definition. */
#ifndef LOCKSTEP_MUTATE_FAULTS_H
#define LOCKSTEP_MUTATE_FAULTS_H

#include "specs/lang/tree.h"

/* `kind` tells a node's faults apart, and is the same in every specialization. A fault in a
 * constant belongs to the node that holds the constant, which makes for a name that can be read. */
typedef struct ExprFault {
    const char *kind;
    const Expr *expr;
} ExprFault;

typedef struct StmtFault {
    const char *kind;
    Stmt *stmt; /* NULL: it is dropped */
} StmtFault;

typedef LIST(ExprFault) ExprFaults;
typedef LIST(StmtFault) StmtFaults;

ExprFaults faults_of_expr(Workspace *workspace, const Expr *expr);
/* `may_drop`: leaving it out is a fault, and not one that the statement around it has. */
StmtFaults faults_of_statement(Workspace *workspace, const Stmt *stmt, bool may_drop);

/* Copies that share their parts, but not their lists of operands. */
Expr *copy_expr(Workspace *workspace, const Expr *expr);
Stmt *copy_statement_head(Workspace *workspace, const Stmt *stmt);

/* The places of a statement's own expressions, the same for every kind; some hold NULL. */
int slot_count(const Stmt *stmt);
const Expr **slot_at(Stmt *stmt, int index);

#endif
