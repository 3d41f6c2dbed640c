/* Every way in which a block of code can be wrong: what is said, and where the caret stands. */
#include "specs/tests/fixture.h"

typedef struct BadSpec {
    const char *code;
    const char *cause;
    const char *functions;
} BadSpec;

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static const BadSpec in_definition[] = {
    /* Tokens */
    {"a = 1 $@ 2", "unexpected `@`"},
    {"a = 1; $; b = 2", "expected a value"},
    {"$\"\"\"open", "this string does not end"},
    {"a = 1 $− 2", "not ASCII"},
    {"fail($“no”)", "not ASCII"},
    {"fail(\"é€\", at=$z)", "unknown name `z`"},
    {"fail($\"no)", "does not end on its line"},
    {"fail(\"a$\\q\")", "unknown escape"},
    {"if n:\n    a = 1\n  $b = 2", "matches no enclosing block"},
    {"if n:\n$\ta = 1", "a tab is used as indentation"},
    {"a = $12ab", "`12ab` is not a number"},
    {"a = $18446744073709551616", "does not fit in 64 bits"},
    {"a = -$9223372036854775809", "does not fit in 64 bits"},
    {"a = $1e999", "too large for float64"},
    {"a = f[0] + $1e39", "too large for float32"},
    /* Grammar */
    {"a = np$.sum(x)", "no modules, methods or attributes"},
    {"raise ValueError($f\"at {n}\")", "a message is plain text"},
    {"for i, v in $x:\n    pass", "runs over `enumerate(...)`"},
    {"for i in $enumerate(x):\n    pass", "with two variables"},
    {"$for n, v in enumerate(x):\n    pass", "`n` is already in use"},
    {"def k(y, $xs):\n    pass", "not among the kernel's `args`; did you mean `x`?"},
    {"a = (1 + 2$", "expected `,` or `)`"},
    {"a = 1 +$", "expected a value, but found the end of the line"},
    {"if n$\n    pass", "expected `:`"},
    {"if n:\n$pass", "expected an indented block"},
    {"a = 1\n    $b = 2", "found an indented line"},
    {"n + 1$", "expected `=`"},
    {"a = b $= 1", "expected the end of the line"},
    {"a = 1 if n$", "expected `else`"},
    {"for $1 in range(n):\n    pass", "expected a variable"},
    {"\n\n# a comment\na = (1 +\n     $z)", "unknown name `z`"},
    {"a = 1 + \\\n  $z", "unknown name `z`"},
    /* Names */
    {"count = 0\ny[0] = $cuont", "unknown name `cuont`; did you mean `count`?"},
    {"a = $true", "did you mean `True`?"},
    {"a = $summ(x)", "unknown function `summ`; did you mean `sum`?"},
    {"a = $T", "`T` is a type, not a value"},
    {"if n:\n    a = 1\ny[0] = $a", "not assigned on every path"},
    {"for i in range(n):\n    a = 1\ny[0] = $a", "not assigned on every path"},
    {"for i in range(n):\n    pass\ny[0] = $i", "no value outside its loop"},
    {"for i in range(n):\n    $i = 0", "is a loop variable"},
    {"for i in range(n):\n    $for i in range(n):\n        pass", "already in use"},
    {"$n = 0", "`n` is an argument"},
    {"$y = x", "store to its elements"},
    {"$T = 0", "is a type, so it cannot be assigned"},
    {"$1 = 0", "only a variable or an element"},
    {"$a, b = 1, 2, 3", "cannot assign 3 values to 2"},
    /* Types */
    {"a = float($\"1\")", "`float` takes a number"},
    {"a = $cbrt(f[0])", "only some of C's maths"},
    {"a = $atan2(f[0])", "needs `x`"},
    {"a = exp($f)", "expected a single value"},
    {"a = temp($int, 1)", "`int32` for C's"},
    {"a = -1\nb = a $+ u[0]", "cannot mix int64 and uint64"},
    {"a = 0\nb = x[$a]\na += f[0]", "expected an int64, but this is float32"},
    {"a = f[0]\n$a = float64(n)", "float32 from its first assignment"},
    {"a = x[0] $< u[0]", "cannot mix int64 and uint64"},
    {"a = u[0] $+ -1", "cannot mix uint64 and int64"},
    {"a = n $/ 2", "`/` is for floats"},
    {"a = f[0] $// 2", "`//` is for integers"},
    {"a = f[0] $<< 2", "`<<` is for integers"},
    {"a = $~f[0]", "`~` is for integers"},
    {"a = $n and n", "take bools"},
    {"a = n\n$a = f[0]", "int64 from its first assignment"},
    {"y[0] = $f[0]", "cannot store float32 as int64"},
    {"y[0] = $x", "cannot store an array of int32"},
    {"a = x $+ 1", "takes single values"},
    {"a = x[$f[0]]", "expected an int64, but this is float32"},
    {"a = $n[0]", "expected an array"},
    {"a = $\"text\"", "a string can only be"},
    {"a = lowest($3)", "expected a type"},
    /* Arrays */
    {"a = x[$-1]", "never negative"},
    {"$x[0] = 1", "`x` is only read"},
    {"$rows[0] = loose", "a row cannot be replaced"},
    {"$y[1:][0] = 1", "not to a slice"},
    {"a = $rows[0:1]", "a table cannot be sliced"},
    {"a = $y", "cannot give it a second name"},
    {"a = len($loose)", "no argument gives the length of `loose`"},
    {"a = old($rows)", "`old` of a table"},
    {"a = old($y[1:])", "takes the name of an argument"},
    /* What a GPU cannot do */
    {"a = $[1, 2]", "makes a list"},
    {"$assert n > 0", "holds an `assert`"},
    {"a = x $== x", "compares whole arrays"},
    {"a = temp(T, 1)\n$a = temp(T, 2)", "a second time"},
    {"a = $bits(f[0])", "takes `bits`"},
    {"a = max($x)", "no `default=`"},
    {"a = sum(1 for i in x $for j in x)", "has one `for`"},
    {"a = $draw_bool()", "belongs in `given`"},
    {"a = $g()", "`g` draws", "def g():\n    return draw_bool()"},
    {"a = $g()", "calls `g`, which makes an array", "def g():\n    return len(temp(int8, 1))"},
    /* Statements, folds and calls */
    {"$break", "belongs in a loop"},
    {"return $1", "a definition returns nothing"},
    {"$def g():\n    return 1\na = 1", "belongs at the top of `functions`"},
    {"$abs(n)", "is not used"},
    {"fail($n)", "a string in quotes"},
    {"a = $fail(\"no\")", "a statement of its own"},
    {"y[1 + $distinct(n)] = 0", "around the whole subscript"},
    {"a = $range(n)", "after the `in` of a loop"},
    {"for i in $range():\n    pass", "one, two or three values"},
    {"for i in serial(range(n), $\"\"):\n    pass", "why this loop is serial"},
    {"a = ($i for i in x)", "belongs inside a fold"},
    {"a = max(x, key=$n, default=0)", "a key is written"},
    {"a = max(x, default=$f[0])", "the default is float32"},
    {"a = sorted(x, key=$lambda j: x)", "a slice of uint8"},
    {"a = sum($x[i:] for i in range(n))", "cannot take an array of int32"},
    {"fail(\"no\", $atempt=1)", "did you mean `attempt`?"},
    {"fail(\"no\", at=1, $2)", "needs a name"},
    {"fail(\"no\", 1, at=$2)", "`at` is given twice"},
    {"a = abs(1, $2)", "too many arguments"},
    {"a = $same(1)", "`same` needs `b`"},
    {"a = 1 + $g()", "gives 2 values", "def g():\n    return 1, 2"},
    /* Faults of the functions that it calls */
    {"a = g()", "do not recurse", "def g():\n    return h()\ndef h():\n    return $g()"},
    {"a = g(1)", "on every path", "$def g(a):\n    if a:\n        return 1"},
    {"a = g(1, 2)", "two parameters", "def g(a, $a):\n    return a"},
    {"a = g()", "unknown name `n`", "def g():\n    return $n"},
    {"a = g()", "unknown name `n`", "def g(a=$n):\n    return a"},
    {"a = g(y)", "cannot be changed", "def g(a):\n    $a[0] = 1\n    return 1"},
    {"a = g(f[0])", "an earlier `return` gave int64",
     "def g(a):\n    if a:\n        return 1\n    return $a"},
    {"a = g(n)", "the same number of values",
     "def g(a):\n    if a:\n        return 1\n    $return 1, 2"},
    {"a = g()", "a default is a constant", "def g(a=$g()):\n    return 1"},
    {"pass", "only `def`s", "$a = 1"},
    {"pass", "`sum` is built in", "$def sum(a):\n    return a"},
    {"pass", "already defined, at a.yml:", "def g():\n    return 1\n$def g():\n    return 2"},
    {0}};

