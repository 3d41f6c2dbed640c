/* Variables that a loop carries from one iteration to the next.
 *
 * What an item does to one is summed up as an *effect*: an operand for one associative operation,
 * and whether it replaces the value instead. Effects compose, so a scan gives each item that of all
 * the earlier ones. To the enclosing space the whole loop is one assignment, of the same form.
 *
 * Any assignment counts as a replacement if it is nothing better. One that reads the variable then
 * makes the scan need its own result, and the scheduler finds that cycle. */
#include <math.h>

#include "cuda/plan/rewrite.h"

typedef struct Effect {
    const Expr *operand;
    const Expr *replaces;
} Effect;

typedef struct Carry {
    Planner *planner;
    Variable *variable;
    VariableSet tainted;  /* it, and the item's own variables that are computed from it */
    VariableSet followed; /* those of them through which its next value passes */
    Replacements operands,
        replaces; /* their effects so far in the item; NULL while they are sought */
    bool may_wrap, may_be_lazy;

    Operator op;
    ls_type wraps_to; /* a narrower type that it is cast to at each step, or its own */
    bool is_replaced;
    bool is_lazy; /* C skips the loads of an `and` or an `or` once it is decided */
    Step *step, *culprit;
} Carry;

bool is_associative(Operator op) {
    return op == OP_ADD || op == OP_MULTIPLY || op == OP_BIT_AND || op == OP_BIT_OR ||
           op == OP_BIT_XOR || operator_class(op) == OPERATOR_SELECTION;
}

/* What `target = value` adds to `target` or, if *subtracts, takes from it; or NULL. */
static const Expr *increment_of(const Variable *target, const Expr *value, bool *subtracts) {
    if ((value->op != OP_ADD && value->op != OP_SUBTRACT) || type_is_float(target->type.element)) {
        return NULL;
    }
    *subtracts = value->op == OP_SUBTRACT;
    for (int side = 0; side < (*subtracts ? 1 : 2); side++) {
        if (is_variable(value->operands.items[side], target)) {
            return value->operands.items[1 - side];
        }
    }
    return NULL;
}

static const Expr *added_by(const Planner *planner, const Step *step, const Variable *counter) {
    if (step->kind != STEP_ASSIGN || step->targets.items[0] != counter) {
        return NULL;
    }
    bool subtracts = false;
    const Expr *amount = increment_of(counter, step->values.items[0], &subtracts);
    return subtracts && amount != NULL ? expr_unary(planner->workspace, OP_NEGATE, amount) : amount;
}

/* Whether the step, or any part of it in the same space, counts or may end the item. */
static bool disturbs(const Step *step, const Variable *counter, bool in_thread, bool *skips) {
    *skips |= step->kind == STEP_CONTINUE && !in_thread;
    bool counts = step->kind == STEP_ASSIGN && step->targets.items[0] == counter;
    in_thread |= step->kind == STEP_FOR || step->kind == STEP_WHILE;
    for (int i = 0; i < step->body.count && step->kind != STEP_SPACE; i++) {
        counts |= disturbs(step->body.items[i], counter, in_thread, skips);
    }
    for (int i = 0; i < step->otherwise.count; i++) {
        counts |= disturbs(step->otherwise.items[i], counter, in_thread, skips);
    }
    return counts;
}

/* What every item adds, if that is the same for all of them; otherwise NULL. */
static const Expr *steady_amount(const Planner *planner, const Steps *body, const Variable *counter,
                                 const VariableSet *assigned) {
    const Expr *sum = NULL;
    bool skips = false;
    for (int i = 0; i < body->count; i++) {
        if (!disturbs(body->items[i], counter, false, &skips)) {
            continue;
        }
        const Expr *amount = added_by(planner, body->items[i], counter);
        if (amount == NULL || skips || expr_loads(amount) || expr_uses(amount, assigned)) {
            return NULL;
        }
        sum = sum == NULL ? amount : expr_binary(planner->workspace, OP_ADD, sum, amount);
    }
    return sum;
}

static const Expr *times(const Planner *planner, const Expr *count, const Expr *amount) {
    count = expr_cast(planner->workspace, amount->type.element, count);
    return expr_is_integer(amount, 1) ? count
                                      : expr_binary(planner->workspace, OP_MULTIPLY, count, amount);
}

