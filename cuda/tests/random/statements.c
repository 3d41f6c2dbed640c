/* Patterns as lines, and blocks of random forms. */
#include <string.h>

#include "cuda/tests/random/author.h"

enum {
    INDENT = 4,
    MOST_PUSHES = 6
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void put_line(Author *author, const Scope *scope, const char *line) {
    fprintf(author->out, "%*s%s\n", 2 + INDENT * scope->indent, "", line);
}

/* Stores a value where nothing else hides it, for as long as there are arrays left. */
static void show(Author *author, const Scope *scope, const char *name, bool is_float) {
    int number = author->shown[is_float]++;
    const char *at = scope->element != NULL ? scope->element : scope->list;
    bool is_repeated = scope->loops > (scope->element != NULL) + (scope->list != NULL);
    if (number < (is_float ? FLOAT_SHOWS : INTEGER_SHOWS)) {
        put_line(author, scope,
                 TEXT(author, "%s%d[%s] %s %s", is_float ? "trace" : "seen", number,
                      at != NULL ? at : "0", is_repeated && !is_float ? "+=" : "=", name));
    }
}

/* The scope of the lines under `line`, which is a `for` or a `while`. */
static Scope enter_loop(Author *author, Scope scope, const char *line) {
    scope.loops++;
    if (starts_with(line, "while ")) {
        return scope;
    }
    const char *name = line + strlen("for ");
    const char *variable = workspace_copy(author->workspace, name, strcspn(name, " ,"));
    const char *range = strstr(line, "range(");
    add_value(&scope, variable);
    add_value(&scope, variable);
    if (range != NULL &&
        (starts_with(range, "range(offsets[") || starts_with(range, "range(size)"))) {
        scope.element = variable;
        scope.in_list = true;
    } else if (scope.loops == 1 && (range == NULL || starts_with(range, "range(n"))) {
        scope.list = variable;
    }
    return scope;
}

void say(Author *author, Scope *scope, const char *pattern) {
    Scope outside = *scope;
    for (int i = 0; i < NEW_NAMES; i++) {
        outside.names[i] = strstr(pattern, TEXT(author, "$%d", i)) ? fresh(author, "v") : NULL;
    }
    Scope here = outside;
    for (const char *at = pattern; *at != '\0'; at += *at == '\n') {
        int depth = (int)strspn(at, " ") / INDENT;
        at += strspn(at, " ");
        const char *line = workspace_copy(author->workspace, at, strcspn(at, "\n"));
        at += strlen(line);
        here = depth == 0 ? outside : here;
        here.indent = scope->indent + depth;
        if (strcmp(line, "$B") == 0) {
            block(author, here,
                  1 + pick(author, here.loops > scope->loops ? author->longest_block : 2));
        } else if (starts_with(line, "= ")) {
            const char *name = fresh(author, "v");
            put_line(author, &here, TEXT(author, "%s %s", name, expand(author, here, line)));
            add_value(scope, name);
            show(author, scope, name, false);
        } else {
            line = expand(author, here, line);
            put_line(author, &here, line);
            if (starts_with(line, "for ") || starts_with(line, "while ")) {
                here = enter_loop(author, here, line);
            }
        }
    }
}

static bool fits(const Author *author, const Scope *scope, int needs) {
    int has = COMMON | (scope->loops > 0 ? IN_LOOP : OUTSIDE_LOOPS);
    has |= scope->list != NULL ? WITH_LIST : 0;
    has |= scope->element != NULL ? WITH_ELEMENT : 0;
    has |= scope->list != NULL && scope->loops == 1 ? ONCE_A_LIST : 0;
    has |= scope->loops < DEEPEST_LOOP && scope->indent < 5 ? NESTS : 0;
    has |= author->pushes < MOST_PUSHES ? PUSHES : 0;
    return (needs & ~has) == 0;
}

static void write_form(Author *author, Scope *scope, int number) {
    author->used[number] = true;
    author->pushes += (forms[number].needs & PUSHES) != 0;
    forms[number].write(author, scope, &forms[number]);
}

static void statement(Author *author, Scope *scope) {
    bool is_due = scope->loops > 0 &&
                  (author->is_simple || pick(author, author->used[author->featured] ? 6 : 2) == 0);
    int number = is_due ? author->featured : pick(author, form_count);
    while (!author->allowed[number] || !fits(author, scope, forms[number].needs)) {
        number = pick(author, form_count);
    }
    write_form(author, scope, number);
}

static void declare_carry(Author *author, Scope *scope, const Form *form) {
    const Carry carry = {fresh(author, "c"), form};
    say(author, scope, TEXT(author, "%s = %s", carry.name, form->start));
    scope->carries[scope->carry_count++] = carry;
}

static void show_carries(Author *author, Scope *scope, int from) {
    for (int i = from; i < scope->carry_count; i++) {
        show(author, scope, scope->carries[i].name, is_float_carry(&scope->carries[i]));
    }
}

/* A carry of the block's own starts afresh in each iteration of the loops around it. */
void block(Author *author, Scope scope, int length) {
    int inherited = scope.carry_count;
    for (int i = 0; i < form_count && scope.loops == 1 && scope.indent == 1; i++) {
        bool is_wanted = author->is_simple ? i == author->featured : author->allowed[i];
        if (is_wanted && forms[i].start != NULL && pick(author, 3) == 0) {
            declare_carry(author, &scope, &forms[i]);
        }
    }
    if (scope.carry_count > inherited) {
        say(author, &scope, "for $0 in $r:\n    $B");
    }
    for (int i = 0; i < length; i++) {
        statement(author, &scope);
    }
    if (scope.carry_count > 0 && pick(author, 2) == 0) {
        const Carry *carry = &scope.carries[pick(author, scope.carry_count)];
        show(author, &scope, carry->name, is_float_carry(carry));
    }
    show_carries(author, &scope, inherited);
}

void write_definition(Author *author) {
    Scope scope = {.values = {"width"}, .value_count = 1, .fuel = 1 + pick(author, 2)};
    author->longest_block = author->is_simple ? 1 : 2 + pick(author, 4);
    int one_in = author->is_simple ? 1000 : 6 + pick(author, 30);
    say(author, &scope, "pushed0, pushed1 = 0, 0");
    for (int i = 0; i < form_count; i++) {
        author->allowed[i] =
            (forms[i].needs & COMMON) != 0 || i == author->featured || pick(author, one_in) == 0;
        if (author->allowed[i] && forms[i].start != NULL) {
            declare_carry(author, &scope, &forms[i]);
        }
    }
    if (pick(author, 6) == 0) {
        say(author, &scope,
            "filled = temp(int32, n + 1)\nfor $0 in range(n):\n"
            "    filled[$0 + 1] = offsets[$0 + 1] - offsets[$0]");
        author->has_temp = true;
    }
    if (author->is_simple) {
        bool is_inner = (forms[author->featured].needs & WITH_ELEMENT) != 0;
        say(author, &scope,
            is_inner ? "for $0 in range(size):\n    $B" : "for $0 in range(n):\n    $B");
    } else {
        write_form(author, &scope, 0);
    }
    for (int left = pick(author, 3); left > 0; left--) {
        statement(author, &scope);
    }
    for (int i = 0; i < scope.carry_count; i++) {
        const Carry *carry = &scope.carries[i];
        say(author, &scope,
            TEXT(author, "%s[%d] = %s", is_float_carry(carry) ? "last_reals" : "lasts", i,
                 carry->name));
    }
    say(author, &scope, "cells[4] = pushed0 - pushed1");
}
