/* Arrays: elements, slices, lengths, and the statements that make new ones. */
#include "specs/lang/checker.h"

enum {
    LONGEST_COPY = 1 << 26
};

const Expr *check_array(Checker *checker, const Syntax *syntax) {
    const Expr *array = check_expr(checker, syntax);
    if (array->type.rank == 0) {
        REJECT(checker, syntax, "expected an array, but this is a single %s",
               type_name(array->type.element));
    }
    return array;
}

static const Expr *check_subscript(Checker *checker, const Syntax *syntax) {
    const Expr *subscript = check_integer(checker, syntax);
    if (subscript->kind == EXPR_CONSTANT && subscript->value.i < 0) {
        REJECT(checker, syntax, "a subscript is never negative; count back from `len`");
    }
    return subscript;
}

const Syntax *without_distinct(Checker *checker, const Syntax *subscript) {
    return calls_builtin(checker, subscript, "distinct")
               ? match_builtin(checker, subscript, "subscript")[0]
               : subscript;
}

const Expr *check_place(Checker *checker, const Syntax *index) {
    const Expr *array = check_array(checker, index->parts.items[0]);
    return expr_element(checker->workspace, array,
                        check_subscript(checker, without_distinct(checker, index->parts.items[1])));
}

const Expr *load(Checker *checker, const Expr *element) {
    if (checker->section == SECTION_DEFINITION && element->type.rank == 0 &&
        expr_base(element)->written) {
        return hold(checker, "loaded", element);
    }
    return element;
}

static const Expr *slice_of(Checker *checker, const Expr *array, const Expr *from, const Expr *to) {
    return expr_new(checker->workspace, EXPR_SLICE, array->type, array->position,
                    (const Expr *[]){array, from, to, NULL});
}

const Expr *whole_slice(Checker *checker, const Expr *array) {
    return slice_of(checker, array, expr_integer(checker->workspace, 0, array->position),
                    measure(checker, array));
}

const Expr *check_slice(Checker *checker, const Syntax *slice) {
    const Expr *array = check_array(checker, slice->parts.items[0]);
    const Syntax *from = slice->parts.items[1];
    const Syntax *to = slice->parts.items[2];
    if (array->type.rank > 1) {
        REJECT(checker, slice, "a table cannot be sliced; loop over a range of its rows");
    }
    const Expr *first = from != NULL ? check_subscript(checker, from)
                                     : expr_integer(checker->workspace, 0, slice->position);
    return slice_of(checker, array, first,
                    to != NULL ? check_subscript(checker, to) : measure(checker, array));
}

static const Expr *at_least_zero(Checker *checker, const Expr *length) {
    return expr_binary(checker->workspace, OP_MAX, length,
                       expr_integer(checker->workspace, 0, length->position));
}

const Expr *check_declared_length(Checker *checker, int argument, int dimension) {
    const Syntax *syntax = checker->signature->declarations[argument].lengths[dimension];
    if (++checker->length_depth > LS_MAX_ARGUMENTS) {
        REJECT(checker, syntax, "this length depends on itself");
    }
    Binding *scope = checker->scope;
    checker->scope = checker->argument_scope;
    const Expr *length = check_scalar(checker, syntax);
    checker->scope = scope;
    checker->length_depth--;
    if (type_is_float(length->type.element)) {
        REJECT(checker, syntax, "a length is an integer");
    }
    return length->type.element == LS_INT64 ? length
                                            : expr_cast(checker->workspace, LS_INT64, length);
}

static void note_written(const Expr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_VARIABLE && expr->variable->written;
}

static bool reads_written(const Block *block, int from) {
    bool found = false;
    for (int i = from; i < block->count; i++) {
        stmt_walk_exprs(block->items[i], note_written, &found);
        found |= reads_written(&block->items[i]->body, 0);
        found |= reads_written(&block->items[i]->otherwise, 0);
    }
    return found;
}

