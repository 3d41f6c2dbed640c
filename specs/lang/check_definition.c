/* A definition as Python has it: inside a `def`, and with early `return`s. Neither reaches the
 * typed tree. A `return` becomes a branch around the rest, or a flag and a `break`. */
#include "specs/lang/checker.h"

static int find_argument(const Signature *signature, const char *name) {
    int index = signature->count - 1;
    while (index >= 0 && strcmp(signature->arguments[index].name, name) != 0) {
        index--;
    }
    return index;
}

/* A parameter stands for the argument of its name. If there is none, it stands for the one at its
 * position, provided that the two lists agree in all else. */
static Variable *argument_for(Checker *checker, const Syntax *def, int index) {
    const Signature *signature = checker->signature;
    const Syntax *parameter = def->parts.items[index];
    const char *names[LS_MAX_ARGUMENTS];
    bool is_aligned = def->parts.count - 1 == signature->count;
    for (int i = 0; i < signature->count; i++) {
        int named = is_aligned ? find_argument(signature, def->parts.items[i]->text) : -1;
        is_aligned &= named < 0 || named == i;
        names[i] = signature->arguments[i].name;
    }
    int argument = find_argument(signature, parameter->text);
    if (argument < 0 && !is_aligned) {
        REJECT(checker, parameter, "`%s` is not among the kernel's `args`%s", parameter->text,
               suggest(checker->workspace, parameter->text, names, signature->count));
    }
    return checker->function->variables.items[argument < 0 ? index : argument];
}

static const Syntax *open_def(Checker *checker, const Syntax *def) {
    const Syntax *body = def->parts.items[def->parts.count - 1];
    for (int i = 0; i < def->parts.count - 1; i++) {
        const Syntax *parameter = def->parts.items[i];
        Variable *variable = argument_for(checker, def, i);
        if (variable->type.rank == 0 && assigns(body, parameter->text)) {
            const Expr *value = expr_variable(checker->workspace, variable, parameter->position);
            variable = hidden_variable(checker, parameter->text, value->type, parameter->position);
            variable->hidden = false;
            append_assignment(checker, variable, value);
        }
        scope_add(checker, parameter->text, variable)->assigned = true;
    }
    return body;
}

static bool block_returns(const Block *block);

static bool may_return(const Stmt *stmt) {
    return stmt->kind == STMT_RETURN || block_returns(&stmt->body) ||
           block_returns(&stmt->otherwise);
}

static bool block_returns(const Block *block) {
    bool found = false;
    for (int i = 0; i < block->count && !found; i++) {
        found = may_return(block->items[i]);
    }
    return found;
}

static bool always_leaves(const Block *block) {
    const Stmt *last = block->count > 0 ? block->items[block->count - 1] : NULL;
    return last != NULL && (last->kind == STMT_RETURN || last->kind == STMT_FAIL ||
                            (last->kind == STMT_IF && always_leaves(&last->body) &&
                             always_leaves(&last->otherwise)));
}

static void set_flag(Checker *checker, Block *block, bool value, Position position) {
    checker->block = block;
    append_assignment(checker, checker->returned,
                      expr_constant(checker->workspace, LS_BOOL, (ls_value){.i = value}, position));
}

static const Expr *flag(Checker *checker, Position position) {
    if (checker->returned == NULL) {
        checker->returned = hidden_variable(checker, "returned", scalar_type(LS_BOOL), position);
        set_flag(checker, &checker->prologue, false, position);
    }
    return expr_variable(checker->workspace, checker->returned, position);
}

static Stmt *add_to(Checker *checker, Block *block, StmtKind kind, Position position) {
    checker->block = block;
    return append(checker, kind, position);
}

/* `is_tested`: something runs after this block, or after its loop, that must know of a return. */
static Block without_returns(Checker *checker, Block block, bool in_loop, bool is_tested) {
    Block result = {0};
    for (int i = 0; i < block.count; i++) {
        Stmt *stmt = block.items[i];
        Position at = stmt->position;
        if (stmt->kind == STMT_RETURN) {
            if (is_tested) {
                flag(checker, at);
                set_flag(checker, &result, true, at);
            }
            if (in_loop) {
                add_to(checker, &result, STMT_BREAK, at);
            }
            break;
        }
        APPEND(checker->workspace, result, stmt);
        if (!may_return(stmt)) {
            continue;
        }
        bool is_loop = stmt->kind != STMT_IF;
        if (!in_loop && !is_loop &&
            (always_leaves(&stmt->body) || always_leaves(&stmt->otherwise))) {
            Block *open = always_leaves(&stmt->body) ? &stmt->otherwise : &stmt->body;
            while (++i < block.count) {
                APPEND(checker->workspace, *open, block.items[i]);
            }
        }
        bool tests = in_loop ? is_loop : i + 1 < block.count;
        stmt->body = without_returns(checker, stmt->body, in_loop || is_loop, is_tested || tests);
        stmt->otherwise = without_returns(checker, stmt->otherwise, in_loop, is_tested || tests);
        if (!tests) {
            continue;
        }
        Stmt *test = add_to(checker, &result, STMT_IF, at);
        if (in_loop) {
            test->value = flag(checker, at);
            add_to(checker, &test->body, STMT_BREAK, at);
        } else {
            test->value = expr_unary(checker->workspace, OP_NOT, flag(checker, at));
            Block rest = {block.items + i + 1, block.count - i - 1};
            test->body = without_returns(checker, rest, false, is_tested);
            break;
        }
    }
    return result;
}

void check_definition(Checker *checker, const Syntax *code) {
    check_block(checker, code->kind == SYNTAX_DEF ? open_def(checker, code) : code);
    checker->function->body = without_returns(checker, checker->function->body, false, false);
}

const Syntax *parse_definition(Workspace *workspace, Callables *callables, const Node *code) {
    const Syntax *block = parse_block(workspace, code);
    int count = block->parts.count;
    if (count == 0 || block->parts.items[count - 1]->kind != SYNTAX_DEF) {
        return block;
    }
    for (int i = 0; i < count - 1; i++) {
        if (block->parts.items[i]->kind != SYNTAX_DEF) {
            return block;
        }
        add_function(workspace, callables, block->parts.items[i]);
    }
    return block->parts.items[count - 1];
}
