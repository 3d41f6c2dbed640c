/* Statements, and following which variables are assigned on every path. */
#include <string.h>

#include "specs/lang/checker.h"

enum {
    MOST_RETURNS = 64
};

static void check_into(Checker *checker, Block *block, const Syntax *syntax) {
    Block *outer = checker->block;
    checker->block = block;
    check_block(checker, syntax);
    checker->block = outer;
}

static void check_if(Checker *checker, const Syntax *syntax) {
    const Expr *condition = check_condition(checker, syntax->parts.items[0]);
    if (condition->kind == EXPR_CONSTANT) { /* a test of types: the other branch need not fit */
        check_block(checker, syntax->parts.items[condition->value.i != 0 ? 1 : 2]);
        return;
    }
    Stmt *stmt = append(checker, STMT_IF, syntax->position);
    stmt->value = condition;
    int before = checker->trail.count;
    check_into(checker, &stmt->body, syntax->parts.items[1]);
    bool first_leaves = checker->unreachable;
    LIST(Binding *) first = {0};
    for (int i = before; i < checker->trail.count; i++) {
        APPEND(checker->workspace, first, checker->trail.items[i]);
    }
    scope_rewind(checker, before);
    checker->unreachable = false;
    check_into(checker, &stmt->otherwise, syntax->parts.items[2]);
    if (first_leaves) {
        return;
    }
    int kept = 0;
    for (int i = 0; i < first.count; i++) {
        if (first.items[i]->assigned || checker->unreachable) {
            first.items[kept++] = first.items[i];
        }
    }
    scope_rewind(checker, before);
    for (int i = 0; i < kept; i++) {
        scope_mark_assigned(checker, first.items[i]);
    }
    checker->unreachable = false;
}

/* Takes `serial(..., "why")` off a loop's header. */
static const char *unwrap_serial(Checker *checker, const Syntax **header) {
    if (!calls_builtin(checker, *header, "serial")) {
        return NULL;
    }
    const Syntax **arguments = match_builtin(checker, *header, "loop, why");
    if (arguments[1]->kind != SYNTAX_STRING || arguments[1]->text[0] == '\0') {
        REJECT(checker, arguments[1], "say in a string why this loop is serial");
    }
    *header = arguments[0];
    return arguments[1]->text;
}

static Stmt *open_for(Checker *checker, const Syntax *syntax, const Syntax *iterable) {
    const char *const names[] = {syntax->text, syntax->counter};
    for (int i = 0; i < 2 && names[i] != NULL; i++) {
        const Binding *existing = scope_find(checker, names[i]);
        if (existing != NULL &&
            (existing->assigned || existing->variable->kind == VARIABLE_ARGUMENT)) {
            REJECT(checker, syntax, "`%s` is already in use; give this loop another variable",
                   names[i]);
        }
    }
    return open_loop(checker, syntax, iterable, NULL);
}

static Stmt *open_while(Checker *checker, const Syntax *header) {
    Workspace *workspace = checker->workspace;
    Stmt *loop = append(checker, STMT_WHILE, header->position);
    checker->function->loops = true;
    checker->loop_depth++;
    checker->block = &loop->body;
    loop->value = check_condition(checker, header);
    if (loop->body.count > 0) { /* the test needs statements, which must run each time round */
        Stmt *test = append(checker, STMT_IF, header->position);
        test->value = expr_unary(workspace, OP_NOT, loop->value);
        APPEND(workspace, test->body, stmt_new(workspace, STMT_BREAK, header->position));
        loop->value = expr_constant(workspace, LS_BOOL, (ls_value){.i = 1}, header->position);
    }
    return loop;
}

static void check_loop(Checker *checker, const Syntax *syntax) {
    const Syntax *header = syntax->parts.items[0];
    const char *why_serial = unwrap_serial(checker, &header);
    Checker outside = *checker;
    Stmt *loop = syntax->kind == SYNTAX_FOR ? open_for(checker, syntax, header)
                                            : open_while(checker, header);
    bool endless =
        loop->kind == STMT_WHILE && loop->body.count == 0 && expr_is_integer(loop->value, 1);
    loop->position = syntax->position;
    loop->text = why_serial;
    checker->loop_breaks = false;
    check_block(checker, syntax->parts.items[1]);
    scope_rewind(checker, outside.trail.count);
    checker->unreachable = endless && !checker->loop_breaks;
    checker->loop_breaks = outside.loop_breaks;
    checker->loop_depth = outside.loop_depth;
    checker->block = outside.block;
}

