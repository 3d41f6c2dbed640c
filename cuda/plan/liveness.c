/* Finds what each loop carries from one iteration to the next, and whether that is only counters.
 */
#include "cuda/plan/planner.h"
#include "specs/lang/types.h"

typedef struct Flow {
    Planner *planner;
    bool records;
    const VariableSet *at_break;
    const VariableSet *at_continue;
} Flow;

static void flow_back(const Flow *flow, const Block *block, VariableSet *live);

static bool assigns(const Stmt *stmt, const Variable *variable) {
    bool found = stmt->variable == variable;
    for (int i = 0; i < stmt->results.count; i++) {
        found |= stmt->results.items[i] == variable;
    }
    return found;
}

static void add_targets(VariableSet *set, const Block *block) {
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->variable != NULL) {
            set_add(set, stmt->variable);
        }
        for (int r = 0; r < stmt->results.count; r++) {
            set_add(set, stmt->results.items[r]);
        }
        add_targets(set, &stmt->body);
        add_targets(set, &stmt->otherwise);
    }
}

static void flow_through_loop(const Flow *flow, const Stmt *loop, VariableSet *live) {
    const VariableSet after = *live;
    VariableSet exposed = {0};
    flow_back(&(Flow){flow->planner, false, &after, &after}, &loop->body, &exposed);
    set_merge(live, &exposed);
    set_add_uses(live, loop->value);
    if (loop->variable != NULL) {
        set_remove(live, loop->variable);
    }
    if (!flow->records) {
        return;
    }
    VariableSet inside = *live;
    flow_back(&(Flow){flow->planner, true, &after, live}, &loop->body, &inside);
    Carried carried = {.loop = loop};
    add_targets(&carried.variables, &loop->body);
    for (size_t i = 0; i < sizeof live->words / sizeof *live->words; i++) {
        carried.variables.words[i] &= live->words[i];
    }
    APPEND(flow->planner->workspace, flow->planner->carried, carried);
}

static void add_use(const Expr *expr, void *live) {
    if (expr->kind == EXPR_VARIABLE) {
        set_add(live, expr->variable);
    }
}

static void flow_back(const Flow *flow, const Block *block, VariableSet *live) {
    for (int i = block->count - 1; i >= 0; i--) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) {
            flow_through_loop(flow, stmt, live);
        } else if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE) {
            *live = stmt->kind == STMT_BREAK ? *flow->at_break : *flow->at_continue;
        } else if (stmt->kind == STMT_FAIL) {
            *live = (VariableSet){0};
        } else {
            if (stmt->variable != NULL) {
                set_remove(live, stmt->variable);
            }
            for (int r = 0; r < stmt->results.count; r++) {
                set_remove(live, stmt->results.items[r]);
            }
            VariableSet otherwise = *live;
            flow_back(flow, &stmt->otherwise, &otherwise);
            flow_back(flow, &stmt->body, live);
            set_merge(live, &otherwise);
        }
        stmt_walk_exprs(stmt, add_use, live);
    }
}

void find_carried(Planner *planner, const Function *definition) {
    const VariableSet none = {0};
    VariableSet live = {0};
    flow_back(&(Flow){planner, true, &none, &none}, &definition->body, &live);
}

const VariableSet *carried_by(const Planner *planner, const Stmt *loop) {
    const Carried *carried = planner->carried.items;
    while (carried->loop != loop) {
        carried++;
    }
    return &carried->variables;
}

const Expr *increment_of(const Variable *target, const Expr *value, bool *subtracts) {
    if (value->kind != EXPR_BINARY || (value->op != OP_ADD && value->op != OP_SUBTRACT)) {
        return NULL;
    }
    *subtracts = value->op == OP_SUBTRACT;
    for (int side = 0; side < (*subtracts ? 1 : 2); side++) {
        const Expr *operand = value->operands.items[side];
        if (operand->kind == EXPR_VARIABLE && operand->variable == target) {
            return value->operands.items[1 - side];
        }
    }
    return NULL;
}

/* The first statement that assigns `variable` other than as a counter. */
static const Stmt *find_misuse(const Block *block, const Variable *variable) {
    const Stmt *found = NULL;
    for (int i = 0; i < block->count && found == NULL; i++) {
        const Stmt *stmt = block->items[i];
        bool subtracts = false;
        if (assigns(stmt, variable) &&
            (stmt->kind != STMT_ASSIGN || !type_is_integer(variable->type.element) ||
             increment_of(variable, stmt->value, &subtracts) == NULL)) {
            return stmt;
        }
        found = find_misuse(&stmt->body, variable);
        found = found != NULL ? found : find_misuse(&stmt->otherwise, variable);
    }
    return found;
}

static const Stmt *find_break(const Block *block) {
    const Stmt *found = NULL;
    for (int i = 0; i < block->count && found == NULL; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_BREAK) {
            return stmt;
        }
        if (stmt->kind == STMT_IF) {
            found = find_break(&stmt->body);
            found = found != NULL ? found : find_break(&stmt->otherwise);
        }
    }
    return found;
}

const char *find_obstacle(const Planner *planner, const Stmt *loop, Position *where) {
    *where = loop->position;
    if (loop->kind == STMT_WHILE) {
        return "the number of iterations of a `while` is not known beforehand";
    }
    const Stmt *jump = find_break(&loop->body);
    if (jump != NULL) {
        *where = jump->position;
        return workspace_format(planner->workspace, "it has a `break` at line %d", where->line);
    }
    const VariableList *variables = &planner->plan->function->variables;
    const VariableSet *carried = carried_by(planner, loop);
    for (int i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        const Stmt *misuse = set_has(carried, variable) ? find_misuse(&loop->body, variable) : NULL;
        if (misuse != NULL) {
            *where = misuse->position;
            return workspace_format(
                planner->workspace, "`%s`, set at line %d, outlives its iteration and is %s",
                variable->name, where->line,
                type_is_float(variable->type.element) ? "a float" : "not a counter");
        }
    }
    return NULL;
}
