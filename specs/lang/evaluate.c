/* A tree-walking interpreter. What it runs neither draws nor sizes an argument. */
#include "specs/lang/evaluate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/types.h"
#include "specs/maths/maths.h"

typedef struct Item {
    ls_value value;
    ls_value key;
    int64_t order;
} Item;

/* A fold in progress. `sorted` and lists gather their items. */
typedef struct RunningFold {
    const Stmt *fold;
    Type key_type;
    bool reverse;
    ls_value result;
    ls_value best_key;
    Item *items;
    int64_t count;
    union {
        ls_tree_float64 wide;
        ls_tree_float32 narrow;
    } tree;
} RunningFold;

typedef struct CallFrame {
    ls_run *run;
    ls_value *variables;
    ls_value *results;
    RunningFold *running;
    const Stmt *failure;
} CallFrame;

typedef enum Jump {
    JUMP_NONE,
    JUMP_BREAK,
    JUMP_CONTINUE,
    JUMP_DECIDED, /* `any` or `all` has its answer */
    JUMP_RETURN
} Jump;

static ls_value evaluate(CallFrame *frame, const Expr *expr);
static Jump execute_block(CallFrame *frame, const Block *block);

static _Noreturn void stop(CallFrame *frame, ls_stop why, Position where, const char *subject,
                           int64_t first, int64_t second) {
    ls_place place = {where.source ? where.source->path : "", where.line, subject};
    frame->run->stop(frame->run, why, &place, first, second);
    abort();
}

static size_t element_size(Type array) {
    return array.rank == 2 ? sizeof(ls_array) : type_size(array.element);
}

static void check_subscript(CallFrame *frame, const Expr *array, ls_array value, int64_t index) {
    if (index < 0 || index >= value.length)
        stop(frame, LS_STOP_SUBSCRIPT, array->position, expr_base(array)->name, index,
             value.length);
}

static ls_value load(Type array_type, ls_array array, int64_t index) {
    return array_type.rank == 2 ? (ls_value){.array = ((const ls_array *)array.data)[index]}
                                : element_load(array_type.element, array.data, index);
}

static void store(Type array_type, ls_array array, int64_t index, ls_value value) {
    if (array_type.rank == 2)
        ((ls_array *)array.data)[index] = value.array;
    else
        element_store(array_type.element, array.data, index, value);
}

static ls_array new_array(CallFrame *frame, Type type, int64_t length) {
    length = length > 0 ? length : 0;
    return (ls_array){frame->run->allocate(frame->run, length, element_size(type)), length};
}

static ls_value evaluate_slice(CallFrame *frame, const Expr *expr) {
    const Expr *array = expr->operands.items[0];
    ls_array whole = evaluate(frame, array).array;
    int64_t from = evaluate(frame, expr->operands.items[1]).i;
    int64_t to = evaluate(frame, expr->operands.items[2]).i;
    if (to <= from)
        return (ls_value){.array = {whole.data, 0}};
    check_subscript(frame, array, whole, from);
    check_subscript(frame, array, whole, to - 1);
    return (ls_value){
        .array = {(char *)whole.data + (size_t)from * element_size(array->type), to - from}};
}

static void call(CallFrame *caller, const Function *function, const ExprList *arguments,
                 ls_value *results) {
    ls_value variables[function->variables.count + 1];
    memset(variables, 0, sizeof variables);
    for (int i = 0; i < arguments->count; i++)
        variables[i] = evaluate(caller, arguments->items[i]);
    execute_block(&(CallFrame){caller->run, variables, results, NULL, NULL}, &function->body);
}

