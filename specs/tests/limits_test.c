/* Each limit admits what is just inside it, and refuses what is far outside it quickly. */
#include <time.h>

#include "specs/tests/fixture.h"

static Workspace *workspace;

#define FORMAT(...) workspace_format(workspace, __VA_ARGS__)

/* `count` copies of `pattern`, with the copy's number for each `#` and the next one for `@`. */
static const char *repeated(const char *pattern, int count) {
    char *text = workspace_allocate(workspace, (size_t)count + 1, 8 * strlen(pattern));
    char *end = text;
    for (int i = 0; i < count; i++) {
        for (const char *at = pattern; *at != '\0'; at++) {
            end += *at == '#' || *at == '@' ? snprintf(end, 8, "%d", i + (*at == '@'))
                                            : snprintf(end, 2, "%c", *at);
        }
    }
    return text;
}

static const char *with_code(const char *key, const char *code) {
    return spec_text(workspace, key, code_entry(workspace, key, code));
}

static const char *with_arguments(int count) {
    return FORMAT("name: k\ngiven: pass\ndefinition: pass\nargs:\n%s",
                  repeated("  a#: out int8[1]\n", count));
}

static const char *with_types(int count) {
    return FORMAT(
        "name: k\nargs: {n: int8}\ngiven: n = 0\ndefinition: pass\nsymbol: k%s\ntypes:\n%s",
        repeated("{T#}", count < 12 ? count : 1), repeated("  T#: [bool, int8]\n", count));
}

static const char *with_loops(int depth) {
    const char *code = "";
    for (int i = 0; i < depth; i++) {
        code = FORMAT("%sfor i%d in range(n):\n%*s", code, i, i + 1, "");
    }
    return with_code("definition", FORMAT("%spass", code));
}

static const char *with_brackets(int depth) {
    return with_code("definition", FORMAT("a = %s1%s", repeated("(", depth), repeated(")", depth)));
}

static const char *with_functions(const char *pattern, int count) {
    const char *functions = FORMAT("%sdef g%d(a=0):\n return 1", repeated(pattern, count), count);
    return FORMAT("%s%s", with_code("definition", "a = g0()"),
                  code_entry(workspace, "functions", functions));
}

/* Generous, for a busy machine under the sanitizers: what this catches takes minutes. */
static void expect_quick_refusal(const char *text, const char *cause) {
    clock_t start = clock();
    expect_cause(workspace, text, cause);
    if (!EXPECT(clock() - start < 10 * CLOCKS_PER_SEC)) {
        fprintf(stderr, "slow to say: %s\n", cause);
    }
}

static void load_endless_file(Workspace *in, void *unused) {
    (void)unused;
    spec_load(in, "/dev/zero");
}

static void try_yaml_limits(void) {
    EXPECT(!workspace_try(workspace, load_endless_file, NULL));
    EXPECT(strstr(workspace_message(workspace), "larger than the limit of 1048576 bytes") != NULL);

    expect_cause(workspace, FORMAT("%s%s", repeated("[", 32), repeated("]", 32)),
                 "must be a mapping");
    expect_cause(workspace, FORMAT("%s%s", repeated("[", 33), repeated("]", 33)),
                 "limit of 32 levels");
    expect_quick_refusal(repeated("[", 1000000), "limit of 32 levels");
    expect_quick_refusal(repeated("- ", 500000), "limit of 32 levels");
    expect_quick_refusal(FORMAT("- &a0 [1]\n%s", repeated("- &a@ [*a#, *a#, *a#, *a#]\n", 40)),
                         "aliases expand past the limit");
    expect_quick_refusal(repeated("a#: 1\n", 90000), "at most 4096 keys");
    expect_quick_refusal(repeated("- &a# 1\n", 80000), "at most 4096 anchors");
}

static void try_spec_limits(void) {
    expect_good(workspace, with_arguments(32));
    expect_cause(workspace, with_arguments(33), "from 1 to 32 arguments");
    expect_good(workspace, with_types(10));
    expect_cause(workspace, with_types(11), "at most 1024 specializations");
    expect_quick_refusal(with_types(4000), "at most 1024 specializations");
}

static void try_code_limits(void) {
    expect_good(workspace, with_loops(8));
    expect_cause(workspace, with_loops(9), "loops nest past the limit of 8");
    expect_good(workspace, with_brackets(99));
    expect_cause(workspace, with_brackets(100), "limit of 100 levels");
    expect_quick_refusal(with_brackets(400000), "limit of 100 levels");
    static const char *const chains[] = {"-", "not ", "1 + ", "1 < ", "1 if n else ", "x["};
    for (size_t i = 0; i < sizeof chains / sizeof *chains; i++) {
        expect_quick_refusal(with_code("definition", FORMAT("a = %s1", repeated(chains[i], 50000))),
                             "limit of 100 levels");
    }
    expect_quick_refusal(with_code("definition", FORMAT("a = min(%s1)", repeated("n, ", 100000))),
                         "more than 1000 parts");
    expect_quick_refusal(with_code("definition", repeated("a# = 1\n", 50000)), "2000 variables");
    expect_quick_refusal(with_code("definition", repeated("a", 201)), "at most 200 characters");
    expect_quick_refusal(with_functions("def g#():\n return g@()\n", 1000), "at most 16 deep");
    expect_quick_refusal(with_functions("def g#():\n return 1\n", 20000), "at most 4096 functions");
}

/* A few lines that would take for ever to check if nothing counted the work. */
static void try_blow_ups(void) {
    const char *wide = FORMAT("if %s1 == 1: pass\n", repeated("n + ", 90));
    const char *many_types = FORMAT("symbol: k%s\ntypes:\n  T: [int8]\n%s", repeated("{T#}", 10),
                                    repeated("  T#: [bool, int8]\n", 10));
    expect_quick_refusal(
        spec_text(
            workspace, "types symbol definition",
            FORMAT("%s%s", many_types, code_entry(workspace, "definition", repeated(wide, 2000)))),
        "too large to check");
    expect_quick_refusal(FORMAT("name: k\ngiven: |\n%sdefinition: a = len(a0)\nargs:\n%s%s",
                                repeated("  a# = []\n", 31),
                                repeated("  a#: in int8[len(a@) + len(a@)]\n", 30),
                                "  a30: in int8[1]\n"),
                         "more than 1000 parts");
}

int main(void) {
    void (*const groups[])(void) = {try_yaml_limits, try_spec_limits, try_code_limits,
                                    try_blow_ups};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        workspace = workspace_new();
        groups[i]();
        workspace_free(workspace);
    }
    return expect_summary();
}
