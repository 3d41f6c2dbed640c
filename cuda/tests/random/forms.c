/* The forms, of which author.h explains the patterns. */
#include <string.h>

#include "cuda/tests/random/author.h"

static const char *any_pattern(Author *author, const Form *form) {
    int count = 0;
    while (form->patterns[count] != NULL) {
        count++;
    }
    return form->patterns[pick(author, count)];
}

static void plain(Author *author, Scope *scope, const Form *form) {
    say(author, scope, any_pattern(author, form));
}

/* Changes the innermost carry of this form, or the outermost. Mostly no carry decides by how much.
 */
static void carry(Author *author, Scope *scope, const Form *form) {
    Scope changing = *scope;
    changing.subject = NULL;
    for (int i = 0; i < scope->carry_count; i++) {
        if (scope->carries[i].form == form && (changing.subject == NULL || pick(author, 4) != 0)) {
            changing.subject = scope->carries[i].name;
        }
    }
    changing.carry_count = pick(author, 6) == 0 ? scope->carry_count : 0;
    say(author, &changing, any_pattern(author, form));
}

static void push(Author *author, Scope *scope, const Form *form) {
    scope->subject = ONE_OF(author, "0", "1");
    plain(author, scope, form);
}

static const TypedArray *take_array(Author *author, Scope *scope, int number) {
    scope->subject = author->arrays[number].name;
    scope->type = author->arrays[number].type;
    return &author->arrays[number];
}

/* `target = old OP $v`, in any spelling. As a rule an array keeps to its own operator. */
static const char *update(Author *author, const TypedArray *array, const char *target,
                          const char *old) {
    const char *op = pick(author, 10) == 0 ? ONE_OF(author, "min", "max") : array->op;
    bool is_call = strlen(op) > 1;
    if (!is_call &&
        ((array->type == LS_BOOL && strchr("+-*", *op) != NULL) || pick(author, 8) == 0)) {
        return TEXT(author, "%s = %s(%s %s $v)", target, type_facts(array->type)->name, old, op);
    }
    switch (pick(author, 5)) {
    case 0:
        return is_call ? TEXT(author, "%s = %s($v, %s)", target, op, old)
                       : TEXT(author, "%s = $v %s %s", target, op, old);
    case 1:
    case 2:
        if (target == old) {
            return is_call ? TEXT(author, "$1 = $v\nif $1 %s%s %s:\n    %s = $1",
                                  strcmp(op, "max") == 0 ? ">" : "<", ONE_OF(author, "", "", "="),
                                  old, target)
                           : TEXT(author, "%s %s= $v", target, op);
        }
        /* fallthrough */
    default:
        return is_call ? TEXT(author, "%s = %s(%s, $v)", target, op, old)
                       : TEXT(author, "%s = %s %s $v", target, old, op);
    }
}

/* The pattern is the element to update, where $0 is a key. */
static void keyed_fold(Author *author, Scope *scope, const Form *form) {
    const TypedArray *array = take_array(author, scope, pick(author, 2));
    const char *element = any_pattern(author, form);
    const char *read = pick(author, 10) == 0 ? TEXT(author, "\n= int64(%s)", element) : "";
    say(author, scope,
        TEXT(author, "$0 = $k\n%s%s", update(author, array, element, element), read));
}

static void typed_store(Author *author, Scope *scope, const Form *form) {
    take_array(author, scope, pick(author, 8) == 0 ? 0 : 1);
    plain(author, scope, form);
}

static void recurrence(Author *author, Scope *scope, const Form *form) {
    const TypedArray *array = take_array(author, scope, 2);
    const char *at = scope->element != NULL ? "$j" : "$l";
    const char *next = TEXT(author, "$a[%s + 1]", at), *old = TEXT(author, "$a[%s]", at);
    const char *first = update(author, array, next, old),
               *second = update(author, array, next, old);
    (void)form;
    say(author, scope,
        ONE_OF(author, first, first, TEXT(author, "if $c:\n    %s", first),
               TEXT(author, "if $c:\n    %s\nelse:\n    %s", first, second),
               TEXT(author, "if $c:\n    %s\nelse:\n    %s = %s", first, next, old)));
}

