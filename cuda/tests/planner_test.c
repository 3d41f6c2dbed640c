/* Which plan a definition gets, and what a user is told when it gets none. The answers that plans
 * give are the business of random_specs.c and of the kernels' own checks. */
#include <string.h>

#include "cuda/plan/explain.h"
#include "specs/tests/expect.h"

/* The definition starts on line 13. */
static const char frame[] = "name: k\n"
                            "args:\n"
                            "  out: out int64[n]\n"
                            "  both: inout int64[n]\n"
                            "  x: in int64[n]\n"
                            "  y: in int64[]\n"
                            "  f: in float32[n]\n"
                            "  n: int64\n"
                            "given: |\n"
                            "  n = 0\n"
                            "  both, x, y, f = [0], [0], [0], draw_values(float32, 1)\n"
                            "definition: |\n";

typedef struct Example {
    const char *definition; /* lines end in `;` */
    const char *present;    /* in the plan or the error */
    const char *absent;
} Example;

static const Example planned[] = {
    {"for i in range(n):; out[i] = x[i];", "store line 14 (map)", "waits"},
    {"for i in range(n):; for j in range(x[i]):;  out[y[i] + j] = j;", "(expand)", "waits"},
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
     "line 15: for j: ONE THREAD PER LIST: `m`, set at line 16", "SERIAL"},
    {"for i in range(n):; for j in range(x[i]):;  out[i] = j;",
     "ONE THREAD PER LIST: its iterations store to the same element of `out`", "expand"},
    {"for i in range(n):; c = 1; for j in range(x[i]):;  c += c; out[i] = c;",
     "ONE THREAD PER LIST: how much `c` changes", "scan"},
    {"m = 0;for i in serial(range(n), 'a reason'):; m = m * 2 + x[i];out[0] = m;",
     "line 14: for i: SERIAL: a reason", "map"},
    {"if n < 0:; fail('no');", "check line 14 (on the host)", "waits"},
    {"for i in range(n):; v = both[i]; both[i] = 0; for j in range(v):;  out[y[i] + j] = j;",
     "save what line 14 gives", "THREAD"},
    /* A sort feeds the stores in its own pass, unless they are not all that needs it. */
    {"for i in range(n):; s = sorted(y[:x[i]]); for j in range(len(s)):;  out[x[i] + j] = s[j];",
     "store line 16 (in the same pass)", "iterations of line 14"},
    {"for i in range(n):; s = sorted(y[:x[i]]); for j in range(x[i]):;  out[x[i] + j] = s[j];"
     " for j in range(y[i]):;  both[x[i] + j] = s[j];",
     "(expand, per-list sort)", "long lists"},
    {"for i in range(n):; s = sorted(both[:x[i]]); for j in range(x[i]):;  out[x[i] + j] = s[j];",
     "(expand, per-list sort)", "long lists"},
    {"for i in range(n):; s = sorted(sum(y[:k]) for k in range(x[i])); for j in range(x[i]):;"
     "  out[x[i] + j] = s[j];",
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

static const Example refused[] = {
    {"m = 0;for i in range(n):; m = max(m, x[i]);out[0] = m;",
     "k.yml:15:4: error: the loop at line 14 cannot run in parallel: `m`, set at line 15", "float"},
    {"s = 0.0;for i in range(n):; s += float64(f[i]);out[0] = int64(s);", "is a float",
     "not a counter"},
    {"for i in range(n):; if x[i] < 0:;  break; out[i] = 1;", "a `break` at line 15", "while"},
    {"c = n;while c > 0:; c -= 1;", "while serial(test", "range"},
    {"c = 0;for i in range(n):; if x[c] > 0:;  c += 1;out[0] = c;", "how much `c` changes",
     "while"},
    {"for i in range(1, n):; out[i] = out[i - 1] + x[i];", "`old` gives", "counter at"},
    {"for i in range(n):; out[0] = x[i];", "the same element of `out` at line 14", "`old`"},
    {"for i in range(n):; both[x[i]] += 1; both[i] = 0;", "is also stored to", "`old`"},
    {"for i in range(n):; t = temp(int64, 2); out[i] = t[0];", "`temp` cannot stand", "parallel"},
    {"for i in serial(range(n), 'why'):; out[i] = sorted(x)[0];", "`sorted` cannot stand", "temp"},
};

typedef struct Attempt {
    const char *definition;
    const char *plan;
} Attempt;

static void attempt_plan(Workspace *workspace, void *data) {
    Attempt *attempt = data;
    const char *text = frame;
    for (const char *line = attempt->definition; *line != '\0'; line = strchr(line, ';') + 1) {
        text = workspace_format(workspace, "%s  %.*s\n", text, (int)strcspn(line, ";"), line);
    }
    const Source *source = source_from_text(workspace, "k.yml", text, strlen(text));
    attempt->plan = explain_spec(workspace, spec_from_source(workspace, source));
}

static void expect_example(const Example *example, bool is_planned) {
    Workspace *workspace = workspace_new();
    Attempt attempt = {.definition = example->definition};
    bool succeeded = workspace_try(workspace, attempt_plan, &attempt);
    const char *text = succeeded ? attempt.plan : workspace_message(workspace);
    /* An error goes on to quote the source line. */
    text = succeeded ? text : workspace_copy(workspace, text, strcspn(text, "\n"));
    if (!EXPECT(succeeded == is_planned && strstr(text, example->present) != NULL &&
                strstr(text, example->absent) == NULL)) {
        fprintf(stderr, "%s\n%s\n", example->definition, text);
    }
    workspace_free(workspace);
}

int main(void) {
    for (size_t i = 0; i < sizeof planned / sizeof *planned; i++) {
        expect_example(&planned[i], true);
    }
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        expect_example(&refused[i], false);
    }
    return expect_summary();
}
