/* A tree-walking interpreter. A condition neither draws, fails nor sizes an argument, so those
 * statements never reach it. */
#include "specs/lang/evaluate.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/types.h"

typedef struct Item {
    ls_value value;
    ls_value key;
    int64_t order;
} Item;

/* A fold in progress. `sorted` and lists gather their items. */
typedef struct Folding {
    const Stmt *fold;
    Type key_type;
    bool reverse;
    ls_value result;
    ls_value best_key;
    Item *items;
    int64_t count;
} Folding;

typedef struct Frame {
    ls_run *run;
    ls_value *variables;
    ls_value *results;
    Folding *folding;
} Frame;

typedef enum Flow {
    FLOW_ON,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_DECIDED, /* `any` or `all` has its answer */
    FLOW_RETURN
} Flow;

static ls_value evaluate(Frame *frame, const Expr *expr);
static Flow execute_block(Frame *frame, const Block *block);

static _Noreturn void stop(Frame *frame, ls_stop why, Position where, const char *subject,
                           int64_t first, int64_t second) {
    ls_place place = {where.source ? where.source->path : "", where.line, subject};
    frame->run->stop(frame->run, why, &place, first, second);
    abort();
}

static size_t element_size(Type array) {
    return array.rank == 2 ? sizeof(ls_array) : type_size(array.element);
}

