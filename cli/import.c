/* lockstep import: compares Awkward's signature file with the specs, and drafts the missing ones.
 */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/paths.h"
#include "cli/commands.h"
#include "cli/import/behaviour.h"
#include "cli/import/draft.h"
#include "cli/selection.h"
#include "specs/lang/spec.h"
#include "specs/lang/types.h"
#include "suite/suite.h"

typedef struct Import {
    const char *file;
    const char *suite;
    const char *folder;
    Words lines;
    TextFiles drafts;
    int definitions[NOT_COMPARED + 1]; /* by Likeness */
} Import;

#define SAY(import, ...)                                                                           \
    APPEND(workspace, (import)->lines, workspace_format(workspace, __VA_ARGS__))

/* Without the direction: the file's are not reliable, and it has none for in-out. */
static const char *describe(Workspace *workspace, const ls_argument *arguments, int count, int i) {
    if (i >= count)
        return "nothing";
    return workspace_format(workspace, "`%s: %s%.*s`", arguments[i].name,
                            type_name(arguments[i].type), 2 * arguments[i].rank, "[][]");
}

static void compare_symbol(Workspace *workspace, Import *import, const ls_kernel *ours,
                           const ListedSymbol *theirs) {
    for (int s = 0; s < ours->specialization_count; s++) {
        if (strcmp(ours->specializations[s].symbol, theirs->name) != 0)
            continue;
        for (int i = 0; i < ours->argument_count || i < theirs->arguments.count; i++) {
            const char *in_spec =
                describe(workspace, ours->specializations[s].arguments, ours->argument_count, i);
            const char *in_file =
                describe(workspace, theirs->arguments.items, theirs->arguments.count, i);
            if (strcmp(in_spec, in_file) != 0)
                SAY(import, "    %s: argument %d is %s, where the spec has %s", theirs->name, i + 1,
                    in_file, in_spec);
        }
        return;
    }
    SAY(import, "    %s is new", theirs->name);
}

static bool has_changed(Workspace *workspace, Import *import, const ls_kernel *ours,
                        const ListedKernel *theirs) {
    int before = import->lines.count;
    SAY(import, "changed  %s", ours->name);
    for (int i = 0; i < theirs->symbols.count; i++)
        compare_symbol(workspace, import, ours, &theirs->symbols.items[i]);
    for (int s = 0; s < ours->specialization_count; s++) {
        bool listed = false;
        for (int i = 0; i < theirs->symbols.count; i++)
            listed |= strcmp(theirs->symbols.items[i].name, ours->specializations[s].symbol) == 0;
        if (!listed)
            SAY(import, "    %s is gone", ours->specializations[s].symbol);
    }
    if (import->lines.count == before + 1)
        import->lines.count = before;
    return import->lines.count > before;
}

/* Says the first difference, or else the first obstacle. */
static void compare_definition(Workspace *workspace, Import *import, const Suite *suite,
                               const ls_kernel *ours, const Node *definition) {
    Behaviour found = {BEHAVES_ALIKE, NULL, NULL};
    const char *symbol = NULL;
    for (int s = 0; s < ours->specialization_count && found.likeness != BEHAVES_DIFFERENTLY; s++) {
        const Target target = {
            .suite = suite, .kernel = ours, .specialization = &ours->specializations[s]};
        Behaviour behaviour = compare_behaviour(workspace, &target, definition);
        if (found.likeness == BEHAVES_ALIKE || behaviour.likeness == BEHAVES_DIFFERENTLY) {
            found = behaviour;
            symbol = target.specialization->symbol;
        }
    }
    import->definitions[found.likeness]++;
    if (found.likeness == BEHAVES_ALIKE)
        return;
    SAY(import, "%s %s", found.likeness == NOT_COMPARED ? "untried " : "differs ", ours->name);
    SAY(import, "    %s: %s", symbol, found.why);
    if (found.inputs)
        SAY(import, "    on %s", found.inputs);
}

static void load_draft(Workspace *workspace, void *data) {
    const TextFile *draft = data;
    spec_from_source(workspace, source_from_text(workspace, draft->name, draft->text, draft->size));
}

