/* Loop headers, and the folds that are built from them. */
#include <string.h>

#include "specs/lang/checker.h"

enum {
    DEEPEST_DEFINITION = 8
};

static Stmt *open_range(Checker *checker, const char *name, const Expr *const bounds[3]) {
    Position position = bounds[1]->position;
    Stmt *loop = append(checker, STMT_FOR, position);
    loop->variable = hidden_variable(checker, name, scalar_type(LS_INT64), position);
    for (int i = 0; i < 3; i++) {
        APPEND(checker->workspace, loop->values, bounds[i]);
    }
    loop->variable->ascends = expr_is_integer(bounds[2], 1);
    checker->function->loops = true;
    checker->block = &loop->body;
    return loop;
}

Stmt *open_count(Checker *checker, const Expr *count) {
    const Expr *bounds[] = {expr_integer(checker->workspace, 0, count->position), count,
                            expr_integer(checker->workspace, 1, count->position)};
    return open_range(checker, "k", bounds);
}

/* The same array, unaffected by what a loop's body assigns. */
static const Expr *pin(Checker *checker, const Expr *array) {
    if (checker->section != SECTION_DEFINITION) {
        return array->kind == EXPR_VARIABLE && array->variable->kind == VARIABLE_ARGUMENT &&
                       checker->section != SECTION_GIVEN
                   ? array
                   : hold(checker, expr_base(array)->name, array);
    }
    if (array->kind == EXPR_VARIABLE) {
        return array;
    }
    const Expr *operands[4] = {pin(checker, array->operands.items[0])};
    for (int i = 1; i < array->operands.count; i++) {
        operands[i] = hold(checker, "position", array->operands.items[i]);
    }
    return expr_new(checker->workspace, array->kind, array->type, array->position, operands);
}

/* Fills in start, stop and step. Returns the array that they run over, or NULL for a range. */
static const Expr *check_iterable(Checker *checker, const Syntax *iterable, const Expr *bounds[3]) {
    bounds[0] = expr_integer(checker->workspace, 0, iterable->position);
    bounds[2] = expr_integer(checker->workspace, 1, iterable->position);
    if (iterable->kind == SYNTAX_CALL && strcmp(iterable->text, "range") == 0) {
        int count = iterable->parts.count;
        if (count < 1 || count > 3) {
            REJECT(checker, iterable, "`range` takes one, two or three values");
        }
        for (int i = 0; i < count; i++) {
            bounds[count == 1 ? 1 : i] = check_integer(checker, iterable->parts.items[i]);
        }
        return NULL;
    }
    const Expr *array = check_array(checker, iterable);
    if (array->kind == EXPR_SLICE) {
        bounds[0] = array->operands.items[1];
        bounds[1] = array->operands.items[2];
        return pin(checker, array->operands.items[0]);
    }
    bounds[1] = measure(checker, array);
    return pin(checker, array);
}

static void bind_item(Checker *checker, const char *name, Variable *item) {
    Binding *binding = scope_add(checker, name, item);
    binding->is_loop_variable = true;
    scope_mark_assigned(checker, binding);
    item->hidden = false;
}

/* Takes `enumerate` off an iterable, and gives the number at which it starts. */
static const Expr *check_enumerate(Checker *checker, const Syntax *header,
                                   const Syntax **iterable) {
    if (header->counter == NULL) {
        return NULL;
    }
    if (!calls_builtin(checker, *iterable, "enumerate")) {
        REJECT(checker, *iterable, "a loop with two variables runs over `enumerate(...)`");
    }
    const Syntax **arguments = match_builtin(checker, *iterable, "iterable, start=0");
    *iterable = arguments[0];
    return arguments[1] != NULL ? hold(checker, "start", check_integer(checker, arguments[1]))
                                : expr_integer(checker->workspace, 0, header->position);
}

/* Leaves out what changes nothing, so that a plain count is the loop's own variable. */
static const Expr *count_of(Workspace *workspace, const Stmt *loop, const Expr *start) {
    const Expr *count = expr_variable(workspace, loop->variable, loop->position);
    if (!expr_is_integer(loop->values.items[0], 0)) {
        count = expr_binary(workspace, OP_SUBTRACT, count, loop->values.items[0]);
    }
    if (!expr_is_integer(loop->values.items[2], 1)) {
        count = expr_binary(workspace, OP_FLOOR_DIVIDE, count, loop->values.items[2]);
    }
    return expr_is_integer(start, 0) ? count : expr_binary(workspace, OP_ADD, count, start);
}

