/* Every way in which a spec's YAML, keys, names, arguments and tests can be wrong. */
#include "specs/tests/fixture.h"

typedef struct BadSpec {
    const char *left_out; /* keys of the good spec */
    const char *text;
    const char *cause;
} BadSpec;

#define ALL "name types symbol args given definition"
#define SMALL                                                                                      \
    "name: k\nargs: {y: 'out int8[1]', n: int8}\ngiven: n = 0\ndefinition: y[0] = n\ntests:\n"

static const BadSpec faults[] = {
    /* YAML */
    {ALL, "$", "this file is empty"},
    {ALL, "$- name\n", "must be a mapping"},
    {"", "$name: again\n", "duplicate key `name`"},
    {"", "freedom: {nan_bits: true, $nan_bits: false}\n", "duplicate key `nan_bits`"},
    {"", "$---\nname: second\n", "a second YAML document"},
    {"", "summary: a$: b\n", "mapping values are not allowed"},
    {"", "freedom:\n$\tnan_bits: true\n", "a tab is used as indentation"},
    {"", "ensures: |\n$\tassert n\n", "a tab is used as indentation"},
    {ALL, "name:$\u00a0k\nsummary: a\n", "this is a no-break space"},
    {"", "summary: $*nowhere\n", "no anchor `&nowhere`"},
    {"", "uses: &self [$*self]\n", "no anchor `&self` is complete"},
    {"", "summary: $\"a\\0b\"\n", "a zero character"},
    {"", "freedom: {<<: $1}\n", "what `<<` merges"},
    {"", "$[a]: b\n", "a key must be a single value"},
    /* Keys */
    {"definition", "$defintion: pass\n", "unknown key `defintion`; did you mean `definition`?"},
    {"", "$zzz: 1\n", "the keys here are `format`, `name`"},
    {ALL, "$name: k\n", "the key `args` is missing"},
    {"", "format: $2\nnovelty: 1\n", "reads format 1, not `2`"},
    {"", "summary: $[a]\n", "`summary` must be a single value"},
    {"", "uses: $a.yml\n", "`uses` must be a list"},
    {"", "uses: [$absent.yml]\n", "there is no file `absent.yml`"},
    {"", "uses: [$/dev/zero]\n", "there is no file"},
    {"args", "args: {n: $int}\n", "`int`; write `int32` for C's, or `int64` for NumPy's"},
    {"args", "args: {n: $float}\n", "`float`; write `float32` for C's, or `float64` for Python's"},
    {"args", "args: {n: $float128}\n", "`float128`; the types are bool, int8"},
    {"args", "args: {n: $long long}\n", "; write `int64`"},
    {"args", "args:\n  x: $input int8[1]\n", "; write `in`"},
    {"", "aliases: [$y, x]\n", "a list of pairs"},
    {"", "aliases: [[y, $xs]]\n", "there is no argument `xs`; did you mean `x`?"},
    {"", "aliases: [[y, $n]]\n", "`n` is a scalar"},
    {"", "aliases: [$[x, f]]\n", "one `out` or `inout` array and one `in` array"},
    {"", "aliases: [$[y, y]]\n", "one `out` or `inout` array and one `in` array"},
    {"", "aliases: [$[rows, x]]\n", "a table cannot be aliased"},
    {"", "aliases: [$[y, loose]]\n", "its declaration needs a length"},
    {"", "alignment: {x: $24}\n", "a power of two"},
    {"", "alignment: {x: $8192}\n", "up to 4096"},
    {"", "alignment: $16\n", "`alignment` must be a mapping"},
    {"", "freedom: {nan_bits: $maybe}\n", "expected `true` or `false`"},
    {"", "freedom: {ties: $true}\n", "`ties` needs an `ensures`"},
    {"", "freedom: {rounding: $1e-6}\n", "expected `true` or `false`"},
    {"", "freedom: {tolerance: $1e-6}\n", "an expression for each output"},
    {"", "freedom: {tolerance: {$x: 1}}\n", "`x` is not an `out` or `inout` argument"},
    {"", "freedom: {tolerance: {y: $x}}\n", "single"},
    {"", "freedom: {unspecified: {y: $row > 0}}\n", "unknown name `row`"},
    {ALL,
     "name: k\nargs: {y: 'out int8[1]', i: int8}\ngiven: i = 0\ndefinition: y[0] = i\n"
     "freedom: {unspecified: {y: $i}}\n",
     "so rename the other `i`"},
    {"given", "given: x = draw_floats($int8, 1, 0, 1)\n", "is for floats, not int8"},
    {"given", "given: x = draw_bitmap($float32, 1)\n", "are integers, not float32"},
    /* Code in each style of scalar */
    {"", "ensures: $>\n  assert n\n  assert n\n", "a folded block"},
    {"", "ensures:\n  $assert n\n  assert n\n", "YAML joins these lines"},
    {"", "ensures: $[a]\n", "code must be a single value"},
    {"", "ensures: assert $z\n", "unknown name `z`"},
    {"", "ensures: 'assert $z'\n", "unknown name `z`"},
    {"", "ensures: $\"assert n\\nassert z\"\n", "unknown name `z`"},
    {"", "ensures: |-  # why\n\n      assert n\n      assert $z\n", "unknown name `z`"},
    {"", "ensures: &shared |\n  assert $z\n", "unknown name `z`"},
    {"", "ensures:\n  |\n  assert n\n  assert $z\n", "unknown name `z`"},
    {"", "ensures: |\r\n  assert n\r\n\r\n  assert $z\r\n", "unknown name `z`"},
    {"definition", "definition: pass\nfreedom: {ties: $z}\nensures: assert n\n", "unknown name"},
    {ALL,
     "{summary: éééééééééééé z, requires: $z(), name: k, args: {n: int8}, given: n = 0,\n"
     " definition: pass}\n",
     "unknown function `z`"},
    /* Names never become C, a shell word or a path */
    {"name", "name: $../../escape\n", "cannot be the name of a kernel"},
    {"name", "name: $a(){}int b\n", "cannot be the name of a kernel"},
    {"name", "name: $größe\n", "cannot be the name of a kernel"},
    {"name", "name: $''\n", "cannot be the name of a kernel"},
    {"symbol", "symbol: $a;`b`_{T}\n", "cannot be a symbol"},
    {"symbol", "symbol: $int\n", "is taken by"},
    {"symbol", "symbol: $ls_add_int64\n", "is taken by"},
    {"symbol", "symbol: $round\n", "is taken by"},
    {"symbol", "symbol: $expf\n", "is taken by"},
    {"symbol", "symbol: $index\n", "is taken by"},
    {"args", "args: {$a b: int64}\n", "cannot be the name of an argument"},
    {"args", "args: {$for: int64}\n", "cannot be the name of an argument"},
    /* Specializations */
    {"symbol", "symbol: $k_{U}\n", "unknown type `U`"},
    {"types", "types: {T: [$in32]}\n", "did you mean `int32`?"},
    {"types", "types: {T: $int32}\n", "expected a list of types"},
    {"types", "types: {$sum: [int32]}\n", "`sum` is built in"},
    {"types symbol", "types: {T: [int8, int16]}\nsymbol: $k\n", "two specializations are called"},
    {"", "specializations: ${k: {T: int8}}\n", "but not both"},
    {"types symbol", "specializations: ${}\n", "is empty"},
    /* Arguments */
    {"args", "args: ${}\n", "from 1 to 32 arguments"},
    {"args", "args:\n  a: $ouy int64[1]\n", "did you mean `out`?"},
    {"args", "args:\n  a: $int64[1]\n", "an array needs `in`"},
    {"args", "args:\n  a: $out int64\n", "write `out int64[1]`"},
    {"args", "args:\n  a: out int64[$]\n", "the output's length"},
    {"args", "args:\n  a: in $float[1]\n", "unknown type `float`"},
    {"args", "args:\n  a: in int64[1][1]$[1]\n", "the end of the declaration"},
    {"args", "args:\n  a: $in int64[][1]\n", "needs one itself"},
    {"args", "args:\n  a: in int64[$1.5]\n", "a length is an integer"},
    {"args", "args:\n  a: in int64[$b[0]]\n  b: in int64[a[0]]\n", "depends on itself"},
    {"args", "args:\n  a: in int64[$b[0]]\n  b: out int64[1]\n", "`b` is an output"},
    {"args", "args:\n  $T: int64\n", "`T` is already the name of a type"},
    {"args", "args: {a: in int64$[1]}\n", "put it in quotes"},
    /* Tests */
    {ALL, SMALL "- {inputs: {n: $128}, outputs: {y: [1]}}\n",
     "128 does not fit `n`, which is int8"},
    {ALL, SMALL "- {inputs: {n: $1.5}, outputs: {y: [1]}}\n", "1.5 does not fit"},
    {ALL, SMALL "- {inputs: {n: $one}, outputs: {y: [1]}}\n", "needs a number here"},
    {ALL, SMALL "- {inputs: ${}, outputs: {y: [1]}}\n", "`inputs` lacks `n`"},
    {ALL, SMALL "- {inputs: {n: 1}, $output: {y: [1]}}\n", "did you mean `outputs`?"},
    {ALL, SMALL "- ${inputs: {n: 1}}\n", "needs `outputs` or an `error`"},
    {ALL, SMALL "- {inputs: {n: 1}, outputs: {y: ${file: a}}}\n", "cannot read a file"},
};