static ls_value evaluate(CallFrame *frame, const Expr *expr) {
    if (expr->kind == EXPR_CONSTANT)
        return expr->value;
    if (expr->kind == EXPR_VARIABLE)
        return frame->variables[expr->variable->id];
    if (expr->kind == EXPR_SLICE)
        return evaluate_slice(frame, expr);
    if (expr->kind == EXPR_CALL) {
        ls_value result = {0};
        call(frame, expr->function, &expr->operands, &result);
        return result;
    }
    const Expr *const *operands = expr->operands.items;
    ls_value first = evaluate(frame, operands[0]);
    switch (expr->kind) {
    case EXPR_ELEMENT: {
        int64_t index = evaluate(frame, operands[1]).i;
        check_subscript(frame, operands[0], first.array, index);
        return load(operands[0]->type, first.array, index);
    }
    case EXPR_TERNARY: {
        ls_value second = evaluate(frame, operands[1]);
        return evaluate_fma(expr->type.element, first, second, evaluate(frame, operands[2]));
    }
    case EXPR_LENGTH:
        return (ls_value){.i = first.array.length};
    case EXPR_CHOICE:
        return evaluate(frame, operands[first.i ? 1 : 2]);
    case EXPR_CAST:
        return evaluate_cast(operands[0]->type.element, expr->target, first);
    case EXPR_UNARY:
        return evaluate_operator(expr->op, operands[0]->type.element, first, first);
    default:
        if ((expr->op == OP_AND && !first.i) || (expr->op == OP_OR && first.i))
            return first;
        return evaluate_operator(expr->op, operands[0]->type.element, first,
                                 evaluate(frame, operands[1]));
    }
}

static void execute_store(CallFrame *frame, const Stmt *stmt) {
    const Expr *array = stmt->place->operands.items[0];
    ls_value value = evaluate(frame, stmt->value);
    ls_array target = evaluate(frame, array).array;
    int64_t index = evaluate(frame, stmt->place->operands.items[1]).i;
    check_subscript(frame, array, target, index);
    if (stmt->op != OP_NONE)
        value = evaluate_operator(stmt->op, stmt->place->type.element,
                                  load(array->type, target, index), value);
    store(array->type, target, index, value);
}

static Jump iterate(CallFrame *frame, const Stmt *loop) {
    if (--frame->run->steps_left < 0)
        stop(frame, LS_STOP_STEPS, loop->position, "loop", 0, 0);
    Jump jump = execute_block(frame, &loop->body);
    return jump == JUMP_CONTINUE ? JUMP_NONE : jump;
}

static Jump execute_loop(CallFrame *frame, const Stmt *loop) {
    Jump jump = JUMP_NONE;
    if (loop->kind == STMT_WHILE) {
        while (jump == JUMP_NONE && evaluate(frame, loop->value).i)
            jump = iterate(frame, loop);
        return jump == JUMP_BREAK ? JUMP_NONE : jump;
    }
    int64_t next = evaluate(frame, loop->values.items[0]).i;
    int64_t end = evaluate(frame, loop->values.items[1]).i;
    int64_t step = evaluate(frame, loop->values.items[2]).i;
    while (jump == JUMP_NONE && (step > 0 ? next < end : step < 0 && next > end)) {
        frame->variables[loop->variable->id].i = next;
        jump = iterate(frame, loop);
        if (__builtin_add_overflow(next, step, &next))
            break;
    }
    return jump == JUMP_BREAK ? JUMP_NONE : jump;
}

static void gather(CallFrame *frame, RunningFold *running, Item item) {
    int64_t count = running->count;
    if ((count & (count - 1)) == 0) { /* the capacity is the next power of two */
        Item *larger = frame->run->allocate(frame->run, count ? 2 * count : 1, sizeof(Item));
        running->items = count ? memcpy(larger, running->items, count * sizeof(Item)) : larger;
    }
    running->items[count] = item;
}