Stmt *open_loop(Checker *checker, const Syntax *header, const Syntax *iterable, Stmt *fold) {
    Workspace *workspace = checker->workspace;
    const char *name = header->text;
    const Expr *start = check_enumerate(checker, header, &iterable);
    const Expr *bounds[3] = {0};
    const Expr *array = check_iterable(checker, iterable, bounds);
    for (int i = 0; i < 3 && start != NULL; i += 2) { /* the count reads them in each iteration */
        bounds[i] = hold(checker, "bound", bounds[i]);
    }
    if (++checker->loop_depth > DEEPEST_DEFINITION && checker->section == SECTION_DEFINITION) {
        REJECT(checker, iterable, "loops nest past the limit of %d", DEEPEST_DEFINITION);
    }
    if (fold != NULL) {
        APPEND(workspace, *checker->block, fold);
        checker->block = &fold->body;
    }
    Stmt *loop = open_range(checker, array == NULL ? name : "k", bounds);
    loop->position = iterable->position;
    Variable *item = loop->variable;
    if (start != NULL) {
        const Expr *count = count_of(workspace, loop, start);
        Variable *counter = array != NULL && count->kind == EXPR_VARIABLE
                                ? item
                                : hidden_variable(checker, "", count->type, header->position);
        if (counter != item) {
            append_assignment(checker, counter, count);
        }
        counter->name = header->counter;
        bind_item(checker, header->counter, counter);
    }
    if (array != NULL) {
        const Expr *element =
            expr_element(workspace, array, expr_variable(workspace, item, iterable->position));
        item = hidden_variable(checker, name, element->type, iterable->position);
        item->narrow = array->type.element;
        append_assignment(checker, item, element);
    }
    bind_item(checker, name, item);
    return loop;
}

/* Opens the loops and filters of `source` inside `fold`, and gives the value of one element. */
static const Expr *open_source(Checker *checker, Stmt *fold, const Syntax *source,
                               const char *name) {
    if (source->kind != SYNTAX_GENERATOR) {
        open_loop(checker, &(Syntax){SYNTAX_FOR, .text = name}, source, fold);
        return expr_variable(checker->workspace, checker->scope->variable, source->position);
    }
    for (int i = 1; i < source->parts.count; i++) {
        const Syntax *clause = source->parts.items[i];
        if (clause->kind == SYNTAX_IF) {
            const Expr *condition = check_condition(checker, clause->parts.items[0]);
            Stmt *filter = append(checker, STMT_IF, clause->position);
            filter->value = condition;
            checker->block = &filter->body;
            continue;
        }
        if (i > 1 && checker->section == SECTION_DEFINITION) {
            REJECT(checker, clause, "a generator in a definition has one `for`; nest two folds");
        }
        open_loop(checker, clause, clause->parts.items[0], i == 1 ? fold : NULL);
    }
    return check_expr(checker, source->parts.items[0]);
}

static const Expr *check_key(Checker *checker, Fold kind, const Syntax *key, const Expr **value) {
    if (key->kind != SYNTAX_LAMBDA) {
        REJECT(checker, key, "a key is written `lambda j: ...`");
    }
    if ((*value)->kind != EXPR_VARIABLE) {
        Variable *held = hidden_variable(checker, key->text, (*value)->type, key->position);
        held->narrow = expr_narrow_type(*value);
        append_assignment(checker, held, *value);
        *value = expr_variable(checker->workspace, held, key->position);
    }
    bool hidden = (*value)->variable->hidden;
    bind_item(checker, key->text, (*value)->variable);
    const Expr *result = check_expr(checker, key->parts.items[0]);
    (*value)->variable->hidden = hidden;
    if (result->type.rank == 0) {
        return result;
    }
    if (kind != FOLD_SORTED || !type_equal(result->type, (Type){LS_UINT8, 1})) {
        REJECT(checker, key, "a key is a single value or, for `sorted`, a slice of uint8");
    }
    return result->kind == EXPR_SLICE ? result : whole_slice(checker, result);
}

