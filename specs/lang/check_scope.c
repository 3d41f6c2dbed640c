/* Names, what is known to be assigned, and appending to the current block. */
#include <string.h>

#include "specs/lang/advice.h"
#include "specs/lang/c_text.h"
#include "specs/lang/checker.h"

enum {
    MOST_VARIABLES = 2000,
    MOST_WORK = 2000000 /* statements and expressions, over all of a spec's specializations */
};

Binding *scope_find(const Checker *checker, const char *name) {
    Binding *binding = checker->scope;
    while (binding != NULL && strcmp(binding->name, name) != 0) {
        binding = binding->outer;
    }
    return binding;
}

Binding *scope_add(Checker *checker, const char *name, Variable *variable) {
    Binding *binding = NEW(checker->workspace, Binding);
    *binding = (Binding){.outer = checker->scope, .name = name, .variable = variable};
    checker->scope = binding;
    return binding;
}

void scope_mark_assigned(Checker *checker, Binding *binding) {
    if (!binding->assigned) {
        binding->assigned = true;
        APPEND(checker->workspace, checker->trail, binding);
    }
}

void scope_rewind(Checker *checker, int length) {
    while (checker->trail.count > length) {
        checker->trail.items[--checker->trail.count]->assigned = false;
    }
}

bool names_type(const Checker *checker, const Syntax *syntax, ls_type *type) {
    if (syntax->kind != SYNTAX_NAME) {
        return false;
    }
    const Binding *binding = scope_find(checker, syntax->text);
    if (binding == NULL) {
        return type_from_spelling(syntax->text, type);
    }
    *type = binding->type;
    return binding->variable == NULL;
}

ls_type check_type(const Checker *checker, const Syntax *syntax) {
    ls_type type = LS_INT64;
    if (!names_type(checker, syntax, &type)) {
        REJECT(checker, syntax, "expected a type, such as `int64`%s",
               syntax->kind == SYNTAX_NAME
                   ? advise_on_name(checker->workspace, syntax->text, NULL, 0)
                   : "");
    }
    return type;
}

void reject_unknown_name(const Checker *checker, const Syntax *syntax) {
    Workspace *workspace = checker->workspace;
    LIST(const char *) names = {0};
    for (const Binding *binding = checker->scope; binding != NULL; binding = binding->outer) {
        if (syntax->kind != SYNTAX_CALL || binding->variable == NULL) {
            APPEND(workspace, names, binding->name);
        }
    }
    if (syntax->kind == SYNTAX_CALL && c_library_defines(syntax->text)) {
        REJECT(checker, syntax, "unknown function `%s`; only some of C's maths is built in",
               syntax->text);
    }
    if (syntax->kind == SYNTAX_CALL) {
        list_builtins(workspace, &names.items, &names.count);
        for (int i = 0; i < checker->callables->defs.count; i++) {
            APPEND(workspace, names, checker->callables->defs.items[i]->text);
        }
    } else {
        APPEND(workspace, names, "True");
        APPEND(workspace, names, "False");
    }
    REJECT(checker, syntax, "unknown %s `%s`%s", syntax->kind == SYNTAX_CALL ? "function" : "name",
           syntax->text, advise_on_name(workspace, syntax->text, names.items, names.count));
}

void count_work(Checker *checker, Position position) {
    if (++checker->callables->work > MOST_WORK) {
        reject(checker->workspace, position,
               "this spec is too large to check: over all its specializations, its code has more "
               "than %d parts",
               MOST_WORK);
    }
}

Stmt *append(Checker *checker, StmtKind kind, Position position) {
    count_work(checker, position);
    Stmt *stmt = stmt_new(checker->workspace, kind, position);
    APPEND(checker->workspace, *checker->block, stmt);
    return stmt;
}

Variable *hidden_variable(Checker *checker, const char *name, Type type, Position position) {
    if (checker->function->variables.count >= MOST_VARIABLES) {
        reject(checker->workspace, position, "this block needs more than %d variables",
               MOST_VARIABLES);
    }
    Variable *variable = variable_new(checker->workspace, checker->function, name, type);
    variable->hidden = true;
    return variable;
}

void append_assignment(Checker *checker, Variable *variable, const Expr *value) {
    if (value->type.rank > 0) {
        const Variable *base = expr_base(value);
        if (checker->section == SECTION_DEFINITION) {
            if (base->written) {
                REJECT(checker, value,
                       "`%s` is written, so a definition cannot give it a second name", base->name);
            }
            variable->unmeasured =
                value->kind != EXPR_SLICE && (base->kind == VARIABLE_ARGUMENT || base->unmeasured);
        }
        variable->borrowed |= base == NULL || base->kind != VARIABLE_LOCAL || base->borrowed;
        if (variable->borrowed && variable->written && checker->section != SECTION_GIVEN) {
            REJECT(checker, value, "`%s` is stored to, so it cannot name part of another array",
                   variable->name);
        }
    }
    Stmt *stmt = append(checker, STMT_ASSIGN, value->position);
    stmt->variable = variable;
    stmt->value = value;
}

const Expr *hold(Checker *checker, const char *name, const Expr *value) {
    if (value->kind == EXPR_CONSTANT || (value->kind == EXPR_VARIABLE && value->variable->hidden)) {
        return value;
    }
    Variable *variable = hidden_variable(checker, name, value->type, value->position);
    variable->narrow = expr_narrow_type(value);
    variable->weak = value->weak;
    append_assignment(checker, variable, value);
    return expr_variable(checker->workspace, variable, value->position);
}

void require_host(Checker *checker, Position position, const char *action) {
    if (checker->section == SECTION_DEFINITION) {
        reject(checker->workspace, position, "a definition must run on a GPU, but this %s", action);
    }
    checker->function->host_reason = action;
}
