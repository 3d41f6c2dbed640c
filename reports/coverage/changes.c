/* The repository is asked only which files may differ, and what they held, by commands that are
 * meant for programs. The two texts are then compared without their comments, outside the
 * repository, where no setting, attribute or variable of git's reaches. */
#include "reports/coverage/changes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/process.h"
#include "base/source.h"

typedef struct Search {
    Workspace *workspace;
    const Checkout *checkout;
    const Tracefile *records;
    const char *fork;
    char *scratch;
    Changes changes;
} Search;

static Printed run_after(Workspace *workspace, FileNames words, const char *const *more) {
    for (; *more; more++)
        APPEND(workspace, words, *more);
    APPEND(workspace, words, NULL);
    return run_program(workspace, words.items);
}

static Printed git(const Search *search, const char *const *arguments) {
    FileNames words = {0};
    const char *const start[] = {"git", "-C", search->checkout->root, "-c", "core.fsmonitor="};
    for (size_t i = 0; i < sizeof start / sizeof *start; i++)
        APPEND(search->workspace, words, start[i]);
    return run_after(search->workspace, words, arguments);
}

static Printed must_succeed(Workspace *workspace, Printed printed) {
    if (printed.complaint)
        reject(workspace, (Position){0}, "cannot find what has changed: %s", printed.complaint);
    return printed;
}

static void remove_scratch(void *folder) {
    remove_tree(folder);
}

/* The texts differ. */
static const char *diff(Search *search, const char *old_text, const char *new_text) {
    Workspace *workspace = search->workspace;
    if (!search->scratch) {
        const char *parent = variable_or("TMPDIR", "/tmp");
        search->scratch = mkdtemp(workspace_format(workspace, "%s/lockstep-diff.XXXXXX", parent));
        if (!search->scratch)
            reject_errno(workspace, parent, "make a folder in it");
        workspace_defer(workspace, remove_scratch, search->scratch);
    }
    if (!write_file(path_join(workspace, search->scratch, "old"), old_text, strlen(old_text)) ||
        !write_file(path_join(workspace, search->scratch, "new"), new_text, strlen(new_text)))
        reject_errno(workspace, search->scratch, "write in it");
    FileNames words = {0};
    APPEND(workspace, words, "env");
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "GIT_", 4) == 0)
            APPEND(workspace, words,
                   workspace_format(workspace, "-u%.*s", (int)strcspn(*entry, "="), *entry));
    Printed printed =
        run_after(workspace, words,
                  (const char *[]){"HOME=/dev/null", "XDG_CONFIG_HOME=/dev/null",
                                   "GIT_DIR=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
                                   "GIT_ATTR_NOSYSTEM=1", "git", "-C", search->scratch, "diff",
                                   "--no-index", "--text", "--unified=0", "old", "new", NULL});
    if (!strstr(printed.text, "\n@@ -")) /* its exit code is 1 for a difference too */
        reject(workspace, (Position){0}, "cannot find what has changed: %s",
               printed.complaint ? printed.complaint : "git printed no difference");
    return printed.text;
}

/* "" if the file is new, or was no code under its old name. */
static const char *old_code(const Search *search, const char *old_name, const Change *change) {
    Workspace *workspace = search->workspace;
    const char *object = workspace_format(workspace, "%s:%s", search->fork, old_name);
    Printed blob = git(search, (const char *[]){"cat-file", "--filters", object, NULL});
    if (blob.complaint)
        return "";
    Code old = code_of(workspace, source_from_text(workspace, old_name, blob.text, blob.size));
    return old.language == LANGUAGE_NONE && change->code.language != LANGUAGE_NONE ? "" : old.text;
}

static void mark_hunks(Change *change, const char *hunks) {
    for (const char *at = hunks; (at = strstr(at, "\n@@ -")); at++) {
        char *rest = NULL;
        long line = strtol(strchr(at, '+'), &rest, 10);
        long count = *rest == ',' ? strtol(rest + 1, NULL, 10) : 1;
        for (; count > 0 && line <= change->code.line_count; count--)
            change->is_changed[line++] = true;
    }
}

static void add_change(Search *search, const char *old_name, const char *name) {
    Workspace *workspace = search->workspace;
    const char *path = path_join(workspace, search->checkout->root, name);
    bool has_record = false;
    for (int i = 0; i < search->records->count; i++)
        has_record |= strcmp(search->records->items[i].path, name) == 0;
    struct stat status;
    if (checkout_excludes(search->checkout, name) || change_of(&search->changes, name) ||
        lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !(has_record || may_hold_code(path)))
        return;
    Change change = {
        name, .code = code_of(workspace, source_read(workspace, path, (size_t)status.st_size))};
    if (change.code.language == LANGUAGE_NONE && !has_record)
        return;
    const char *old = old_code(search, old_name, &change);
    if (strcmp(old, change.code.text) == 0)
        return;
    change.is_changed =
        workspace_allocate(workspace, (size_t)change.code.line_count + 1, sizeof(bool));
    if (*old)
        mark_hunks(&change, diff(search, old, change.code.text));
    /* Lines that are blank, or were only taken out, leave nothing to cover. */
    bool any = false;
    int line = 1;
    for (const char *at = change.code.text; *at; at = strchr(at, '\n') + 1, line++) {
        change.is_changed[line] = *at != '\n' && (!*old || change.is_changed[line]);
        any |= change.is_changed[line];
    }
    if (any)
        APPEND(workspace, search->changes, change);
}

static const char *next_word(const char *word) {
    return word + strlen(word) + 1;
}

Changes find_changes(Workspace *workspace, const Checkout *checkout, const char *base,
                     const Tracefile *records) {
    Search search = {workspace, checkout, .records = records};
    Printed found = git(&search, (const char *[]){"merge-base", "--", base, "HEAD", NULL});
    if (found.complaint)
        reject(workspace, (Position){0},
               "cannot find where HEAD left `%s` (a shallow clone lacks the history): %s", base,
               found.complaint);
    search.fork = workspace_copy(workspace, found.text, strcspn(found.text, "\n"));

    Printed tracked = must_succeed(
        workspace, git(&search, (const char *[]){"diff-index", "--name-status", "-z", "-M", "-l0",
                                                 "--ignore-submodules", search.fork, "--", NULL}));
    for (const char *status = tracked.text; status < tracked.text + tracked.size;) {
        const char *old_name = next_word(status);
        const char *name = *status == 'R' ? next_word(old_name) : old_name;
        add_change(&search, old_name, name);
        status = next_word(name);
    }
    /* All but H are files that git does not track, or has been told not to look at. */
    Printed all = must_succeed(
        workspace, git(&search, (const char *[]){"ls-files", "-z", "-v", "--cached", "--others",
                                                 "--exclude-standard", NULL}));
    for (const char *tag = all.text; tag < all.text + all.size; tag = next_word(tag))
        if (*tag != 'H')
            add_change(&search, tag + 2, tag + 2);
    return search.changes;
}

const Change *change_of(const Changes *changes, const char *name) {
    for (int i = 0; i < changes->count; i++)
        if (strcmp(changes->items[i].name, name) == 0)
            return &changes->items[i];
    return NULL;
}

bool change_has_line(const Change *change, int line) {
    return change && line <= change->code.line_count && change->is_changed[line];
}