static const BadSpec in_given[] = {{"$n = 0", "`given` must set `rows`"},
                                   {"$y = [1]", "`y` is an output"},
                                   {"$x = 1", "`x` is an array of int32, but this value is int64"},
                                   {"x = $[1.5]", "expected an array of int32"},
                                   {"a = $n", "not assigned on every path"},
                                   {"n = draw_int(0, $1.5)", "expected an integer"},
                                   {"n = draw_length($mots=1)", "did you mean `most`?"},
                                   {"a = $[[[1]]]", "at most two deep"},
                                   {"$fail(\"no\")", "`fail` belongs in `definition`"},
                                   {0}};

static const BadSpec in_requires[] = {{"assert $y[0]", "`y` is an output"},
                                      {"assert old($x)[0]", "`old` belongs in"},
                                      {"$x[0] = 1", "cannot be changed"},
                                      {"$return", "belongs in a function"},
                                      {0}};

static const BadSpec in_ensures[] = {{"$y[0] = 1", "cannot be changed"},
                                     {"a = y[1:]\n$a[0] = 1", "cannot be changed"},
                                     {"assert n, $n", "expected a message"},
                                     {0}};

static void try_faults(const char *key, const BadSpec *faults) {
    for (const BadSpec *fault = faults; fault->code != NULL; fault++) {
        Workspace *workspace = workspace_new();
        const char *text = spec_text(workspace, key, code_entry(workspace, key, fault->code));
        if (fault->functions != NULL) {
            text = workspace_format(workspace, "%s%s", text,
                                    code_entry(workspace, "functions", fault->functions));
        }
        expect_marked(workspace, text, fault->cause);
        workspace_free(workspace);
    }
}

int main(void) {
    try_faults("definition", in_definition);
    try_faults("given", in_given);
    try_faults("requires", in_requires);
    try_faults("ensures", in_ensures);
    return expect_summary();
}
