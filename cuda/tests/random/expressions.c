/* Random expressions, and the patterns that ask for them. */
#include <stdlib.h>
#include <string.h>

#include "cuda/tests/random/author.h"

int pick(Author *author, int below) {
    return (int)((nrand48(author->state) >> 8) % below);
}

const char *fresh(Author *author, const char *stem) {
    return TEXT(author, "%s%d", stem, author->names++);
}

void add_value(Scope *scope, const char *name) {
    if (scope->value_count < MOST_NAMES) {
        scope->values[scope->value_count++] = name;
    }
}

bool is_float_carry(const Carry *carry) {
    return strcmp(carry->form->start, "$f") == 0;
}

static const char *any_range(Author *author, Scope scope) {
    if (scope.list != NULL && !scope.in_list && pick(author, 3) != 0) {
        return expand(author, scope,
                      ONE_OF(author, "range(offsets[$l], offsets[$l + 1])",
                             "range(offsets[$l], offsets[$l + 1])",
                             "range(offsets[$l], offsets[$l + 1])",
                             "range(offsets[$l + 1] - 1, offsets[$l] - 1, -1)",
                             "range(offsets[$l], offsets[$l + 1], width)",
                             "range(offsets[$l] // 2, offsets[$l + 1] // 2 + 1)"));
    }
    if (scope.loops == 0) {
        return ONE_OF(author, "range(size)", "range(offsets[0], offsets[n])");
    }
    return expand(
        author, scope,
        ONE_OF(author, "range(width)", "range($e % 4)", "range(3, $e % 4, -2)", "range(2)"));
}

const char *fold(Author *author, Scope scope, const char *pattern) {
    const char *range = any_range(author, scope);
    const char *variable = fresh(author, "k");
    scope.loops++;
    scope.in_list = true;
    add_value(&scope, variable);
    add_value(&scope, variable);
    const char *filter = pick(author, 3) == 0 ? expand(author, scope, " if $c") : "";
    const char *text = "";
    for (const char *at = pattern; *at != '\0';) {
        size_t plain = strcspn(at, "@#");
        text = TEXT(author, "%s%s", text,
                    expand(author, scope, workspace_copy(author->workspace, at, plain)));
        at += plain;
        if (*at != '\0') {
            text = *at++ == '#' ? TEXT(author, "%s%s", text, variable)
                                : TEXT(author, "%s for %s in %s%s", text, variable, range, filter);
        }
    }
    return text;
}

/* NULL if the one that it picks is of the other kind. */
static const char *any_carry(Author *author, const Scope *scope, bool is_float) {
    if (scope->carry_count == 0 || !author->reads_carries) {
        return NULL;
    }
    const Carry *carry = &scope->carries[pick(author, scope->carry_count)];
    return is_float_carry(carry) == is_float ? carry->name : NULL;
}

static const char *integer(Author *author, Scope scope) {
    if (scope.fuel-- <= 0 || pick(author, 4) == 0) {
        int choice = pick(author, 8);
        const char *carry = choice == 0 ? any_carry(author, &scope, false) : NULL;
        int recent = scope.value_count < 4 ? scope.value_count : 4;
        return carry != NULL ? carry
               : choice < 6  ? scope.values[scope.value_count - 1 - pick(author, recent)]
                             : ONE_OF(author, "1", "2", "3", "width", "n");
    }
    if (scope.loops < DEEPEST_LOOP && pick(author, 8) == 0) {
        return fold(author, scope,
                    ONE_OF(author, "sum($e@)", "prod($e@)", "max(($e@), default=7)",
                           "min(($e@), default=width)", "int64(any($c@))", "int64(all($c@))",
                           "max((#@), key=lambda #: $f, default=-1)",
                           "min((# * 3@), key=lambda #: $e, default=-1)", "int64(sum($f@))",
                           "int64(min(($f@), default=nan))"));
    }
    if (scope.loops < DEEPEST_LOOP && pick(author, 40) == 0) {
        const char *bound = integer(author, scope);
        return TEXT(author, "max((x for x in index[:%s] if x > %s), default=-3)",
                    expand(author, scope, "min($e % 9, n)"), bound);
    }
    if (author->has_temp && pick(author, 4) == 0) {
        return expand(author, scope, "filled[$e % (n + 1)]");
    }
    if (author->has_aliases && pick(author, 3) == 0) {
        return expand(author, scope, "source[$e % size]");
    }
    return expand(author, scope,
                  ONE_OF(author, "content[$e % size]", "content[$e % size]", "content[$e % size]",
                         "($e + $e)", "($e - $e)", "($e * 3)", "($e // 2)", "($e ** 2)",
                         "min($e, $e)", "($e if $c else $e)", "int8($e)", "halve($e)"));
}

static const char *real(Author *author, Scope scope) {
    const char *carry = pick(author, 6) == 0 ? any_carry(author, &scope, true) : NULL;
    scope.fuel--;
    return carry != NULL ? carry
                         : expand(author, scope,
                                  pick(author, 6) == 0 ? "float32($e % 5)" : "reals[$e % size]");
}

/* An integer is not always cast, so that it may be too wide for the array. */
static const char *value(Author *author, Scope scope) {
    bool is_wide = type_facts(scope.type)->widened == LS_INT64 && pick(author, 3) == 0;
    const char *inner = type_is_float(scope.type) ? "$f" : scope.type == LS_BOOL ? "$c" : "$e";
    const char *cast = is_wide || scope.type == LS_BOOL ? "" : type_facts(scope.type)->name;
    return TEXT(author, "%s(%s)", cast, expand(author, scope, inner));
}

static const char *piece(Author *author, Scope scope, char letter) {
    switch (letter) {
    case 'e':
        return integer(author, scope);
    case 'f':
        return real(author, scope);
    case 'c':
        return expand(author, scope, ONE_OF(author, "$e % 3 != 1", "$e < $e", "$e % 2 == 0"));
    case 'v':
        return value(author, scope);
    case 'k':
        return expand(author, scope, "$e % slots");
    case 'o':
        return ONE_OF(author, "<", "<=", ">", ">=");
    case 'r':
        return any_range(author, scope);
    case 'l':
        return scope.list;
    case 'j':
        return scope.element;
    case 'a':
        return scope.subject;
    default:
        return scope.names[letter - '0'];
    }
}

const char *expand(Author *author, Scope scope, const char *pattern) {
    const char *mark = strchr(pattern, '$');
    if (mark == NULL) {
        return pattern;
    }
    const char *part = piece(author, scope, mark[1]);
    const char *rest = expand(author, scope, mark + 2);
    return TEXT(author, "%.*s%s%s", (int)(mark - pattern), pattern, part, rest);
}
