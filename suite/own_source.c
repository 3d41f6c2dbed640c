#include "suite/own_source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "suite/render.h"

static void remove_folder(void *folder) {
    remove_tree(folder);
}

static TextFile including_file(Workspace *workspace, const OwnSource *source, const char *name) {
    static const char saving[] =
        "#ifdef __cplusplus\n"
        "extern \"C\" {\n"
        "#endif\n"
        "void __gcov_dump(void), __gcov_reset(void), " SAVE_HOST_COUNTS "(void);\n"
        "void " SAVE_HOST_COUNTS "(void) { __gcov_dump(), __gcov_reset(); }\n"
        "#ifdef __cplusplus\n"
        "}\n"
        "#endif\n";
    const char *whole = path_resolve(workspace, source->path);
    if (strpbrk(whole, "\"\r\n"))
        reject_whole(workspace, source->path,
                     "a path with a quote or a line break cannot be compiled");
    const char *text =
        workspace_format(workspace, "#include \"%s\"\n%s", whole, source->is_counted ? saving : "");
    return (TextFile){name, text, strlen(text)};
}

/* A file may hold more kernels than are chosen, and still needs their headers. */
static void add_headers(Workspace *workspace, const OwnSource *source, const Suite *suite,
                        TextFiles *files) {
    const char *text = read_file(workspace, source->path).text;
    for (int k = 0; k < suite->catalogue->kernel_count; k++) {
        const ls_kernel *kernel = suite->catalogue->kernels[k];
        bool is_wanted = suite->from_spec_files || (text && strstr(text, kernel->name));
        for (int i = 0; i < source->targets.count; i++)
            is_wanted |= source->targets.items[i]->kernel == kernel;
        const char *spec = is_wanted ? find_spec(workspace, kernel) : NULL;
        if (!spec)
            continue;
        Unit unit = load_unit(workspace, kernel->name, &spec, 1);
        render_part(workspace, &unit, PART_AGAINST, files);
        render_part(workspace, &unit, PART_AGAINST_CUDA, files);
    }
}

const char *own_source_stage(Workspace *workspace, const OwnSource *source, const char *name) {
    TextFiles files = {0};
    APPEND(workspace, files, including_file(workspace, source, name));
    Target *const *targets = source->targets.items;
    for (int i = 0; i < source->targets.count; i++) {
        int first = 0;
        while (targets[first]->suite->catalogue != targets[i]->suite->catalogue)
            first++;
        if (first == i)
            add_headers(workspace, source, targets[i]->suite, &files);
    }

    const char *temporary = getenv("TMPDIR");
    char *folder = workspace_format(workspace, "%s/lockstep-own-XXXXXX",
                                    temporary && *temporary == '/' ? temporary : "/tmp");
    if (!mkdtemp(folder))
        reject_errno(workspace, folder, "make");
    workspace_defer(workspace, remove_folder, folder);
    for (int i = 0; i < files.count; i++)
        files.items[i].name = path_join(workspace, folder, files.items[i].name);
    write_files(workspace, &files);
    return folder;
}