static void check_fail(Checker *checker, const Syntax *call) {
    if (!calls_builtin(checker, call, "fail")) {
        (void)check_call(checker, call);
        REJECT(checker, call, "the result of `%s` is not used", call->text);
    }
    if (checker->section != SECTION_DEFINITION) {
        REJECT(checker, call, "`fail` belongs in `definition`; use `assert` here");
    }
    const Syntax **arguments = match_builtin(checker, call, "message, at=0, attempt=0");
    if (arguments[0]->kind != SYNTAX_STRING) {
        REJECT(checker, arguments[0], "the message is a string in quotes");
    }
    ExprList values = {0};
    for (int i = 1; i <= 2; i++) {
        const Expr *value = arguments[i] != NULL
                                ? check_integer(checker, arguments[i])
                                : expr_integer(checker->workspace, LOCKSTEP_NONE, call->position);
        APPEND(checker->workspace, values, value);
    }
    Stmt *stmt = append(checker, STMT_FAIL, call->position);
    stmt->text = arguments[0]->text;
    stmt->values = values;
    checker->unreachable = true;
}

/* check_definition takes these out of the tree again, and each may nest the rest one deeper. */
static void check_early_return(Checker *checker, const Syntax *syntax) {
    const Syntax *value = syntax->parts.items[0];
    if (value != NULL && (value->kind != SYNTAX_NAME || strcmp(value->text, "None") != 0)) {
        REJECT(checker, value, "a definition returns nothing; store its result in an `out` array");
    }
    if (++checker->return_count > MOST_RETURNS) {
        REJECT(checker, syntax, "a definition has at most %d `return`s", MOST_RETURNS);
    }
    append(checker, STMT_RETURN, syntax->position);
    checker->unreachable = true;
}

static void check_return(Checker *checker, const Syntax *syntax) {
    Function *function = checker->function;
    if (checker->section != SECTION_FUNCTION) {
        REJECT(checker, syntax, "`return` belongs in a function or in `definition`");
    }
    const Syntax *returned = syntax->parts.items[0];
    ExprList values = returned != NULL ? check_values(checker, returned) : (ExprList){0};
    bool is_first = function->results.count == 0;
    if (values.count == 0 || (!is_first && values.count != function->results.count)) {
        REJECT(checker, syntax, "every `return` must give the same number of values, at least one");
    }
    for (int i = 0; i < values.count; i++) {
        if (is_first) {
            APPEND(checker->workspace, function->results, values.items[i]->type);
        }
        Type type = function->results.items[i];
        values.items[i] = convert(checker, values.items[i], type);
        if (!type_equal(values.items[i]->type, type)) {
            REJECT(checker, values.items[i], "an earlier `return` gave %s, but this is %s",
                   type_describe(checker->workspace, type),
                   type_describe(checker->workspace, values.items[i]->type));
        }
        if (type.rank > 0) {
            require_host(checker, syntax->position, "returns an array");
        }
    }
    append(checker, STMT_RETURN, syntax->position)->values = values;
    checker->unreachable = true;
}

static void check_assert(Checker *checker, const Syntax *syntax) {
    require_host(checker, syntax->position, "holds an `assert`; use `fail`, or `requires`");
    const Expr *condition = check_condition(checker, syntax->parts.items[0]);
    Stmt *stmt = append(checker, STMT_ASSERT, syntax->position);
    stmt->value = condition;
    stmt->text = syntax->text;
}

static void check_jump(Checker *checker, const Syntax *syntax) {
    bool breaks = syntax->kind == SYNTAX_BREAK;
    if (checker->loop_depth == 0) {
        REJECT(checker, syntax, "`%s` belongs in a loop", breaks ? "break" : "continue");
    }
    append(checker, breaks ? STMT_BREAK : STMT_CONTINUE, syntax->position);
    checker->loop_breaks |= breaks;
    checker->unreachable = true;
}

void check_block(Checker *checker, const Syntax *block) {
    /* What follows a jump is dropped: a test of types may be what made the jump certain. */
    for (int i = 0; block != NULL && i < block->parts.count && !checker->unreachable; i++) {
        const Syntax *syntax = block->parts.items[i];
        switch (syntax->kind) {
        case SYNTAX_ASSIGN:
            check_assignment(checker, syntax);
            break;
        case SYNTAX_IF:
            check_if(checker, syntax);
            break;
        case SYNTAX_FOR:
        case SYNTAX_WHILE:
            check_loop(checker, syntax);
            break;
        case SYNTAX_BREAK:
        case SYNTAX_CONTINUE:
            check_jump(checker, syntax);
            break;
        case SYNTAX_CALL:
            check_fail(checker, syntax);
            break;
        case SYNTAX_RETURN:
            (checker->section == SECTION_DEFINITION ? check_early_return : check_return)(checker,
                                                                                         syntax);
            break;
        case SYNTAX_ASSERT:
            check_assert(checker, syntax);
            break;
        case SYNTAX_DEF:
            REJECT(checker, syntax,
                   "`def` belongs at the top of `functions`, or around a whole definition");
        default:
            break;
        }
    }
}