static void check_subscript(Frame *frame, const Expr *array, ls_array value, int64_t index) {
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

static ls_array new_array(Frame *frame, Type type, int64_t length) {
    length = length > 0 ? length : 0;
    return (ls_array){frame->run->allocate(frame->run, length, element_size(type)), length};
}

static ls_value evaluate_slice(Frame *frame, const Expr *expr) {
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

static void call(Frame *caller, const Function *function, const ExprList *arguments,
                 ls_value *results) {
    ls_value variables[function->variables.count + 1];
    memset(variables, 0, sizeof variables);
    for (int i = 0; i < arguments->count; i++)
        variables[i] = evaluate(caller, arguments->items[i]);
    execute_block(&(Frame){caller->run, variables, results, NULL}, &function->body);
}

static ls_value evaluate(Frame *frame, const Expr *expr) {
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

static void execute_store(Frame *frame, const Stmt *stmt) {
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

static Flow iterate(Frame *frame, const Stmt *loop) {
    if (--frame->run->steps_left < 0)
        stop(frame, LS_STOP_STEPS, loop->position, "loop", 0, 0);
    Flow flow = execute_block(frame, &loop->body);
    return flow == FLOW_CONTINUE ? FLOW_ON : flow;
}

static Flow execute_loop(Frame *frame, const Stmt *loop) {
    Flow flow = FLOW_ON;
    if (loop->kind == STMT_WHILE) {
        while (flow == FLOW_ON && evaluate(frame, loop->value).i)
            flow = iterate(frame, loop);
        return flow == FLOW_BREAK ? FLOW_ON : flow;
    }
    int64_t next = evaluate(frame, loop->values.items[0]).i;
    int64_t end = evaluate(frame, loop->values.items[1]).i;
    int64_t step = evaluate(frame, loop->values.items[2]).i;
    while (flow == FLOW_ON && (step > 0 ? next < end : step < 0 && next > end)) {
        frame->variables[loop->variable->id].i = next;
        flow = iterate(frame, loop);
        if (__builtin_add_overflow(next, step, &next))
            break;
    }
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static void gather(Frame *frame, Folding *folding, Item item) {
    int64_t count = folding->count;
    if ((count & (count - 1)) == 0) { /* the capacity is the next power of two */
        Item *larger = frame->run->allocate(frame->run, count ? 2 * count : 1, sizeof(Item));
        folding->items = count ? memcpy(larger, folding->items, count * sizeof(Item)) : larger;
    }
    folding->items[count] = item;
}

static Flow execute_yield(Frame *frame, const Stmt *yield) {
    Folding *folding = frame->folding;
    assert(folding);
    Fold fold = folding->fold->fold;
    ls_value value = evaluate(frame, yield->value);
    ls_value key = yield->key ? evaluate(frame, yield->key) : value;
    if (fold == FOLD_SUM || fold == FOLD_PROD) {
        folding->result = evaluate_operator(fold == FOLD_SUM ? OP_ADD : OP_MULTIPLY,
                                            yield->value->type.element, folding->result, value);
    } else if (fold == FOLD_ANY || fold == FOLD_ALL) {
        folding->result = value;
        if (value.i == (fold == FOLD_ANY))
            return FLOW_DECIDED;
    } else if (fold == FOLD_SORTED || fold == FOLD_LIST) {
        gather(frame, folding, (Item){value, key, folding->count});
    } else if (folding->count == 0 ||
               evaluate_operator(fold == FOLD_MIN ? OP_LESS : OP_GREATER, folding->key_type.element,
                                 key, folding->best_key)
                   .i) {
        folding->result = value;
        folding->best_key = key;
    }
    folding->count++;
    return FLOW_ON;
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

static int compare_items(const void *left, const void *right, void *data) {
    const Item *a = left;
    const Item *b = right;
    const Folding *folding = data;
    int order = is_nan(folding->key_type, b->key) - is_nan(folding->key_type, a->key);
    if (order == 0)
        order = compare_keys(folding->key_type, a->key, b->key) * (folding->reverse ? -1 : 1);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static ls_value execute_fold(Frame *frame, const Stmt *fold) {
    const Stmt *yield = fold_yield(fold);
    Type type = fold->variable->type;
    Folding folding = {fold, (yield->key ? yield->key : yield->value)->type, .count = 0};
    if (fold->fold == FOLD_PROD || fold->fold == FOLD_ALL)
        folding.result = evaluate_cast(LS_INT64, type.element, (ls_value){.i = 1});
    else if (fold->value)
        folding.result = evaluate(frame, fold->value);
    folding.reverse = fold->fold == FOLD_SORTED && folding.result.i;

    Frame inner = *frame;
    inner.folding = &folding;
    execute_block(&inner, &fold->body);
    if ((fold->fold == FOLD_MIN || fold->fold == FOLD_MAX) && folding.count == 0 && !fold->value)
        stop(frame, LS_STOP_EMPTY, fold->position, fold_name(fold->fold), 0, 0);
    if (fold->fold != FOLD_SORTED && fold->fold != FOLD_LIST)
        return folding.result;
    if (fold->fold == FOLD_SORTED && folding.count > 1)
        qsort_r(folding.items, (size_t)folding.count, sizeof(Item), compare_items, &folding);
    ls_array array = new_array(frame, type, folding.count);
    for (int64_t i = 0; i < folding.count; i++)
        store(type, array, i, folding.items[i].value);
    return (ls_value){.array = array};
}

static void execute_call(Frame *frame, const Stmt *stmt) {
    ls_value results[stmt->results.count + 1];
    memset(results, 0, sizeof results);
    call(frame, stmt->function, &stmt->values, results);
    for (int i = 0; i < stmt->results.count; i++)
        frame->variables[stmt->results.items[i]->id] = results[i];
}

static Flow execute(Frame *frame, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN:
        frame->variables[stmt->variable->id] = evaluate(frame, stmt->value);
        return FLOW_ON;
    case STMT_STORE:
        execute_store(frame, stmt);
        return FLOW_ON;
    case STMT_IF:
        return execute_block(frame,
                             evaluate(frame, stmt->value).i ? &stmt->body : &stmt->otherwise);
    case STMT_FOR:
    case STMT_WHILE:
        return execute_loop(frame, stmt);
    case STMT_BREAK:
        return FLOW_BREAK;
    case STMT_CONTINUE:
        return FLOW_CONTINUE;
    case STMT_ASSERT:
        if (!evaluate(frame, stmt->value).i)
            stop(frame, LS_STOP_ASSERT, stmt->position, stmt->text, 0, 0);
        return FLOW_ON;
    case STMT_RETURN:
        for (int i = 0; i < stmt->values.count; i++)
            frame->results[i] = evaluate(frame, stmt->values.items[i]);
        return FLOW_RETURN;
    case STMT_CALL:
        execute_call(frame, stmt);
        return FLOW_ON;
    case STMT_NEW:
        frame->variables[stmt->variable->id].array =
            new_array(frame, stmt->variable->type, evaluate(frame, stmt->value).i);
        return FLOW_ON;
    case STMT_FOLD:
        frame->variables[stmt->variable->id] = execute_fold(frame, stmt);
        return FLOW_ON;
    default:
        assert(stmt->kind == STMT_YIELD);
        return execute_yield(frame, stmt);
    }
}

static Flow execute_block(Frame *frame, const Block *block) {
    Flow flow = FLOW_ON;
    for (int i = 0; i < block->count && flow == FLOW_ON; i++)
        flow = execute(frame, block->items[i]);
    return flow;
}

bool evaluate_condition(const Function *condition, ls_run *run, const ls_value *args) {
    ls_value variables[condition->variables.count + 1];
    memset(variables, 0, sizeof variables);
    for (int i = 0; i < condition->variables.count; i++)
        if (condition->variables.items[i]->kind == VARIABLE_ARGUMENT)
            variables[i] = args[condition->variables.items[i]->argument];
    ls_value result = {0};
    execute_block(&(Frame){run, variables, &result, NULL}, &condition->body);
    return result.i;
}
