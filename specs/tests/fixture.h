/* A small good spec whose entries a test replaces, and checks on what loading it says.
 *
 * In a test's text, `$` marks where the diagnostic must point. It is taken out before loading. */
#ifndef LOCKSTEP_TESTS_FIXTURE_H
#define LOCKSTEP_TESTS_FIXTURE_H

#include <string.h>

#include "specs/lang/spec.h"
#include "specs/tests/expect.h"

static const char *const good_entries[] = {
    "name: sample\n",
    "types: {T: [int32]}\n",
    "symbol: sample_{T}\n",
    ("args: {y: 'out int64[n]', x: 'in T[n]', f: 'in float32[n]', u: 'in uint64[n]',\n"
     "       loose: 'in int64[]', rows: 'inout int64[n][n]', n: int64}\n"),
    "given: |\n  n, x, f, u, loose, rows = 0, [], temp(float32, 0), [], [], [[]]\n",
    "definition: pass\n"};

/* `text`, after every good entry whose key is not among the words of `left_out`. */
static inline const char *spec_text(Workspace *workspace, const char *left_out, const char *text) {
    const char *kept = "";
    for (size_t i = 0; i < sizeof good_entries / sizeof *good_entries; i++) {
        const char *entry = good_entries[i];
        if (strstr(left_out, workspace_copy(workspace, entry, strcspn(entry, ":"))) == NULL) {
            kept = workspace_format(workspace, "%s%s", kept, entry);
        }
    }
    return workspace_format(workspace, "%s%s", kept, text);
}

/* `key: |`, and `code` indented below it. */
static inline const char *code_entry(Workspace *workspace, const char *key, const char *code) {
    char *entry = workspace_allocate(workspace, strlen(key) + 3 * strlen(code) + 10, 1);
    char *end = stpcpy(stpcpy(entry, key), ": |\n  ");
    for (; *code != '\0'; code++) {
        *end++ = *code;
        end = stpcpy(end, *code == '\n' ? "  " : "");
    }
    *end = '\n';
    return entry;
}

static inline void load_text(Workspace *workspace, void *text) {
    spec_from_source(workspace, source_from_text(workspace, "a.yml", text, strlen(text)));
}

/* The diagnostic, or "" if the spec is good. */
static inline const char *diagnose(Workspace *workspace, const char *text) {
    return workspace_try(workspace, load_text, (void *)text) ? "" : workspace_message(workspace);
}

static inline void expect_good(Workspace *workspace, const char *text) {
    const char *message = diagnose(workspace, text);
    if (!EXPECT(message[0] == '\0')) {
        fputs(message, stderr);
    }
}

/* For a text with no mark. */
static inline void expect_cause(Workspace *workspace, const char *text, const char *cause) {
    const char *message = diagnose(workspace, text);
    if (!EXPECT(strstr(message, cause) != NULL)) {
        fprintf(stderr, "wanted: %s\ngot: %.400s\n", cause, message);
    }
}

/* The position, the cause, the source line and the caret. */
static inline void expect_marked(Workspace *workspace, const char *marked, const char *cause) {
    const char *mark = strchr(marked, '$');
    const char *line_start = marked;
    int line = 1;
    int column = 1;
    for (const char *at = marked; at < mark; at++) {
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
        line_start = *at == '\n' ? at + 1 : line_start;
        line += *at == '\n';
    }
    const char *message = diagnose(
        workspace, workspace_format(workspace, "%.*s%s", (int)(mark - marked), marked, mark + 1));
    const char *heading = workspace_format(workspace, "a.yml:%d:%d: error: ", line, column);
    char *quoted =
        workspace_format(workspace, "\n%.*s%.*s\n%*s\n", (int)(mark - line_start), line_start,
                         (int)strcspn(mark + 1, "\r\n"), mark + 1, column, "^");
    for (char *tab = quoted; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = ' ';
    }
    const char *said = strstr(message, cause);
    const char *shown = strstr(message, quoted);
    if (!EXPECT(strstr(message, heading) == message && said != NULL && shown != NULL &&
                said < shown)) {
        fprintf(stderr, "wanted: %s%s%sgot: %s\n", heading, cause, quoted, message);
    }
}

#endif