static void add_to(const Cursor *cursor, Variable *counter, const Expr *amount, Position position) {
    const Planner *planner = cursor->planner;
    add_assignment(cursor, counter,
                   expr_binary(planner->workspace, OP_ADD, value_of(planner, counter), amount),
                   position);
}

/* The steps of the space itself, not those of its inner spaces. */
static void add_own_steps(const Planner *planner, Steps *own, const Steps *steps) {
    for (int i = 0; i < steps->count; i++) {
        if (steps->items[i]->kind != STEP_SPACE) {
            APPEND(planner->workspace, *own, steps->items[i]);
            add_own_steps(planner, own, &steps->items[i]->body);
            add_own_steps(planner, own, &steps->items[i]->otherwise);
        }
    }
}

static void find_tainted(Carry *carry, const Steps *own, const VariableSet *carried) {
    VariableSet excluded = *carried;
    for (int i = 0; i < own->count; i++) {
        for (int k = 0; k < own->items[i]->targets.count && own->items[i]->kind != STEP_ASSIGN;
             k++) {
            set_add(&excluded, own->items[i]->targets.items[k]);
        }
    }
    set_add(&carry->tainted, carry->variable);
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < own->count; i++) {
            const Step *step = own->items[i];
            const Variable *target =
                step->kind == STEP_ASSIGN ? step->targets.items[0] : carry->variable;
            if (!set_has(&excluded, target) && !set_has(&carry->tainted, target) &&
                type_equal(target->type, carry->variable->type) &&
                expr_uses(step->values.items[0], &carry->tainted)) {
                set_add(&carry->tainted, target);
                grew = true;
            }
        }
    }
}

static bool always_fits(const Carry *carry, ls_type type) {
    const Block all = flatten(carry->planner, &carry->planner->definition->body);
    bool holds = true;
    for (int i = 0; i < all.count; i++) {
        const Stmt *stmt = all.items[i];
        holds &= stmt->variable != carry->variable ||
                 (stmt->kind == STMT_ASSIGN && fits(stmt->value, type));
        for (int k = 0; k < stmt->results.count; k++) {
            holds &= stmt->results.items[k] != carry->variable;
        }
    }
    return holds;
}

static bool takes_op(Carry *carry, Operator op) {
    carry->op = carry->op == OP_NONE ? op : carry->op;
    return carry->op == op;
}

/* The operand through which the variable passes, if the operation can be the carry's; or -1. */
static int passing_side(Carry *carry, const Expr *expr) {
    const Expr *const *operands = expr->operands.items;
    Operator op = expr->op == OP_SUBTRACT ? OP_ADD
                  : expr->op == OP_AND    ? OP_BIT_AND
                  : expr->op == OP_OR     ? OP_BIT_OR
                                          : expr->op;
    bool is_float = type_is_float(expr->type.element);
    int side =
        !expr_uses(operands[0], &carry->tainted) ||
        (is_variable(operands[1], carry->variable) && !is_variable(operands[0], carry->variable));
    bool is_lazy = operator_class(expr->op) == OPERATOR_LOGIC && expr_loads(operands[1]);
    if (!is_associative(op) || (is_float && operator_class(op) != OPERATOR_SELECTION) ||
        (side == 1 && (is_float || expr->op == OP_SUBTRACT)) || (is_lazy && !carry->may_be_lazy) ||
        !takes_op(carry, op)) {
        return -1;
    }
    carry->is_lazy |= is_lazy;
    return side;
}

static bool only_wraps(Carry *carry, const Expr *cast) {
    ls_type own = carry->variable->type.element;
    if (!carry->may_wrap || own != LS_INT64 || cast->operands.items[0]->type.element != own ||
        (carry->wraps_to != own && carry->wraps_to != cast->target) ||
        !always_fits(carry, cast->target)) {
        return false;
    }
    carry->wraps_to = cast->target;
    return true;
}