static Type result_type(Checker *checker, Fold kind, const Expr **value) {
    if ((*value)->type.rank > (kind == FOLD_LIST ? 1 : 0)) {
        REJECT(checker, *value, "`%s` cannot take %s as an element", fold_name(kind),
               type_describe(checker->workspace, (*value)->type));
    }
    Type type = (*value)->type;
    switch (fold_class(kind)) {
    case FOLD_ARITHMETIC:
    case FOLD_TREE:
        return (*value = to_number(checker, *value))->type;
    case FOLD_LOGICAL:
        return (*value = to_truth(checker, *value))->type;
    case FOLD_GATHERING:
        type.rank++;
        break;
    case FOLD_EXTREME:
        break;
    }
    return type;
}

/* The tree goes by position, so an element that a filter drops keeps its place as a zero. */
static void yield_zero_if_dropped(Checker *checker, Stmt *fold, Stmt *yield) {
    Workspace *workspace = checker->workspace;
    Stmt *loop = fold;
    for (Stmt *stmt = fold; stmt != yield; stmt = stmt->body.items[stmt->body.count - 1]) {
        loop = stmt->kind == STMT_FOR ? stmt : loop;
    }
    Block filtered = loop->body;
    if (filtered.items[filtered.count - 1] == yield) {
        return;
    }
    Type type = yield->value->type;
    Variable *term = hidden_variable(checker, "term", type, yield->position);
    yield->kind = STMT_ASSIGN;
    yield->variable = term;
    loop->body = (Block){0};
    checker->block = &loop->body;
    append_assignment(checker, term,
                      expr_constant(workspace, type.element, (ls_value){0}, yield->position));
    for (int i = 0; i < filtered.count; i++) {
        APPEND(workspace, loop->body, filtered.items[i]);
    }
    append(checker, STMT_YIELD, yield->position)->value =
        expr_variable(workspace, term, yield->position);
}

const Expr *check_fold(Checker *checker, Fold kind, const Syntax *source, const Syntax *key,
                       const Syntax *option) {
    Workspace *workspace = checker->workspace;
    Stmt *fold = stmt_new(workspace, STMT_FOLD, source->position);
    fold->fold = kind;
    if (kind == FOLD_SORTED) {
        fold->value = option != NULL
                          ? check_condition(checker, option)
                          : expr_constant(workspace, LS_BOOL, (ls_value){0}, fold->position);
        if (checker->section == SECTION_FUNCTION) {
            require_host(checker, source->position, "sorts");
        }
    } else if (option != NULL) {
        fold->value = check_scalar(checker, option);
    } else if (fold_class(kind) == FOLD_EXTREME) {
        require_host(checker, source->position, "takes a `min` or `max` with no `default=`");
    }

    Checker outside = *checker;
    const Expr *value = open_source(checker, fold, source,
                                    key != NULL && key->kind == SYNTAX_LAMBDA ? key->text : "item");
    Type type = result_type(checker, kind, &value);
    checker->scope = outside.scope; /* a key sees its parameter, not the generator's variables */
    const Expr *key_value = key != NULL ? check_key(checker, kind, key, &value) : NULL;
    Stmt *yield = append(checker, STMT_YIELD, value->position);
    yield->value = value;
    yield->key = key_value;
    if (kind == FOLD_TREE_SUM && !type_is_float(type.element)) {
        fold->fold = FOLD_SUM; /* integers add up the same in any order */
    } else if (kind == FOLD_TREE_SUM) {
        yield_zero_if_dropped(checker, fold, yield);
    }
    checker->scope = outside.scope;
    scope_rewind(checker, outside.trail.count);
    checker->block = outside.block;
    checker->loop_depth = outside.loop_depth;

    if (kind != FOLD_SORTED && fold->value != NULL) {
        fold->value = convert(checker, fold->value, type);
        if (!type_equal(fold->value->type, type)) {
            REJECT(checker, fold->value, "the default is %s, but the elements are %s",
                   type_name(fold->value->type.element), type_name(type.element));
        }
    }
    fold->variable = hidden_variable(checker, fold_name(kind), type, fold->position);
    fold->variable->borrowed = type.rank > 1;
    return expr_variable(workspace, fold->variable, fold->position);
}