/* A kernel is passed bare pointers, so in a definition a length is the declared one, recomputed. */
static const Expr *measure_in_definition(Checker *checker, const Expr *array) {
    const Variable *base = expr_base(array);
    int dimension = base->type.rank - array->type.rank;
    if (base->kind != VARIABLE_ARGUMENT ||
        checker->signature->declarations[base->argument].lengths[dimension] == NULL) {
        REJECT(checker, array, "no argument gives the length of `%s`; use a range or a slice",
               base->name);
    }
    int statements = checker->block->count;
    const Expr *length = check_declared_length(checker, base->argument, dimension);
    if (reads_written(checker->block, statements)) {
        REJECT(checker, array,
               "the length of `%s` depends on an array that is written; use a range or a slice",
               base->name);
    }
    return at_least_zero(checker, length);
}

const Expr *measure(Checker *checker, const Expr *array) {
    if (array->kind == EXPR_SLICE) {
        return at_least_zero(checker,
                             expr_binary(checker->workspace, OP_SUBTRACT, array->operands.items[2],
                                         array->operands.items[1]));
    }
    const Variable *base = expr_base(array);
    if (checker->section == SECTION_DEFINITION && checker->signature->declarations != NULL &&
        (base->kind == VARIABLE_ARGUMENT || base->unmeasured)) {
        return measure_in_definition(checker, array);
    }
    checker->function->measures = true;
    return expr_new(checker->workspace, EXPR_LENGTH, scalar_type(LS_INT64), array->position,
                    (const Expr *[]){array, NULL});
}

const Expr *new_array(Checker *checker, Type type, const Expr *length) {
    if (checker->section == SECTION_FUNCTION) {
        require_host(checker, length->position, "makes an array");
    }
    Stmt *stmt = append(checker, STMT_NEW, length->position);
    stmt->variable = hidden_variable(checker, "array", type, length->position);
    stmt->variable->written = true;
    stmt->value = length;
    return expr_variable(checker->workspace, stmt->variable, length->position);
}

static void append_store(Checker *checker, const Expr *array, const Expr *subscript,
                         const Expr *value) {
    Stmt *store = append(checker, STMT_STORE, value->position);
    store->place = expr_element(checker->workspace, array, subscript);
    store->value = value;
}

const Expr *copy_array(Checker *checker, const Expr *array, ls_type element) {
    Workspace *workspace = checker->workspace;
    if (type_is_float(array->type.element) && !type_is_float(element)) {
        REJECT(checker, array, "expected an array of %s, but this is %s", type_name(element),
               type_describe(workspace, array->type));
    }
    const Expr *length = hold(checker, "length", measure(checker, array));
    const Expr *copy = new_array(checker, (Type){element, array->type.rank}, length);
    Block *outer = checker->block;
    const Expr *k =
        expr_variable(workspace, open_count(checker, length)->variable, array->position);
    const Expr *item = load(checker, expr_element(workspace, array, k));
    append_store(checker, copy, k,
                 item->type.rank > 0 ? copy_array(checker, item, element)
                                     : expr_cast(workspace, element, item));
    checker->block = outer;
    return copy;
}

/* A copy would touch every page of a vast array that is mapped lazily. */
void assign_copy_unless_vast(Checker *checker, Variable *variable, const Expr *array) {
    Workspace *workspace = checker->workspace;
    Block *outer = checker->block;
    const Expr *length = measure(checker, array);
    Stmt *test = append(checker, STMT_IF, array->position);
    test->value = expr_binary(workspace, OP_GREATER, length,
                              expr_integer(workspace, LONGEST_COPY, array->position));
    checker->block = &test->body;
    append_assignment(checker, variable, array);
    checker->block = &test->otherwise;
    append_assignment(checker, variable, copy_array(checker, array, array->type.element));
    checker->block = outer;
}

