/* lockstep import: compares Awkward's signature file with the specs, and drafts the missing ones.
 */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/compile/files.h"
#include "cli/import/draft.h"
#include "cli/selection.h"
#include "harness/suite.h"
#include "specs/lang/types.h"

typedef struct Import {
    const char *file;
    const char *suite;
    const char *folder;
    Words lines;
    TextFiles drafts;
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
}

static void compare_all(Workspace *workspace, void *data) {
    Import *import = data;
    ListedKernels listed = signatures_read(workspace, import->file);
    const ls_catalogue *catalogue = suite_open(workspace, import->suite)->catalogue;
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
            changed += has_changed(workspace, import, catalogue->kernels[k], theirs);
        }
    }
    for (int k = 0; k < catalogue->kernel_count; k++)
        if (!seen[k])
            SAY(import, "gone     %s", catalogue->kernels[k]->name);
    int matched = listed.count - added;
    SAY(import, "%d unchanged, %d changed, %d new, %d gone", matched - changed, changed, added,
        catalogue->kernel_count - matched);
    if (import->drafts.count > 0) {
        make_folders(workspace, import->folder);
        write_files(workspace, &import->drafts);
    }
}

int command_import(int argc, const char **argv) {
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
    const Usage usage = {
        "FILE",
        "Reads Awkward Array's kernel-specification.yml, says which kernels are\n"
        "new, changed or gone against the specs, and drafts a spec for each new one.",
        options};
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    int exit_code = EXIT_BAD_INPUT;
    if (line.operands.count != 1) {
        usage_error(&line, "give one signature file");
    } else {
        import.file = line.operands.items[0];
        import.folder = dry_run ? NULL : import.folder;
        exit_code = try_or_complain(line.workspace, compare_all, &import) ? 0 : EXIT_BAD_INPUT;
    }
    for (int i = 0; exit_code == 0 && i < import.lines.count; i++)
        puts(import.lines.items[i]);
    options_free(&line);
    return exit_code;
}