static Effect effect_of(Carry *carry, const Expr *expr) {
    const Planner *planner = carry->planner;
    const Expr *const *operands = expr->operands.items;
    bool passes = expr_uses(expr, &carry->tainted);
    if (passes && expr->kind == EXPR_VARIABLE) {
        int id = expr->variable->id;
        set_add(&carry->followed, expr->variable);
        return carry->operands != NULL ? (Effect){carry->operands[id], carry->replaces[id]}
                                       : (Effect){expr, expr};
    }
    if (passes && expr->kind == EXPR_CAST && only_wraps(carry, expr)) {
        return effect_of(carry, operands[0]);
    }
    if (passes && expr->kind == EXPR_CHOICE) {
        Effect yes = effect_of(carry, operands[1]);
        Effect no = effect_of(carry, operands[2]);
        return (Effect){choice(planner, operands[0], yes.operand, no.operand),
                        choice(planner, operands[0], yes.replaces, no.replaces)};
    }
    int side = passes && expr->kind == EXPR_BINARY ? passing_side(carry, expr) : -1;
    if (side >= 0) {
        Effect effect = effect_of(carry, operands[side]);
        effect.operand =
            expr_binary(planner->workspace, expr->op, side == 0 ? effect.operand : operands[0],
                        side == 0 ? operands[1] : effect.operand);
        return effect;
    }
    /* `found = True` is `found |= True`. */
    bool absorbs = expr->kind == EXPR_CONSTANT && expr->type.element == LS_BOOL &&
                   takes_op(carry, expr->value.i != 0 ? OP_BIT_OR : OP_BIT_AND);
    carry->is_replaced |= !absorbs;
    carry->culprit = passes ? carry->step : carry->culprit;
    return (Effect){expr, number(planner, LS_BOOL, !absorbs, expr->position)};
}

static bool is_followed(const Carry *carry, const Step *step) {
    return step->kind == STEP_ASSIGN && set_has(&carry->followed, step->targets.items[0]);
}

/* Finds the operation, and the variables to follow. */
static Carry classify(Carry blank, const Steps *own) {
    Carry carry = blank;
    set_add(&carry.followed, carry.variable);
    for (VariableSet seen = {0}; set_merge(&seen, &carry.followed);) {
        for (int i = 0; i < own->count; i++) {
            if (is_followed(&carry, own->items[i])) {
                carry.step = own->items[i];
                effect_of(&carry, carry.step->values.items[0]);
            }
        }
    }
    bool wraps_badly =
        carry.wraps_to != blank.wraps_to && operator_class(carry.op) == OPERATOR_SELECTION;
    blank.may_wrap &= !wraps_badly;
    blank.may_be_lazy &= !carry.is_replaced;
    return wraps_badly || (carry.is_lazy && carry.is_replaced) ? classify(blank, own) : carry;
}

/* Puts the effect of each assignment to a followed variable before it. */
static void mirror(const Cursor *cursor, Steps *steps, Carry *carry) {
    const Steps original = *steps;
    const Cursor here = cursor_at(cursor, steps);
    *steps = (Steps){0};
    for (int i = 0; i < original.count; i++) {
        Step *step = original.items[i];
        if (is_followed(carry, step)) {
            int id = step->targets.items[0]->id;
            Effect effect = effect_of(carry, step->values.items[0]);
            add_assignment(&here, carry->operands[id]->variable, effect.operand, step->position);
            if (carry->is_replaced) {
                add_assignment(&here, carry->replaces[id]->variable, effect.replaces,
                               step->position);
            }
        } else if (step->kind != STEP_SPACE) {
            mirror(cursor, &step->body, carry);
            mirror(cursor, &step->otherwise, carry);
        }
        APPEND(cursor->planner->workspace, *steps, step);
    }
}

static const Expr *identity_of(const Carry *carry, Position at) {
    ls_type type = carry->variable->type.element;
    long double lowest = type_is_float(type) ? -INFINITY : (long double)type_lowest(type);
    long double highest = type_is_float(type) ? INFINITY : (long double)type_highest(type);
    long double ones = type_is_signed(type) ? -1 : highest;
    Operator op = carry->op;
    return number(carry->planner, type,
                  op == OP_MAX       ? lowest
                  : op == OP_MIN     ? highest
                  : op == OP_BIT_AND ? ones
                                     : op == OP_MULTIPLY,
                  at);
}