static void load_absent(Workspace *workspace, void *path) {
    spec_load(workspace, path);
}

static void try_other_messages(Workspace *workspace) {
    /* A fault that only some types have names the specialization. */
    expect_cause(workspace,
                 spec_text(workspace, "types definition",
                           "types: {T: [int8, uint64]}\ndefinition: a = x[0] + n\n"),
                 "^\nin the specialization sample_uint64\n");
    expect_cause(workspace, spec_text(workspace, "", "summary: caf\xe9\n"),
                 "save this file as UTF-8");

    /* Neither a file's text nor its name can drive the terminal. */
    expect_cause(workspace, "\"\\e[2J\\u009b2J\": 1\n", "unknown key `?[2J?2J`");
    EXPECT(!workspace_try(workspace, load_absent, "\033]0;a\n.yml"));
    EXPECT(strstr(workspace_message(workspace), "?]0;a?.yml: error: cannot read") != NULL);
    EXPECT(!workspace_try(workspace, load_absent, "."));
    EXPECT(strstr(workspace_message(workspace), "Is a directory") != NULL);
}

int main(void) {
    Workspace *workspace = workspace_new();
    expect_good(workspace, spec_text(workspace, "", ""));
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        expect_marked(workspace, spec_text(workspace, faults[i].left_out, faults[i].text),
                      faults[i].cause);
    }
    try_other_messages(workspace);
    workspace_free(workspace);
    return expect_summary();
}
