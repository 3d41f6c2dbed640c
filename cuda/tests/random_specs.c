/* Writes specs whose definitions mix and nest the planner's forms at random.
 *
 * Usage: random_specs FOLDER FIRST_SEED COUNT
 *
 * Every definition stays inside its arrays, and its iterations store to different elements wherever
 * the planner has to take that on trust. Some cannot run in parallel, on purpose. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "specs/lang/c_text.h"

enum {
    MOST_NAMES = 64,
    DEEPEST_LOOP = 3,
    QUEUES = 2
};

/* What the code at some point may name. It is passed by value, so a block forgets what it adds. */
typedef struct Scope {
    const char *values[MOST_NAMES];
    int value_count;
    const char *counters[MOST_NAMES];
    int counter_count;
    const char *list;    /* a variable that takes each list's number once, or NULL */
    const char *element; /* one that takes each position of that list once, or NULL */
    bool is_private;     /* no other iteration of any loop around has the same `list` */
    int loops;
    int indent;
    int fuel; /* how much deeper an expression may go */
    bool has_temp;
} Scope;

typedef struct Author {
    Workspace *workspace;
    FILE *out;
    unsigned short state[3];
    int names;
    int pushes;
} Author;

static int pick(Author *author, int below) {
    return (int)((nrand48(author->state) >> 8) % below);
}

#define ONE_OF(author, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[pick(                                                          \
        (author), (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)))]

static const char *fresh(Author *author, const char *stem) {
    return TEXT(author, "%s%d", stem, author->names++);
}

static void add_value(Scope *scope, const char *name) {
    if (scope->value_count < MOST_NAMES) {
        scope->values[scope->value_count++] = name;
    }
}

static const char *expand(Author *author, Scope scope, const char *pattern);

static const char *any_range(Author *author, Scope scope) {
    if (scope.list != NULL && scope.element == NULL && pick(author, 2) == 0) {
        return expand(author, scope,
                      ONE_OF(author, "range(offsets[$l], offsets[$l + 1])",
                             "range(offsets[$l + 1] - 1, offsets[$l] - 1, -1)",
                             "range(offsets[$l], offsets[$l + 1], width)"));
    }
    if (scope.loops == 0) {
        return ONE_OF(author, "range(n)", "range(size)", "range(offsets[0], offsets[n])");
    }
    return expand(
        author, scope,
        ONE_OF(author, "range(width)", "range($e % 4)", "range(3, $e % 4, -2)", "range(2)"));
}