static void apply_effect(const Cursor *cursor, const Carry *carry, Fetch fetch, Stage *stage) {
    Planner *planner = cursor->planner;
    Variable *variable = carry->variable;
    const Expr *operand = add_fetch(
        cursor,
        new_variable(planner, fetch == FETCH_PREFIX ? "before" : "total", variable->type.element),
        fetch, stage);
    const Expr *value = value_of(planner, variable);
    value =
        carry->op != OP_NONE ? expr_binary(planner->workspace, carry->op, value, operand) : value;
    if (carry->is_replaced) {
        Variable *replaces = new_variable(planner, "replaces", LS_BOOL);
        APPEND(planner->workspace, cursor->steps->items[cursor->steps->count - 1]->targets,
               replaces);
        value = choice(planner, value_of(planner, replaces), operand, value);
    }
    add_assignment(cursor, variable, expr_cast(planner->workspace, carry->wraps_to, value),
                   stage->site->position);
}

/* `start` is where each item begins. */
static void lower_carry(const Cursor *cursor, const Cursor *start, Variable *variable,
                        const VariableSet *carried) {
    Planner *planner = cursor->planner;
    Workspace *workspace = planner->workspace;
    Steps *body = &start->space->step->body;
    Position at = start->space->step->position;
    ls_type type = variable->type.element;
    Steps own = {0};
    add_own_steps(planner, &own, body);
    Carry carry = {planner, variable, .may_wrap = true, .may_be_lazy = true, .wraps_to = type};
    find_tainted(&carry, &own, carried);
    carry = classify(carry, &own);

    bool counts = carry.op == OP_ADD && !carry.is_replaced;
    Stage *stage = new_stage(planner, counts ? STAGE_COUNT : STAGE_CARRY, start->space, at);
    stage->subject = variable;
    stage->site = carry.culprit != NULL ? carry.culprit
                  : carry.step != NULL  ? carry.step
                                        : start->space->step;
    stage->op = carry.op;
    stage->is_speculative = carry.is_lazy;
    /* A reduction may join in any order, which only plain integers allow. */
    carry.is_replaced |= carry.op == OP_NONE;
    stage->scanned = carry.is_replaced || type_is_float(type);

    carry.operands = no_replacements(planner);
    carry.replaces = no_replacements(planner);
    const Expr *no = number(planner, LS_BOOL, false, at);
    for (int i = 0, count = planner->plan->function->variables.count; i < count; i++) {
        if (set_has(&carry.followed, planner->plan->function->variables.items[i])) {
            carry.operands[i] = value_of(planner, new_variable(planner, "added", type));
            carry.replaces[i] = carry.is_replaced
                                    ? value_of(planner, new_variable(planner, "replaced", LS_BOOL))
                                    : no;
        }
    }
    mirror(start, body, &carry);
    APPEND(workspace, stage->outputs, carry.operands[variable->id]->variable);
    add_assignment(start, stage->outputs.items[0], identity_of(&carry, at), at);
    if (carry.is_replaced) {
        APPEND(workspace, stage->outputs, carry.replaces[variable->id]->variable);
        add_assignment(start, stage->outputs.items[1], no, at);
    }
    apply_effect(start, &carry, FETCH_PREFIX, stage);
    apply_effect(cursor, &carry, FETCH_TOTAL, stage);
}

void lower_carries(const Cursor *cursor, Space *space, const Stmt *loop) {
    Planner *planner = cursor->planner;
    const VariableSet *carried = carried_by(planner, loop);
    Steps *body = &space->step->body;
    VariableSet assigned = {0};
    add_assigned(&assigned, body);
    Position at = loop->position;

    const Expr *trips = space->step->values.items[0];
    if (expr_uses(trips, carried)) {
        Variable *held = new_variable(planner, "trips", LS_INT64);
        add_assignment(cursor, held, trips, at);
        trips = value_of(planner, held);
    }

    Steps prologue = {0};
    const Cursor start = {planner, &prologue, space, false, NULL};
    for (int i = 0, count = planner->plan->function->variables.count; i < count; i++) {
        Variable *counter = planner->plan->function->variables.items[i];
        if (!set_has(carried, counter)) {
            continue;
        }
        const Expr *amount = steady_amount(planner, body, counter, &assigned);
        if (amount != NULL) {
            add_to(&start, counter, times(planner, value_of(planner, space->rank), amount), at);
            add_to(cursor, counter, times(planner, trips, amount), at);
        } else {
            lower_carry(cursor, &start, counter, carried);
        }
    }
    for (int i = 0; i < body->count; i++) {
        APPEND(planner->workspace, prologue, body->items[i]);
    }
    *body = prologue;
}