static Jump execute_yield(CallFrame *frame, const Stmt *yield) {
    RunningFold *running = frame->running;
    assert(running);
    const FoldFacts *fold = fold_facts(running->fold->fold);
    ls_value value = evaluate(frame, yield->value);
    ls_value key = yield->key ? evaluate(frame, yield->key) : value;
    switch (fold->fold_class) {
    case FOLD_ARITHMETIC:
    case FOLD_LOGICAL:
        running->result =
            evaluate_operator(fold->op, yield->value->type.element, running->result, value);
        if (fold->fold_class == FOLD_LOGICAL && value.i != fold->identity)
            return JUMP_DECIDED;
        break;
    case FOLD_TREE:
        if (yield->value->type.element == LS_FLOAT32)
            ls_tree_add_float32(&running->tree.narrow, value.f32);
        else
            ls_tree_add_float64(&running->tree.wide, value.f64);
        break;
    case FOLD_EXTREME:
        if (running->count == 0 ||
            evaluate_operator(fold->op, running->key_type.element, key, running->best_key).i) {
            running->result = value;
            running->best_key = key;
        }
        break;
    case FOLD_GATHERING:
        gather(frame, running, (Item){value, key, running->count});
    }
    running->count++;
    return JUMP_NONE;
}

static int compare_keys(Type type, ls_value a, ls_value b) {
    if (type.rank == 0)
        return (int)(evaluate_operator(OP_GREATER, type.element, a, b).i -
                     evaluate_operator(OP_LESS, type.element, a, b).i);
    int64_t common = a.array.length < b.array.length ? a.array.length : b.array.length;
    int order = common > 0 ? memcmp(a.array.data, b.array.data, (size_t)common) : 0;
    return order ? (order > 0) - (order < 0)
                 : (a.array.length > common) - (b.array.length > common);
}

static int is_nan(Type type, ls_value key) {
    return type.rank == 0 && evaluate_operator(OP_NOT_EQUAL, type.element, key, key).i;
}

int evaluate_key_order(Type type, ls_value a, ls_value b, bool reverse) {
    int order = is_nan(type, b) - is_nan(type, a);
    return order ? order : compare_keys(type, a, b) * (reverse ? -1 : 1);
}

static int compare_items(const void *left, const void *right, void *data) {
    const Item *a = left;
    const Item *b = right;
    const RunningFold *running = data;
    int order = evaluate_key_order(running->key_type, a->key, b->key, running->reverse);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static ls_value execute_fold(CallFrame *frame, const Stmt *fold) {
    const Stmt *yield = fold_yield(fold);
    Type type = fold->variable->type;
    RunningFold running = {fold, (yield->key ? yield->key : yield->value)->type, .count = 0};
    running.result = fold->value
                         ? evaluate(frame, fold->value)
                         : value_from_number(type.element, fold_facts(fold->fold)->identity);
    running.reverse = fold->fold == FOLD_SORTED && running.result.i;

    CallFrame inner = *frame;
    inner.running = &running;
    execute_block(&inner, &fold->body);
    if (fold_class(fold->fold) == FOLD_EXTREME && running.count == 0 && !fold->value)
        stop(frame, LS_STOP_EMPTY, fold->position, fold_name(fold->fold), 0, 0);
    if (fold_class(fold->fold) == FOLD_TREE)
        return value_from_number(type.element, type.element == LS_FLOAT32
                                                   ? ls_tree_total_float32(&running.tree.narrow)
                                                   : ls_tree_total_float64(&running.tree.wide));
    if (fold_class(fold->fold) != FOLD_GATHERING)
        return running.result;
    if (fold->fold == FOLD_SORTED && running.count > 1)
        qsort_r(running.items, (size_t)running.count, sizeof(Item), compare_items, &running);
    ls_array array = new_array(frame, type, running.count);
    for (int64_t i = 0; i < running.count; i++)
        store(type, array, i, running.items[i].value);
    return (ls_value){.array = array};
}

static void execute_call(CallFrame *frame, const Stmt *stmt) {
    ls_value results[stmt->results.count + 1];
    memset(results, 0, sizeof results);
    call(frame, stmt->function, &stmt->values, results);
    for (int i = 0; i < stmt->results.count; i++)
        frame->variables[stmt->results.items[i]->id] = results[i];
}

static Jump execute(CallFrame *frame, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN:
        frame->variables[stmt->variable->id] = evaluate(frame, stmt->value);
        return JUMP_NONE;
    case STMT_STORE:
        execute_store(frame, stmt);
        return JUMP_NONE;
    case STMT_IF:
        return execute_block(frame,
                             evaluate(frame, stmt->value).i ? &stmt->body : &stmt->otherwise);
    case STMT_FOR:
    case STMT_WHILE:
        return execute_loop(frame, stmt);
    case STMT_BREAK:
        return JUMP_BREAK;
    case STMT_CONTINUE:
        return JUMP_CONTINUE;
    case STMT_ASSERT:
        if (!evaluate(frame, stmt->value).i)
            stop(frame, LS_STOP_ASSERT, stmt->position, stmt->text, 0, 0);
        return JUMP_NONE;
    case STMT_RETURN:
        for (int i = 0; i < stmt->values.count; i++)
            frame->results[i] = evaluate(frame, stmt->values.items[i]);
        return JUMP_RETURN;
    case STMT_CALL:
        execute_call(frame, stmt);
        return JUMP_NONE;
    case STMT_NEW:
        frame->variables[stmt->variable->id].array =
            new_array(frame, stmt->variable->type, evaluate(frame, stmt->value).i);
        return JUMP_NONE;
    case STMT_FOLD:
        frame->variables[stmt->variable->id] = execute_fold(frame, stmt);
        return JUMP_NONE;
    case STMT_YIELD:
        return execute_yield(frame, stmt);
    case STMT_FAIL:
        frame->failure = stmt;
        return JUMP_RETURN;
    case STMT_DRAW:
    case STMT_SIZE:
        break;
    }
    abort();
}

