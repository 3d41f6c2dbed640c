#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cuda/plan/explain.h"
#include "suite/render.h"

typedef struct GenerateOptions {
    Words parts;
    const char *folder;
    const char *unit;
    const char *depfile;
} GenerateOptions;

static bool is_identifier(const char *name) {
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_')
            return false;
    return !isdigit((unsigned char)*name);
}

static bool is_wanted(const GenerateOptions *given, Part part) {
    return given->parts.count == 0 || words_have(given->parts, part_names[part]);
}

static void render_unit(Workspace *workspace, const GenerateOptions *given, const Unit *unit,
                        TextFiles *files) {
    for (Part part = 0; part < PART_COUNT; part++)
        if (is_wanted(given, part))
            render_part(workspace, unit, part, files);
}

static void generate(Workspace *workspace, const GenerateOptions *given, Words specs) {
    Unit all = load_unit(workspace, given->unit ? given->unit : "specs", specs.items, specs.count);
    TextFiles files = {0};
    if (given->unit)
        render_unit(workspace, given, &all, &files);
    else
        for (int i = 0; i < all.count; i++)
            render_unit(workspace, given, &(Unit){all.specs[i]->name, &all.specs[i], 1}, &files);

    for (int i = 0; i < files.count; i++)
        files.items[i].name = path_join(workspace, given->folder, files.items[i].name);
    if (given->depfile)
        APPEND(workspace, files, render_dependencies(workspace, &all, given->depfile));
    make_folders(workspace, given->folder);
    write_files(workspace, &files);
    for (int i = 0; i < all.count && is_wanted(given, PART_CUDA); i++)
        print_warnings(stderr, explain_spec(workspace, all.specs[i]));
    /* Unchanged files keep their dates, so this one tells a build tool that they are current. */
    if (given->depfile && utimensat(AT_FDCWD, given->depfile, NULL, 0) != 0)
        reject_errno(workspace, given->depfile, "set its date");
}

int command_generate(CommandLine *line) {
    GenerateOptions given = {0};
    const Option options[] = {
        {"output", "DIR", "the folder to write to", .letter = 'o', .text = &given.folder},
        {"unit", "NAME", "put all the specs in one set of files with this name",
         .text = &given.unit},
        {"emit", "PART",
         "write only reference, cuda, against, against-cuda, checked or catalogue; repeatable",
         .words = &given.parts, .choices = part_names},
        {"depfile", "FILE",
         "also write a Makefile rule that makes FILE depend on all that was read",
         .text = &given.depfile},
        {0},
    };
    const Usage usage = {
        "SPEC... -o DIR",
        "Writes, for each spec, the C reference (NAME_reference.c and .h), the CUDA\n"
        "(NAME.cu and NAME_cuda.h), the prototypes for code of your own\n"
        "(NAME_against.h and NAME_against_cuda.h), and what the harness runs\n"
        "(NAME_checked.c and NAME_catalogue.c). Files that would not change are\n"
        "left alone.",
        options};
    options_parse(line, &usage, NULL);
    if (line->operands.count == 0)
        usage_error(line, "give at least one spec file");
    if (!given.folder)
        usage_error(line, "give a folder to write to, with -o DIR");
    if (given.unit && !is_identifier(given.unit))
        usage_error(line, "--unit takes a C identifier, not `%s`", given.unit);
    generate(line->workspace, &given, line->operands);
    return 0;
}