static void note_new(Workspace *workspace, Import *import, const ListedKernel *kernel) {
    static const char prefix[] = "awkward_";
    SAY(import, "new      %s", kernel->name);
    if (!import->folder)
        return;
    size_t skipped = strncmp(kernel->name, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
    const char *path = path_join(workspace, import->folder,
                                 workspace_format(workspace, "%s.yml", kernel->name + skipped));
    struct stat status;
    bool taken = lstat(path, &status) == 0;
    for (int i = 0; i < import->drafts.count; i++)
        taken |= strcmp(import->drafts.items[i].name, path) == 0;
    if (taken) {
        SAY(import, "    %s is already there, and is left as it is", path);
        return;
    }
    const char *text = draft_spec(workspace, kernel);
    APPEND(workspace, import->drafts, ((TextFile){path, text, strlen(text)}));
    SAY(import, "    drafted as %s", path);
    if (!workspace_try(workspace, load_draft, &import->drafts.items[import->drafts.count - 1])) {
        const char *message = workspace_message(workspace);
        SAY(import, "    it needs an edit: %.*s", (int)strcspn(message, "\n"), message);
    }
}

static void compare_all(Workspace *workspace, Import *import) {
    ListedKernels listed = signatures_read(workspace, import->file);
    const Suite *suite = suite_open(workspace, import->suite);
    const ls_catalogue *catalogue = suite->catalogue;
    bool *seen = workspace_allocate(workspace, (size_t)catalogue->kernel_count, sizeof *seen);
    int added = 0;
    int changed = 0;
    for (const ListedKernel *theirs = listed.items; theirs < listed.items + listed.count;
         theirs++) {
        int k = 0;
        while (k < catalogue->kernel_count &&
               strcmp(catalogue->kernels[k]->name, theirs->name) != 0)
            k++;
        if (k == catalogue->kernel_count) {
            added++;
            note_new(workspace, import, theirs);
        } else {
            seen[k] = true;
            if (has_changed(workspace, import, catalogue->kernels[k], theirs))
                changed++;
            else if (theirs->definition)
                compare_definition(workspace, import, suite, catalogue->kernels[k],
                                   theirs->definition);
        }
    }
    int gone = 0;
    for (int k = 0; k < catalogue->kernel_count; k++) {
        if (seen[k] || kernel_is_numeric(catalogue->kernels[k]))
            continue;
        gone++;
        SAY(import, "gone     %s", catalogue->kernels[k]->name);
    }
    const int *definitions = import->definitions;
    if (definitions[BEHAVES_ALIKE] + definitions[BEHAVES_DIFFERENTLY] + definitions[NOT_COMPARED] >
        0)
        SAY(import, "definitions with an unchanged signature: %d agree, %d differ, %d untried",
            definitions[BEHAVES_ALIKE], definitions[BEHAVES_DIFFERENTLY],
            definitions[NOT_COMPARED]);
    int matched = listed.count - added;
    SAY(import, "%d unchanged, %d changed, %d new, %d gone", matched - changed, changed, added,
        gone);
    if (import->drafts.count > 0) {
        make_folders(workspace, import->folder);
        write_files(workspace, &import->drafts);
    }
}

int command_import(CommandLine *line) {
    Import import = {.folder = "lockstep-drafts"};
    bool dry_run = false;
    const Option options[] = {
        {"output", "DIR", "where to write the drafts (default: lockstep-drafts)", .letter = 'o',
         .text = &import.folder},
        {"dry-run", NULL, "only compare; write no drafts", .flag = &dry_run},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &import.suite},
        {0},
    };
    const Usage usage = {"FILE",
                         "Reads Awkward Array's kernel-specification.yml, says which kernels are\n"
                         "new, changed or gone against the specs, and whose definition behaves\n"
                         "differently. Drafts a spec for each new one.",
                         options};
    options_parse(line, &usage, NULL);
    if (line->operands.count != 1)
        usage_error(line, "give one signature file");
    import.file = line->operands.items[0];
    import.folder = dry_run ? NULL : import.folder;
    compare_all(line->workspace, &import);
    for (int i = 0; i < import.lines.count; i++)
        puts(import.lines.items[i]);
    return 0;
}
