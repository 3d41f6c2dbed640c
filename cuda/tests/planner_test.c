/* Which plan a definition gets. The answers that plans give are the business of forms.txt, of the
 * random definitions and of the kernels' own checks. */
#include <string.h>

#include "cuda/plan/explain.h"
#include "specs/tests/expect.h"

/* The definition starts on line 13. */
static const char frame[] = "name: k\n"
                            "args:\n"
                            "  out: out int64[n]\n"
                            "  both: inout int64[n]\n"
                            "  x: in int64[n]\n"
                            "  y: in int64[2 * n]\n"
                            "  f: in float32[n]\n"
                            "  n: int64\n"
                            "given: |\n"
                            "  n = 0\n"
                            "  both, x, y, f = [0], [0], [0], draw_values(float32, 1)\n"
                            "definition: |\n";

typedef struct Example {
    const char *definition; /* lines end in `;` */
    const char *present;    /* in the plan */
    const char *absent;
} Example;

static const Example planned[] = {
    {"for i in range(n):; out[i] = x[i];", "store line 14 (map)", "waits"},
    {"for i in range(n):; for j in range(x[i]):;  out[distinct(y[i] + j)] = j;", "(expand)",
     "waits"},
    {"for i in range(n):; for j in range(3):;  out[3 * i + j] = j;", "(map)", "waits"},
    {"c = 0;for i in range(n):; for j in range(n):;  out[c] = j;  c += 1;", "(map)", "counter"},
    {"c = 0;for i in range(n):; c += x[i];out[0] = c;", "`c` over line 14 (reduce)", "scan"},
    {"c = 0;for i in range(n):; out[i] = c; c += x[i];", "store line 15 (in the same pass)",
     "waits"},
    {"for i in range(n):; c = 0; for j in range(x[i]):;  c += y[j]; out[i] = c;",
     "`c` over line 15 (per-list reduce)", "scan"},
    {"c = 0;for i in range(n):; for j in range(x[i]):;  out[c] = j;  c += 1;",
     "store line 16 (in the same pass)", "waits"},
    {"for i in range(n):; out[i] = both[x[i]]; both[x[i]] += 1;", "keyed counter `both`", "THREAD"},
    {"for i in range(n):; both[i] += 1;", "(map)", "keyed"},
    {"out[0] = int64(sum(f));", "ONE THREAD: floats", "SERIAL"},
    {"for i in range(n):; m = 0; for j in range(x[i]):;  m = max(m, y[j]); out[i] = m;",
     "`m` by `max` over line 15 (per-list reduce)", "SERIAL"},
    {"for i in range(n):; for j in range(x[i]):;  out[i] = j;", "the last value of `out`", "sort"},
    {"for i in range(n):; c = 1; for j in range(x[i]):;  c += c; out[i] = c;",
     "ONE THREAD PER LIST: `c`, set at line 16", "scan"},
    {"m = 0;for i in serial(range(n), 'a reason'):; m = m * 2 + x[i];out[0] = m;",
     "line 14: for i: SERIAL: a reason", "map"},
    {"if n < 0:; fail('no');", "check line 14 (on the host)", "waits"},
    {"for i in range(n):; v = both[i]; both[i] = 0; for j in range(v):;  out[distinct(y[i] + j)] = "
     "j;",
     "save what line 14 gives", "THREAD"},
    /* A sort feeds the stores in its own pass, unless they are not all that needs it. */
    {"for i in range(n):; s = sorted(y[:x[i]]); for j in range(len(s)):;  out[distinct(x[i] + j)] "
     "= s[j];",
     "store line 16 (in the same pass)", "iterations of line 14"},
    {"for i in range(n):; s = sorted(y[:x[i]]); for j in range(x[i]):;  out[distinct(x[i] + j)] = "
     "s[j];"
     " for j in range(y[i]):;  both[distinct(x[i] + j)] = s[j];",
     "(expand, per-list sort)", "long lists"},
    {"for i in range(n):; s = sorted(both[:x[i]]); for j in range(x[i]):;  out[distinct(x[i] + j)] "
     "= s[j];",
     "store line 16 (in the same pass)", "(expand, per-list sort)"},
    {"for i in range(n):; s = sorted(sum(y[:k]) for k in range(x[i])); for j in range(x[i]):;"
     "  out[distinct(x[i] + j)] = s[j];",
     "(expand, per-list sort)", "long lists"},
    {"for i in range(n):; s = sorted(y[:x[i]]); for j in range(2):;  out[2 * i + j] = s[j];",
     "(expand, per-list sort)", "long lists"},
    /* A bound is tested once, unless it loads or differs from element to element. */
    {"out[0] = max((v for v in x if v > n), default=0);", "its filter on the winner", "THREAD"},
    {"out[0] = max((k for k in range(n) if k > k % 3), default=0);", "`max`", "winner"},
    {"out[0] = max((v for v in x if v > y[0]), default=0);", "`max`", "winner"},
    {"out[0] = max((n for v in x if n > 0), default=0);", "`max`", "winner"},
    /* Checks share a pass only where declared lengths make the later one safe. */
    {"for i in range(n):; if x[i] < 0:;  fail('a'); if f[i] > 0:;  fail('b');",
     "check lines 15, 17", "first failure"},
    {"for i in range(n):; if x[i] < 0:;  fail('a'); if y[i] > 0:;  fail('b');",
     "check line 17, up to the first failure", "lines"},
    {"for i in range(n):; if x[i] < 0:;  fail('a'); if x[i + 1] > 0:;  fail('b');",
     "check line 17, up to the first failure", "lines"},
    {"c = 0;for i in range(n):; if x[i] < 0:;  fail('a'); c += x[i]; out[i] = c;",
     "`c` over line 14 (in the same pass)", "reduce"},
    {"c = 0;for i in range(n):; if x[i] < 0:;  fail('a'); c += y[x[i]]; out[i] = c;",
     "`c` over line 14 (scan)", "stops"},
};