/* In `pattern`, @ stands for the `for` and the filter of a generator, and # for its variable. */
static const char *fold(Author *author, Scope scope, const char *pattern) {
    const char *range = any_range(author, scope);
    const char *variable = fresh(author, "k");
    scope.loops++;
    scope.element = variable;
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

static const char *integer(Author *author, Scope scope) {
    if (scope.fuel-- <= 0 || pick(author, 4) == 0) {
        int choice = pick(author, 8);
        if (choice == 0 && scope.counter_count > 0) {
            return scope.counters[pick(author, scope.counter_count)];
        }
        int recent = scope.value_count < 4 ? scope.value_count : 4;
        return choice < 6 ? scope.values[scope.value_count - 1 - pick(author, recent)]
                          : ONE_OF(author, "1", "2", "3", "width", "n");
    }
    if (scope.loops < DEEPEST_LOOP && pick(author, 5) == 0) {
        return fold(author, scope,
                    ONE_OF(author, "sum($e@)", "prod($e@)", "max(($e@), default=7)",
                           "min(($e@), default=width)", "int64(any($c@))", "int64(all($c@))",
                           "max((#@), key=lambda #: reals[$e % size], default=-1)",
                           "min((# * 3@), key=lambda #: $e, default=-1)",
                           "int64(sum(reals[$e % size]@))",
                           "int64(min((reals[$e % size]@), default=nan))"));
    }
    if (scope.loops < DEEPEST_LOOP && pick(author, 30) == 0) {
        const char *bound = integer(author, scope);
        return TEXT(author, "max((x for x in index[:%s] if x > %s), default=-3)",
                    expand(author, scope, "min($e % 9, n)"), bound);
    }
    if (scope.has_temp && pick(author, 4) == 0) {
        return expand(author, scope, "filled[$e % (n + 1)]");
    }
    return expand(author, scope,
                  ONE_OF(author, "content[$e % size]", "content[$e % size]", "($e + $e)",
                         "($e - $e)", "($e * 3)", "($e // 2)", "min($e, $e)", "($e if $c else $e)",
                         "int8($e)", "halve($e)"));
}

/* $e is an integer, $c a condition, $l the list and $j the element. */
static const char *expand(Author *author, Scope scope, const char *pattern) {
    const char *mark = strchr(pattern, '$');
    if (mark == NULL) {
        return pattern;
    }
    const char *part = mark[1] == 'l' ? scope.list : scope.element;
    if (mark[1] == 'e') {
        part = integer(author, scope);
    } else if (mark[1] == 'c') {
        part = expand(author, scope, ONE_OF(author, "$e % 3 != 1", "$e < $e", "$e % 2 == 0"));
    }
    const char *rest = expand(author, scope, mark + 2);
    return TEXT(author, "%.*s%s%s", (int)(mark - pattern), pattern, part, rest);
}

static void say(Author *author, const Scope *scope, const char *pattern) {
    fprintf(author->out, "%*s%s\n", 2 + 4 * scope->indent, "", expand(author, *scope, pattern));
}

static void block(Author *author, Scope scope, int length);

static void define(Author *author, Scope *scope, const char *pattern) {
    const char *name = fresh(author, "v");
    say(author, scope, TEXT(author, "%s = %s", name, pattern));
    add_value(scope, name);
}

static void branch(Author *author, Scope *scope) {
    say(author, scope, "if $c:");
    block(author, *scope, 1 + pick(author, 2));
    if (pick(author, 3) == 0) {
        say(author, scope, "else:");
        block(author, *scope, 1 + pick(author, 2));
    }
}

static void loop(Author *author, Scope *scope) {
    Scope inside = *scope;
    const char *variable = fresh(author, "i");
    const char *range = any_range(author, *scope);
    inside.is_private = scope->loops == 0 && pick(author, 4) != 0;
    if (inside.is_private) {
        range = ONE_OF(author, "range(n)", "range(n)", "range(n - 1, -1, -1)");
        inside.list = variable;
    } else if (strncmp(range, "range(offsets[i", strlen("range(offsets[i")) == 0) {
        inside.element = variable;
        inside.is_private = scope->is_private;
    }
    bool is_serial = pick(author, 12) == 0;
    say(author, scope,
        TEXT(author, is_serial ? "for %s in serial(%s, \"a test\"):" : "for %s in %s:", variable,
             range));
    inside.loops++;
    add_value(&inside, variable);
    block(author, inside, 2 + pick(author, 3));
}

static void sort(Author *author, Scope *scope) {
    const char *name = fresh(author, "order");
    const char *sorted =
        fold(author, *scope,
             ONE_OF(author, "sorted($e@)", "sorted(($e@), reverse=width > 1)",
                    "sorted((#@), key=lambda #: reals[$e % size], reverse=width == 2)",
                    "sorted((#@), key=lambda #: int8($e))"));
    say(author, scope, TEXT(author, "%s = %s", name, sorted));
    define(author, scope, TEXT(author, "sum(%s[r] * (r + 1) for r in range(len(%s)))", name, name));
}

/* As a rule these stores run in the pass of the sort. */
static void sort_list(Author *author, Scope *scope) {
    const char *name = fresh(author, "order");
    Scope inside = *scope;
    inside.loops++;
    add_value(&inside, "k");
    say(author, scope,
        TEXT(author, "%s = sorted((%s for k in range(offsets[$l], offsets[$l + 1])), %s)", name,
             expand(author, inside, ONE_OF(author, "k", "$e")),
             ONE_OF(author, "reverse=$l % 2 == 0", "key=lambda k: reals[k % size]",
                    "key=lambda k: int8(k * 37)")));
    inside = *scope;
    inside.indent++;
    inside.loops++;
    say(author, scope, TEXT(author, "for r in range(len(%s) - $e %% 2):", name));
    say(author, &inside,
        TEXT(author, "ranked[offsets[$l] + r] = %s[len(%s) - 1 - r] + $e", name, name));
}

/* An iteration may fail before an unsafe load, which later iterations must then not reach. */
static void check(Author *author, Scope *scope) {
    Scope inside = *scope;
    inside.indent++;
    bool guards = scope->list != NULL && pick(author, 2) == 0;
    say(author, scope, guards ? "if index[$l] >= size:" : "if $e % 11 == 10 and $c:");
    say(author, &inside, TEXT(author, "fail(\"%s\", at=$e, attempt=$e)", fresh(author, "site ")));
    if (guards) {
        define(author, scope, "content[index[$l]]");
    }
}

static void store(Author *author, Scope *scope) {
    int choice = pick(author, 6);
    if (scope->loops == 0) {
        say(author, scope,
            ONE_OF(author, "cells[0] = $e", "cells[1] += $e", "cells[2] = cells[1] + $e"));
    } else if (choice < 2 && author->pushes++ < 6) {
        int queue = pick(author, QUEUES);
        say(author, scope, TEXT(author, "queue%d[pushed%d] = $e", queue, queue));
        say(author, scope, TEXT(author, "pushed%d += 1", queue));
    } else if (choice == 2) {
        define(author, scope, "$e % 5");
        const char *key = scope->values[scope->value_count - 1];
        if (pick(author, 2) == 0) {
            define(author, scope, TEXT(author, "tally[%s]", key));
        }
        say(author, scope, TEXT(author, "tally[%s] %s= $e", key, ONE_OF(author, "+", "-")));
    } else if (scope->is_private && scope->element != NULL && choice < 5) {
        say(author, scope,
            ONE_OF(author, "by_element[$j] = $e", "by_element[$j] = by_element[$j] ^ $e"));
    } else if (scope->list != NULL) {
        if (pick(author, 3) == 0) {
            define(author, scope, "by_list[$l]");
        }
        say(author, scope,
            ONE_OF(author, "by_list[$l] = $e", "by_list[$l] += $e", "ends[$l] = $e"));
    } else {
        define(author, scope, "$e");
    }
}

static void count(Author *author, Scope *scope) {
    if (scope->counter_count < MOST_NAMES && (scope->counter_count == 0 || pick(author, 4) == 0)) {
        const char *name = fresh(author, "c");
        say(author, scope, TEXT(author, "%s = $e", name));
        scope->counters[scope->counter_count++] = name;
        return;
    }
    /* Mostly by amounts that no counter decides. */
    Scope plain = *scope;
    plain.counter_count = pick(author, 6) == 0 ? scope->counter_count : 0;
    const char *counter = scope->counters[pick(author, scope->counter_count)];
    const char *change =
        pick(author, 20) == 0 ? "^= $e" : ONE_OF(author, "+= $e", "-= $e", "+= 1", "+= width");
    say(author, &plain, TEXT(author, "%s %s", counter, change));
}

static void jump(Author *author, Scope *scope) {
    Scope inside = *scope;
    inside.indent++;
    say(author, scope, "if $c:");
    say(author, &inside, scope->loops > 1 && pick(author, 3) == 0 ? "break" : "continue");
}

static void statement(Author *author, Scope *scope) {
    int choice = pick(author, 20);
    bool can_nest = scope->loops < DEEPEST_LOOP && scope->indent < 5;
    if (can_nest && choice < (scope->loops == 0 ? 9 : 4)) {
        loop(author, scope);
    } else if (choice < 10) {
        store(author, scope);
    } else if (choice < 13) {
        count(author, scope);
    } else if (choice < 15 && scope->indent < 5) {
        branch(author, scope);
    } else if (choice < 17) {
        check(author, scope);
    } else if (choice == 17 && scope->loops > 0) {
        jump(author, scope);
    } else if (choice == 19 && scope->loops == 1 && scope->is_private) {
        sort_list(author, scope);
    } else if (choice == 18 && can_nest && pick(author, 2) == 0) {
        sort(author, scope);
    } else {
        define(author, scope, "$e");
    }
}

static void block(Author *author, Scope scope, int length) {
    scope.indent++;
    for (int i = 0; i < length; i++) {
        statement(author, &scope);
    }
}

static const char arguments[] = "args:\n"
                                "  queue0: out int64[60 * (n + size)]\n"
                                "  queue1: out int32[60 * (n + size)]\n"
                                "  ends: out int64[n]\n"
                                "  ranked: out int64[size]\n"
                                "  by_list: inout int64[n]\n"
                                "  by_element: inout int16[size]\n"
                                "  tally: inout int32[5]\n"
                                "  cells: inout int64[8]\n"
                                "  offsets: in int64[n + 1]\n"
                                "  index: in int64[n]\n"
                                "  content: in int32[size]\n"
                                "  reals: in float32[size]\n"
                                "  n: int64\n"
                                "  size: int64\n"
                                "  width: int64\n"
                                "functions: |\n"
                                "  def halve(x):\n"
                                "      return x // 2 + sum(k for k in range(x % 3))\n"
                                "given: |\n"
                                "  offsets = draw_offsets(int64)\n"
                                "  n = len(offsets) - 1\n"
                                "  size = offsets[n] + 1\n"
                                "  width = draw_int(0, 3)\n"
                                "  index = [x if x >= 0 else 0 for x in\n"
                                "           draw_index(int64, n, below=size, faulty=True)]\n"
                                "  content = draw_values(int32, size)\n"
                                "  reals = draw_values(float32, size)\n"
                                "  by_list = draw_values(int64, n)\n"
                                "  by_element = draw_values(int16, size)\n"
                                "  tally = draw_values(int32, 5)\n"
                                "  cells = draw_values(int64, 8)\n";

static void write_spec(Author *author, uint64_t seed) {
    Scope scope = {.values = {"width"}, .value_count = 1, .fuel = 2};
    fprintf(author->out, "name: random_%" PRIu64 "\n%sdefinition: |\n", seed, arguments);
    say(author, &scope, "pushed0, pushed1, total = 0, 0, 0");
    scope.counters[scope.counter_count++] = "total";
    if (pick(author, 4) == 0) {
        say(author, &scope, "filled = temp(int32, n + 1)");
        say(author, &scope, "for at in range(n):");
        say(author, &scope, "    filled[at + 1] = offsets[at + 1] - offsets[at]");
        scope.has_temp = true;
    }
    loop(author, &scope);
    for (int left = pick(author, 3); left > 0; left--) {
        statement(author, &scope);
    }
    for (int i = 0; i < scope.counter_count && i < 3; i++) {
        say(author, &scope, TEXT(author, "cells[%d] = %s", 5 + i, scope.counters[i]));
    }
    say(author, &scope, "cells[4] = pushed0 - pushed1");
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("Usage: random_specs FOLDER FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    uint64_t first = strtoull(argv[2], NULL, 10);
    for (uint64_t seed = first; seed < first + strtoull(argv[3], NULL, 10); seed++) {
        Author author = {.workspace = workspace_new(),
                         .state = {1, (unsigned short)seed, (unsigned short)(seed >> 16)}};
        const char *path = TEXT(&author, "%s/random_%" PRIu64 ".yml", argv[1], seed);
        author.out = fopen(path, "w");
        if (author.out != NULL) {
            write_spec(&author, seed);
        }
        if (author.out == NULL || fclose(author.out) != 0) {
            perror(path);
            return 1;
        }
        workspace_free(author.workspace);
    }
    return 0;
}