const Expr *arrays_equal(Checker *checker, const Expr *left, const Expr *right) {
    Workspace *workspace = checker->workspace;
    Position position = left->position;
    left = hold(checker, "left", left);
    right = hold(checker, "right", right);
    Block *outer = checker->block;
    const Expr *left_length = measure(checker, left);
    const Expr *right_length = measure(checker, right);
    Stmt *fold = append(checker, STMT_FOLD, position);
    fold->fold = FOLD_ALL;
    fold->variable = hidden_variable(checker, "equal", scalar_type(LS_BOOL), position);
    checker->block = &fold->body;
    Stmt *loop = open_count(checker, expr_binary(workspace, OP_MIN, left_length, right_length));
    const Expr *k = expr_variable(workspace, loop->variable, position);
    const Expr *a = expr_element(workspace, left, k);
    const Expr *b = expr_element(workspace, right, k);
    const Expr *equal = check_operation(checker, OP_EQUAL, a, b, position);
    if (type_is_float(a->type.element)) {
        equal = expr_binary(workspace, OP_OR, equal, expr_binary(workspace, OP_SAME, a, b));
    }
    append(checker, STMT_YIELD, position)->value = equal;
    checker->block = outer;
    return expr_binary(workspace, OP_AND,
                       expr_binary(workspace, OP_EQUAL, left_length, right_length),
                       expr_variable(workspace, fold->variable, position));
}

const Expr *check_list(Checker *checker, const Syntax *list) {
    Workspace *workspace = checker->workspace;
    require_host(checker, list->position, "makes a list; use `temp`");
    if (list->parts.count == 1 && list->parts.items[0]->kind == SYNTAX_GENERATOR) {
        return check_fold(checker, FOLD_LIST, list->parts.items[0], NULL, NULL);
    }
    ExprList items = {0};
    const Expr *typical = expr_integer(workspace, 0, list->position);
    for (int i = 0; i < list->parts.count; i++) {
        const Expr *item = check_expr(checker, list->parts.items[i]);
        APPEND(workspace, items, item);
        typical = i == 0 ? item : typical;
        unify(checker, &typical, &item, item->position);
    }
    if (typical->type.rank > 1) {
        REJECT(checker, list, "lists nest at most two deep");
    }
    const Expr *array = new_array(checker, (Type){typical->type.element, typical->type.rank + 1},
                                  expr_integer(workspace, items.count, list->position));
    array->variable->borrowed = typical->type.rank > 0;
    for (int i = 0; i < items.count; i++) {
        append_store(checker, array, expr_integer(workspace, i, list->position),
                     convert(checker, items.items[i], typical->type));
    }
    return array;
}

static Variable *snapshot(Checker *checker, const Expr *array) {
    if (array->type.rank > 1) {
        REJECT(checker, array, "a definition cannot take `old` of a table");
    }
    Block *block = checker->block;
    int loop_depth = checker->loop_depth;
    checker->block = &checker->prologue;
    checker->loop_depth = 0;
    Variable *copy = copy_array(checker, array, array->type.element)->variable;
    checker->block = block;
    checker->loop_depth = loop_depth;
    return copy;
}

const Expr *check_old(Checker *checker, const Syntax *name) {
    const Expr *array = check_array(checker, name);
    if (checker->section != SECTION_DEFINITION && checker->section != SECTION_ENSURES) {
        REJECT(checker, name, "`old` belongs in `definition` and `ensures`");
    }
    if (array->kind != EXPR_VARIABLE || array->variable->kind != VARIABLE_ARGUMENT) {
        REJECT(checker, name, "`old` takes the name of an argument");
    }
    int argument = array->variable->argument;
    if (checker->signature->arguments[argument].role == LS_IN) {
        return array;
    }
    Variable **old = &checker->olds[argument];
    if (*old == NULL) {
        if (checker->section == SECTION_DEFINITION) {
            *old = snapshot(checker, array);
        } else {
            *old = hidden_variable(checker, "old", array->type, name->position);
            (*old)->kind = VARIABLE_OLD;
            (*old)->argument = argument;
        }
        (*old)->name = workspace_format(checker->workspace, "old_%s", array->variable->name);
        (*old)->hidden = false;
        (*old)->borrowed = true;
    }
    return expr_variable(checker->workspace, *old, name->position);
}