static const Spec *spec_of(Workspace *workspace, const char *definition) {
    const char *text = frame;
    for (const char *line = definition; *line != '\0'; line = strchr(line, ';') + 1) {
        text = workspace_format(workspace, "%s  %.*s\n", text, (int)strcspn(line, ";"), line);
    }
    return spec_from_source(workspace, source_from_text(workspace, "k.yml", text, strlen(text)));
}

static void expect_example(const Example *example) {
    Workspace *workspace = workspace_new();
    const char *text = explain_spec(workspace, spec_of(workspace, example->definition));
    if (!EXPECT(strstr(text, example->present) != NULL && strstr(text, example->absent) == NULL)) {
        fprintf(stderr, "%s\n%s\n", example->definition, text);
    }
    workspace_free(workspace);
}

static void expect_selection(void) {
    Workspace *workspace = workspace_new();
    const char *all = "k\na:\nab:\n  ints\nc:\n  floats\n";
    const char *const symbols[] = {"a", "c"};
    EXPECT(strcmp(explain_only(workspace, all, symbols, 1), "k\na:\n  ints\n") == 0);
    EXPECT(strcmp(explain_only(workspace, all, symbols + 1, 1), "k\nc:\n  floats\n") == 0);
    EXPECT(strcmp(explain_only(workspace, "k\n  same\n", symbols, 1), "k\n  same\n") == 0);
    workspace_free(workspace);
}

static void expect_steps(void) {
    Workspace *workspace = workspace_new();
    const Spec *spec = spec_of(
        workspace, "c = 0;for i in range(n):; if x[i] < 0:;  fail('a', at=i); elif f[i] > 0.5:;  "
                   "out[c] = max(int8(x[i]), -n if i > 0 else 1);  c += 1;while serial(c > 0, "
                   "'why'):; c -= sum(x[:c]); if c == 3:;  break;out[0] = c;");
    const char *text = explain_steps(workspace, &spec->specializations.items[0]);
    const char *const lines[] = {"parallel rank.",
                                 "= from stage 3",
                                 "else\n",
                                 "if (f[i] > 0.5)",
                                 "out[c] = max(int8(x[i]), choose((i > 0), -(n), 1))",
                                 "while (c > 0)",
                                 "break",
                                 "    16  2               fail i"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        if (!EXPECT(strstr(text, lines[i]) != NULL)) {
            fprintf(stderr, "%s\n%s\n", lines[i], text);
        }
    }
    workspace_free(workspace);
}

static void expect_patience_to_end(void) {
    Workspace *workspace = workspace_new();
    const char *definition = "v = 0;";
    for (int i = 0; i < 60; i++) {
        definition = workspace_format(
            workspace, "%sfor i in range(n):; v = v * 3 + x[i]; out[x[i]] = v;", definition);
    }
    expect_example(&(Example){definition, "too many loops that need rewriting", ": parallel"});
    workspace_free(workspace);
}

int main(void) {
    expect_patience_to_end();
    expect_selection();
    expect_steps();
    for (size_t i = 0; i < sizeof planned / sizeof *planned; i++) {
        expect_example(&planned[i]);
    }

    return expect_summary();
}