#define LENGTH "offsets[$l + 1] - offsets[$l]"

/* Loops whose subscripts are plainly distinct, or only just not. */
static void windows(Author *author, Scope *scope, const Form *form) {
    bool is_ragged = pick(author, 2) == 0;
    const char *start =
        is_ragged ? ONE_OF(author, "offsets[$l]", "offsets[$l]", "offsets[$l]", "offsets[$l] + $l",
                           "2 * offsets[$l]", "offsets[$l + 1]", "offsets[n] - offsets[$l + 1]",
                           "offsets[$l] - offsets[0]", "offsets[$l] - $l", "offsets[$l // 2]",
                           "int8(offsets[$l]) % size")
                  : ONE_OF(author, "$l * width", "$l * width", "$l * (width + 1)",
                           "$l * (width - 1)", "$l * 2", "$l * 3", "(n - 1 - $l) * width",
                           "2 * $l * width // 2", "uint8($l) * width");
    for (int left = 1 + pick(author, 3) / 2; left > 0; left--) {
        const char *range =
            is_ragged
                ? ONE_OF(author, LENGTH, LENGTH, LENGTH, LENGTH " + 1", "1, " LENGTH " + 1",
                         "-1, " LENGTH, "0, " LENGTH ", 2", LENGTH ", 0, -1", "min(" LENGTH ", 2)",
                         "max(" LENGTH ", 1)")
                : ONE_OF(author, "width", "width", "width", "width + 1", "2", "3", "1, width + 1",
                         "width, 3", "width, 0, -1", "0, width, width - 1", "max(width, 1)");
        const char *step = ONE_OF(author, "+ $0", "+ $0", "+ $0", "+ $0", "+ $0 + 1", "- $0",
                                  "+ 2 * $0", "+ $0 // 2");
        const char *element = TEXT(author, "windows[n + size + 5 + %s %s]", start, step);
        say(author, scope,
            TEXT(author, "for $0 in range(%s):\n    %s %s", range, element,
                 any_pattern(author, form)));
    }
}

/* Rows that update an element for each column, or very nearly. The pattern follows the element. */
static void columns(Author *author, Scope *scope, const Form *form) {
    const char *width = ONE_OF(author, "width", "3", "1, width", "min(content[$0] % 5, 3)",
                               "min($0 % 4, width)", "min($2, 3)", "$0 % 2, 3");
    const char *at = ONE_OF(author, "3 * $l + $1", "3 * $l + $1", "3 * $l + $1", "3 * $l + 2 - $1",
                            "$1 * n + $l", "2 * $l + $1", "3 * $l + ($1 + $0) % 3", "3 * $l");
    const char *pile = TEXT(author, "piles[%s]", at);
    const char *body = ONE_OF(
        author, TEXT(author, "%s %s", pile, any_pattern(author, form)),
        TEXT(author, "heaps[%s] += $f", at), TEXT(author, "if $c:\n            %s = $e", pile),
        TEXT(author, "heaps[%s] *= $f\n        %s ^= $e", at, pile),
        TEXT(author, "windows[3 * $0 + $1] = %s\n        %s += $e", pile, pile));
    const char *before =
        ONE_OF(author, "", "", "for $1 in range(3):\n    piles[3 * $l + $1] = $e\n");
    const char *after = ONE_OF(author, "", "", "\npiles[3 * $l + 1] //= 3", "\n= piles[3 * $l]");
    say(author, scope,
        TEXT(author,
             "%sfor $0 in range(offsets[$l], offsets[$l + 1]):\n    $2 = text[$0] %% 4\n"
             "    for $1 in range(%s):\n        %s%s",
             before, width, body, after));
}