static Jump execute_block(CallFrame *frame, const Block *block) {
    Jump jump = JUMP_NONE;
    for (int i = 0; i < block->count && jump == JUMP_NONE; i++)
        jump = execute(frame, block->items[i]);
    return jump;
}

/* Returns the `fail` that ended it, if any. */
static const Stmt *run_routine(const Function *routine, ls_run *run, const ls_value *args,
                               ls_value *result) {
    ls_value variables[routine->variables.count + 1];
    memset(variables, 0, sizeof variables);
    memcpy(variables, args, (size_t)routine->parameter_count * sizeof *args);
    CallFrame frame = {run, variables, result, NULL, NULL};
    execute_block(&frame, &routine->body);
    return frame.failure;
}

bool evaluate_condition(const Function *condition, ls_run *run, const ls_value *args) {
    ls_value result = {0};
    run_routine(condition, run, args, &result);
    return result.i;
}

const char *evaluate_definition(const Function *definition, ls_run *run, const ls_value *args) {
    ls_value unused = {0};
    const Stmt *failure = run_routine(definition, run, args, &unused);
    return failure ? failure->text : NULL;
}

ls_value evaluate_element_rule(const Function *rule, ls_run *run, const ls_value *args,
                               const ls_value *old, int64_t row, int64_t index) {
    ls_value variables[rule->variables.count];
    for (int i = 0; i < rule->variables.count; i++) {
        const Variable *variable = rule->variables.items[i];
        variables[i] = variable->kind == VARIABLE_ARGUMENT ? args[variable->argument]
                       : variable->kind == VARIABLE_OLD    ? old[variable->argument]
                                                           : (ls_value){.array = {NULL, 0}};
    }
    variables[rule->parameter_count - 2].i = index;
    variables[rule->parameter_count - 1].i = row;
    ls_value result = {0};
    execute_block(&(CallFrame){run, variables, &result, NULL, NULL}, &rule->body);
    return result;
}

bool element_rule_varies(const Function *rule) {
    Variable *const *position = &rule->variables.items[rule->parameter_count - 2];
    return !position[0]->hidden || !position[1]->hidden;
}
