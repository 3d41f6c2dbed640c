/* Names come from git with zero bytes between them, and each file has a diff of its own, so no name
 * is ever unquoted. */
#include "reports/coverage/changes.h"

#include <fnmatch.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "reports/coverage/program.h"

/* What a file holds if it holds code; a header may only declare, and YAML be no spec. A macro or a
 * comment defines no function. */
static const struct {
    const char *names;
    const char *pattern;
} code_files[] = {
    {"*.@(c|cc|cpp|cxx|cu)", "^"},
    {"*.@(h|hh|hpp|hxx|cuh)", "^[ \t]*([^#*/ \t].*)?\\)([[:space:]]|const|noexcept)*\\{"},
    {"*.@(yml|yaml)", "^[\"']?(definition|functions)[\"']? *:"},
};

static bool holds_code(Workspace *workspace, const char *path) {
    for (size_t i = 0; i < sizeof code_files / sizeof *code_files; i++) {
        if (fnmatch(code_files[i].names, path, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            continue;
        TextFile file = read_file(workspace, path);
        regex_t pattern;
        if (regcomp(&pattern, code_files[i].pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
            give_up("cannot compile a pattern");
        /* One that cannot be read as text gets no benefit of the doubt. */
        bool matches = !file.text || strlen(file.text) < file.size ||
                       regexec(&pattern, file.text, 0, NULL, 0) == 0;
        regfree(&pattern);
        return matches;
    }
    return false;
}

static Printed git(Workspace *workspace, const Checkout *checkout, const char *const *arguments) {
    FileNames words = {0};
    const char *const start[] = {"git", "--literal-pathspecs", "-C", checkout->root};
    for (size_t i = 0; i < sizeof start / sizeof *start; i++)
        APPEND(workspace, words, start[i]);
    for (; *arguments; arguments++)
        APPEND(workspace, words, *arguments);
    APPEND(workspace, words, NULL);
    return run_program(workspace, words.items);
}

static Printed must_succeed(Workspace *workspace, Printed printed) {
    if (printed.complaint)
        reject(workspace, (Position){0}, "cannot find what has changed: %s", printed.complaint);
    return printed;
}

static void read_hunks(Workspace *workspace, const Checkout *checkout, const char *fork,
                       Change *change) {
    Printed diff = must_succeed(
        workspace, git(workspace, checkout,
                       (const char *[]){"diff", "--unified=0", "--inter-hunk-context=0", "--text",
                                        "--no-color", "--no-ext-diff", "--no-textconv", "-M", fork,
                                        "--", change->old_name, change->name, NULL}));
    const char *end = diff.text + diff.size;
    for (const char *at = diff.text; (at = memmem(at, (size_t)(end - at), "\n@@ -", 5)); at++) {
        char *rest = NULL;
        Hunk hunk = {strtol(strchr(at, '+'), &rest, 10), 1};
        if (*rest == ',')
            hunk.count = strtol(rest + 1, NULL, 10);
        if (hunk.count > 0)
            APPEND(workspace, change->hunks, hunk);
    }
}

static void add_change(Workspace *workspace, const Checkout *checkout, const char *fork,
                       Change change, Changes *changes) {
    if (checkout_excludes(checkout, change.name))
        return;
    if (change.old_name)
        read_hunks(workspace, checkout, fork, &change);
    else
        APPEND(workspace, change.hunks, ((Hunk){1, INT_MAX}));
    change.holds_code = holds_code(workspace, path_join(workspace, checkout->root, change.name));
    /* Lines that were only taken out leave nothing to cover. */
    if (change.hunks.count > 0)
        APPEND(workspace, changes->files, change);
}

static const char *next_word(const char *word) {
    return word + strlen(word) + 1;
}

Changes find_changes(Workspace *workspace, const Checkout *checkout, const char *base) {
    Printed found =
        git(workspace, checkout, (const char *[]){"merge-base", "--", base, "HEAD", NULL});
    if (found.complaint)
        reject(workspace, (Position){0},
               "cannot find where HEAD left `%s` (a shallow clone lacks the history): %s", base,
               found.complaint);
    const char *fork = workspace_copy(workspace, found.text, strcspn(found.text, "\n"));

    Changes changes = {.base = base};
    Printed tracked = must_succeed(
        workspace, git(workspace, checkout,
                       (const char *[]){"diff", "--name-status", "-z", "-M", "--diff-filter=d",
                                        "--ignore-submodules", fork, "--", NULL}));
    for (const char *status = tracked.text; status < tracked.text + tracked.size;) {
        const char *old_name = next_word(status);
        const char *name = *status == 'R' ? next_word(old_name) : old_name;
        add_change(workspace, checkout, fork, (Change){name, .old_name = old_name}, &changes);
        status = next_word(name);
    }
    Printed others = must_succeed(
        workspace, git(workspace, checkout,
                       (const char *[]){"ls-files", "-z", "--others", "--exclude-standard", NULL}));
    for (const char *name = others.text; name < others.text + others.size; name = next_word(name))
        add_change(workspace, checkout, fork, (Change){.name = name}, &changes);
    return changes;
}

const Change *change_of(const Changes *changes, const char *name) {
    for (int i = 0; i < changes->files.count; i++)
        if (strcmp(changes->files.items[i].name, name) == 0)
            return &changes->files.items[i];
    return NULL;
}

bool change_has_line(const Change *change, int line) {
    bool has = false;
    for (int i = 0; change && i < change->hunks.count; i++) {
        const Hunk *hunk = &change->hunks.items[i];
        has |= line >= hunk->first && line - hunk->first < hunk->count;
    }
    return has;
}