static void sort(Author *author, Scope *scope, const Form *form) {
    const char *sorted = fold(author, *scope, any_pattern(author, form));
    say(author, scope,
        TEXT(author, "$0 = %s\n= sum($0[r] * (r + 1) for r in range(len($0)))", sorted));
}

#define FAIL "    fail(\"site $2\", at=$e, attempt=$e)"
#define STORE_SORTED(count)                                                                        \
    "\nfor $1 in range(" count "):\n    ranked[offsets[$l] + $1] = $0[len($0) - 1 - $1] + $1 * $l"
#define OF_LIST " for k in range(offsets[$l], offsets[$l + 1])), "
#define ARGMAX(test)                                                                               \
    "$0, $1 = $f, $e % 2 - 1\nfor $2 in $r:\n    if " test                                         \
    ":\n        $0 = reals[$2 % size]\n        $1 = $2"
#define SHOW_BEST "\n= $1 * 3 + int64($0)"

/* The first is every definition's first statement. */
const Form forms[] = {
    {"outer loop",
     OUTSIDE_LOOPS | COMMON,
     plain,
     {"for $0 in range(n):\n    $B", "for $0 in range(n):\n    $B", "for $0 in range(n):\n    $B",
      "for $0 in range(n):\n    for $1 in $r:\n        $B",
      "for $0 in range(n - 1, -1, -1):\n    $B", "for $0 in $r:\n    $B",
      "for $0, $1 in enumerate(index):\n    $B"},
     NULL},
    {"inner loop", IN_LOOP | NESTS | COMMON, plain, {"for $0 in $r:\n    $B"}, NULL},
    {"branch", NESTS | COMMON, plain, {"if $c:\n    $B", "if $c:\n    $B\nelse:\n    $B"}, NULL},
    {"value", COMMON, plain, {"= $e"}, NULL},
    {"counter", COMMON, carry, {"$a += $e", "$a -= $e", "$a += 1", "$a = $a + width"}, "$e"},
    {"push", IN_LOOP | PUSHES, push, {"queue$a[pushed$a] = $e\npushed$a += 1"}, NULL},
    {"scan and expand",
     ONCE_A_LIST | PUSHES,
     push,
     {"for $0 in range($e % 4):\n    queue$a[pushed$a] = $e\n    pushed$a += 1",
      "for $0 in range(offsets[$l], offsets[$l + 1]):\n    queue$a[pushed$a] = $e\n    pushed$a += "
      "1"},
     NULL},
    {"count within lists",
     ONCE_A_LIST | PUSHES,
     push,
     {"for $0 in range(offsets[$l], offsets[$l + 1]):\n    if $c:\n        queue$a[pushed$a] = "
      "$e\n        pushed$a += 1",
      "$1 = $l\nfor $0 in range(offsets[$l], offsets[$l + 1]):\n    $1 += content[$0]\n    "
      "ranked[$0] = $1 + $e",
      "$1 = 0\nfor $0 in range(offsets[$l], offsets[$l + 1]):\n    ranked[$0] = $1\n    if $c:\n   "
      "     continue\n    $1 += content[$0] > 0\n= $1"},
     NULL},
    {"filter of a list",
     ONCE_A_LIST | PUSHES,
     push,
     {"for $0 in range(offsets[$l], offsets[$l + 1]):\n    if content[$0] > width:\n"
      "        queue$a[pushed$a] = $e\n        pushed$a += 1"},
     NULL},
    {"folds of one list",
     ONCE_A_LIST,
     plain,
     {"$0 = max((content[k]" OF_LIST "default=0)\n"
      "= sum(content[k] ^ $0 for k in range(offsets[$l], offsets[$l + 1]))"},
     NULL},
    {"checked push",
     ONCE_A_LIST | PUSHES,
     push,
     {"if index[$l] >= size:\n    fail(\"site $2\", at=$l)\nif content[index[$l]] > 0:\n    "
      "queue$a[pushed$a] = $l\n    pushed$a += 1",
      "if index[$l] >= size:\n    fail(\"site $2\", at=$l)\nfor $0 in range(content[index[$l]] % "
      "4):\n    queue$a[pushed$a] = $e\n    pushed$a += 1"},
     NULL},
    {"store by list",
     WITH_LIST,
     plain,
     {"by_list[$l] = $e", "by_list[$l] += $e", "= by_list[$l]", "by_list[$l] = by_list[$l] ^ $e"},
     NULL},
    {"store by element",
     WITH_ELEMENT,
     plain,
     {"by_element[$j] = $e", "by_element[$j] = by_element[$j] ^ $e"},
     NULL},
    {"aliased input", WITH_ELEMENT, plain, {"by_element[$j] = source[size - 1 - $j] + $e"}, NULL},
    {"keyed sum", IN_LOOP, plain, {"tally[$k] += $e", "tally[$k] -= $e"}, NULL},
    {"keyed counter",
     IN_LOOP,
     plain,
     {"$0 = $k\n$1 = tally[$0]\ntally[$0] += $e\n= $1",
      "$0 = $k\ntally[$0] = tally[$0] + 1\n= tally[$0]"},
     NULL},
    {"failure", ANYWHERE, plain, {"if strict and $e % 11 == 10 and $c:\n" FAIL}, NULL},
    {"checked subscript",
     WITH_LIST,
     plain,
     {"if index[$l] >= size:\n" FAIL "\n= content[index[$l]]"},
     NULL},
    {"continue", IN_LOOP, plain, {"if $c:\n    continue"}, NULL},
    {"sorted",
     NESTS,
     sort,
     {"sorted($e@)", "sorted(($e@), reverse=width > 1)",
      "sorted((#@), key=lambda #: $f, reverse=width == 2)", "sorted((#@), key=lambda #: int8($e))",
      "sorted((#@), key=lambda #: text[# % size:min(# % size + 2, size)], reverse=width == 1)"},
     NULL},
    {"sort and expand",
     ONCE_A_LIST,
     plain,
     {"$0 = sorted((k" OF_LIST "key=lambda k: reals[k % size])" STORE_SORTED(LENGTH),
      "$0 = sorted((content[k]" OF_LIST "reverse=$l % 2 == 0)" STORE_SORTED(LENGTH)},
     NULL},
    {"stores of a sorted list",
     ONCE_A_LIST,
     plain,
     {"$0 = sorted((k + $e" OF_LIST "key=lambda k: int8(k * 37))" STORE_SORTED("len($0) - $e % 2"),
      "$0 = sorted((content[k]" OF_LIST "reverse=strict)" STORE_SORTED("len($0)")},
     NULL},

    /* Stores that may collide. */
    {"keyed fold", IN_LOOP, keyed_fold, {"$a[$0]"}, NULL},
    {"fold into one element", IN_LOOP, keyed_fold, {"$a[0]", "$a[slots - 1]"}, NULL},
    {"fold into a list's element", WITH_LIST, keyed_fold, {"$a[$l]", "$a[$l // 2]"}, NULL},
    {"last store wins",
     IN_LOOP,
     typed_store,
     {"$a[$k] = $v", "$a[$k] = $v", "$a[0] = $v", "by_element[$e % size] = $e"},
     NULL},
    {"store to a table", IN_LOOP, plain, {"rows[$e % 3][$k] = $e", "rows[1][$k] = $e"}, NULL},
    {"push that may stand still",
     IN_LOOP | PUSHES,
     push,
     {"queue$a[pushed$a] = $e\npushed$a += $e % 2",
      "queue$a[pushed$a] = $e\nif $c:\n    pushed$a += 1", "queue$a[pushed$a] = $e",
      "queue$a[pushed$a + 1] = $e\npushed$a += 1",
      "pushed$a += 2\nqueue$a[pushed$a] = $e\npushed$a -= 1"},
     NULL},
    {"distinct", ONCE_A_LIST, plain, {"scattered[distinct(shuffle[$l])] = $e"}, NULL},
    {"grid",
     WITH_LIST | NESTS,
     plain,
     {"for $0 in range(width):\n    grid[$l * width + $0] = $e",
      "for $0 in range(width):\n    grid[$l * 2 + $0] = $e",
      "for $0 in range(width):\n    grid[$0 * n + $l] = $e",
      "for $0 in range(width + 1):\n    grid[$l * width + $0] = $e",
      "grid[$l * 3] = $e\ngrid[$l * 3 + 2] = $e", "grid[$l * 3] = $e\ngrid[$l * 3 + 3] = $e",
      "for $0 in range(min($e % 4, width)):\n    grid[$l * width + $0] = $e"},
     NULL},
    {"windows", ONCE_A_LIST, windows, {"= $l * 5 + $0", "= $e", "+= $e", "^= $e", "//= 2"}, NULL},
    {"columns", ONCE_A_LIST, columns, {"+= $e", "*= $e | 1", "= $e", "//= $e | 1"}, NULL},
    {"element that may not exist",
     WITH_LIST,
     plain,
     {"scant[0] += $e", "scant[n - 1] ^= $e", "if width < n:\n    scant[width] += $e",
      "if $c:\n    scant[0] = $e", "scant[0] += index[0]\n= scant[0]", "scant[$l] += scant[0]",
      "if $l > 0:\n    scant[$l] = scant[$l - 1] + $e",
      "if $l + 1 < n:\n    scant[$l] = scant[$l + 1] + $e",
      "scant[$l] = (scant[$l - 1] if $l > 0 else 0) + $e"},
     NULL},
    {"load of a stored array",
     IN_LOOP,
     plain,
     {"= by_list[$e % (n + 1)]", "= old(by_element)[$e % size]", "= by_element[$e % size]",
      "= tally[$k]", "= cells[1]"},
     NULL},
    {"cell",
     ANYWHERE,
     plain,
     {"cells[0] = $e", "cells[1] += $e", "cells[2] = cells[1] + $e",
      "cells[1] = cells[1] + $e - $e"},
     NULL},

    /* Carries. */
    {"running extreme",
     ANYWHERE,
     carry,
     {"$a = max($a, $e)", "$a = max($e, $a)", "$0 = $e\nif $0 > $a:\n    $a = $0",
      "$0 = $e\n$a = $a if $a > $0 else $0"},
     "$e"},
    {"running float extreme",
     ANYWHERE,
     carry,
     {"$a = min($a, $f)", "$a = min($a, $f)", "$a = min($f, $a)",
      "$0 = $f\nif $0 < $a:\n    $a = $0", "$0 = $f\nif $0 <= $a:\n    $a = $0",
      "$0 = $f\n$a = $a if $a < $0 else $0", "if $c:\n    $a = $f\nelse:\n    $a = min($a, $f)"},
     "$f"},
    {"selection",
     ANYWHERE,
     carry,
     {"$0 = $e\nif $0 $o $a:\n    $a = $0", "$0 = $e\n$a = $0 if $a $o $0 else $a",
      "$0 = $e\nif $0 $o $a:\n    $a = $0 + 1", "$0 = $e\nif $c and $0 $o $a:\n    $a = $0",
      "$0 = $e\nif $c or $0 $o $a:\n    $a = $0",
      "$0 = $e\nif uint64($0) $o uint64($a):\n    $a = $0"},
     "$e"},
    {"float selection",
     ANYWHERE,
     carry,
     {"$0 = $f\nif $0 $o $a:\n    $a = $0", "$0 = $f\n$a = $a if $0 $o $a else $0",
      "$0 = $f\nif not $0 $o $a:\n    $a = $0",
      "$0 = $f\nif $0 $o $a:\n    pass\nelse:\n    $a = $0"},
     "$f"},
    {"running xor", ANYWHERE, carry, {"$a ^= $e", "$a = $e ^ $a"}, "$e"},
    {"running and, or", ANYWHERE, carry, {"$a |= 1 << $e % 64", "$a &= ~(1 << $e % 64)"}, "$e"},
    {"running product", ANYWHERE, carry, {"$a *= $e | 1", "$a = int16($a * ($e | 1))"}, "$e"},
    {"counter with resets",
     ANYWHERE,
     carry,
     {"$a = 0 if $c else $a + 1", "if $c:\n    $a = $e\n$a += $e", "$a = int8($a + $e)"},
     "$e"},
    {"forward fill",
     ANYWHERE,
     carry,
     {"if $c:\n    $a = $e", "$a = $e if $c else $a", "$a = $e"},
     "$e"},
    {"float fill", ANYWHERE, carry, {"$0 = $f\nif $0 == $0:\n    $a = $0", "$a = $f"}, "$f"},
    {"float prefix sum",
     ANYWHERE,
     carry,
     {"$a += $f", "$a = $f + $a", "$a -= $f", "$a *= $f"},
     "$f"},
    {"carry that is no scan",
     ANYWHERE,
     carry,
     {"$a = $a * 3 + $e", "$a = max($a + $e, 0)", "$a = $e - $a", "$a = int8(max($a, $e))",
      "if $a < $e:\n    $a += 1"},
     "$e"},
    {"recurrence", WITH_LIST, recurrence, {NULL}, NULL},
    {"argmax loop",
     NESTS,
     plain,
     {"$0, $1 = $f, -1\nfor $2 in $r:\n    if reals[$2 % size] > $0:\n        $0 = reals[$2 % "
      "size]\n        $1 = $2" SHOW_BEST,
      "$0, $1 = $f, -1\nfor $2 in $r:\n    if reals[$2 % size] <= $0:\n        $1, $0 = $2, "
      "reals[$2 % size]" SHOW_BEST,
      "$0, $1 = $e, -1\nfor $2 in $r:\n    if $c and content[$2 % size] >= $0:\n        $0, $1 = "
      "content[$2 % size], $2" SHOW_BEST,
      "$0, $1 = $f, -1\nfor $2 in $r:\n    if $1 < 0 or reals[$2 % size] < $0:\n        $0, $1 = "
      "reals[$2 % size], $2" SHOW_BEST,
      "$1 = -1\nfor $2 in $r:\n    if $1 == -1 or reals[$2 % size] > reals[$1 % size]:\n        $1 "
      "= $2\n= $1",
      "$1 = $e % size\nfor $2 in range(min(width, size)):\n    if content[$2] >= content[$1]:\n    "
      "    $1 = $2\n= $1"},
     NULL},
    {"argmax loop with more in it",
     NESTS,
     plain,
     {ARGMAX("reals[$2 % size] $o $0") SHOW_BEST, ARGMAX("$0 $o reals[$2 % size] and $c") SHOW_BEST,
      ARGMAX("not reals[$2 % size] $o $0") SHOW_BEST,
      ARGMAX("$1 < 0 or $0 $o reals[$2 % size] and $c") SHOW_BEST,
      ARGMAX("$c and ($1 == -1 or reals[$2 % size] $o $0)") SHOW_BEST,
      ARGMAX("reals[$2 % size] $o $0") "\n    $B" SHOW_BEST,
      ARGMAX("reals[$2 % size] $o $0") "\n        $B" SHOW_BEST,
      ARGMAX("reals[$2 % size] $o $0") "\n    elif $c:\n        $1 = 7" SHOW_BEST,
      "$0, $1 = $e, 0\nfor $2 in range(-2, width):\n    if $1 < 0 or content[$2 % size] $o $0:\n"
      "        $0, $1 = content[$2 % size], $2" SHOW_BEST},
     NULL},
    {"fold as a loop",
     NESTS,
     plain,
     {"$0 = 0\nfor $1 in $r:\n    $0 += $f\n= int64($0)",
      "$0 = $f\nfor $1 in $r:\n    $0 *= $f\n= int64($0)",
      "$0 = False\nfor $1 in $r:\n    $0 = $0 or $c\n= int64($0)",
      "$0 = True\nfor $1 in $r:\n    if $c:\n        $0 = False\n= int64($0)",
      "$0 = False\nfor $1 in $r:\n    if $c:\n        $0 = True\n        break\n= int64($0)",
      "$0 = -1\nfor $1 in $r:\n    if $c:\n        $0 = $1\n        break\n= $0"},
     NULL},

    /* Loads that are safe only in the iterations that C reaches. */
    {"record walk",
     IN_LOOP,
     carry,
     {"$0 = jumps[$e % size]\nif $0 < 0 or $0 >= size - $a or content[$a] == 77:\n" FAIL
      "\n$a += $0\n= content[$a]",
      "$0 = jumps[$e % size]\nif $0 < 0 or $0 >= size - $a:\n" FAIL
      "\n$a += $0\nif content[$a] == 77:\n" FAIL,
      "if sum(content[$a:$a + 1]) == 77:\n" FAIL
      "\n$a += jumps[$e % size]\nif $a < 0 or $a >= size:\n" FAIL},
     "0"},
    {"failure at the end of an array",
     NESTS,
     plain,
     {"for $0 in range(max(size - 2, 0), size + ($e % 3 if strict else 0)):\n    if content[$0] == "
      "77 or strict and $0 == size - 1:\n    " FAIL},
     NULL},
    {"any and all that stop early",
     NESTS,
     plain,
     {"= int64(any(content[k] < $e or k == size - 1 for k in range(max(size - 3, 0), size + 4)))",
      "= int64(all(content[k] != 77 and k > 0 for k in range(min($e % 4, size - 1), -5, -1)))",
      "$0 = 0\nfor $1 in range(max(size - 3, 0), size + 4):\n    if content[$1] < $e or $1 == size "
      "- 1:\n        $0 = $1\n        break\n= $0"},
     NULL},

    /* Loops that are hard to run in parallel. */
    {"serial", NESTS, plain, {"for $0 in serial($r, \"a test\"):\n    $B"}, NULL},
    {"while", NESTS, plain, {"$0 = $e % 4\nwhile $0 > 0:\n    $0 -= 1\n    $B"}, NULL},
    {"break", IN_LOOP, plain, {"if $e % 7 == 5:\n    break"}, NULL},
    {"return", ANYWHERE, plain, {"if strict and $e % 7 == 5:\n    return"}, NULL},
    {"arrays in one thread",
     IN_LOOP | NESTS,
     plain,
     {"$1 = 0\nwhile $1 % 4 != 3:\n    $0 = temp(int8, $1 % 4 + $e % 40 + 1)\n    $0[0] += 1\n"
      "    $2 = sorted((content[k % size] + $0[k] for k in range(len($0))), reverse=strict)\n"
      "    $1 += 1 + 4 * ($2[0] - $2[len($2) // 2])\n= $1"},
     NULL},
    {"temp in a loop",
     IN_LOOP | NESTS,
     plain,
     {"$0 = temp(int16, $e % 5 + 1)\nfor $1 in $r:\n    $0[$e % len($0)] += $e\n= $0[$e % len($0)]",
      "$0 = temp(int64, $e % 5)\nfor $1 in range(len($0)):\n    $0[$1] = $e\n= sum($0)",
      "$0 = temp(int32, 4)\nfor $1 in range(width):\n    $0[$1 + 1] = $0[$1] * 3 + $e\n= "
      "$0[width]"},
     NULL},
};

const int form_count = sizeof forms / sizeof *forms;
_Static_assert(sizeof forms / sizeof *forms <= MOST_FORMS, "raise MOST_FORMS");
