#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/compile/render.h"
#include "cli/options.h"

typedef struct Request {
    Words specs;
    Words parts;
    const char *folder;
    const char *unit;
    const char *depfile;
} Request;

static bool is_identifier(const char *name) {
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_')
            return false;
    return !isdigit((unsigned char)*name);
}

static bool is_wanted(const Request *request, Part part) {
    for (int i = 0; i < request->parts.count; i++)
        if (strcmp(request->parts.items[i], part_names[part]) == 0)
            return true;
    return request->parts.count == 0;
}

static void render_unit(Workspace *workspace, const Request *request, const Unit *unit,
                        TextFiles *files) {
    for (Part part = 0; part < PART_COUNT; part++)
        if (is_wanted(request, part))
            render_part(workspace, unit, part, files);
}

static void generate(Workspace *workspace, void *data) {
    const Request *request = data;
    Unit all = load_unit(workspace, request->unit ? request->unit : "specs", request->specs.items,
                         request->specs.count);
    TextFiles files = {0};
    if (request->unit)
        render_unit(workspace, request, &all, &files);
    else
        for (int i = 0; i < all.count; i++)
            render_unit(workspace, request, &(Unit){all.specs[i]->name, &all.specs[i], 1}, &files);

    for (int i = 0; i < files.count; i++)
        files.items[i].name = path_join(workspace, request->folder, files.items[i].name);
    if (request->depfile)
        APPEND(workspace, files, render_dependencies(workspace, &all, request->depfile));
    make_folders(workspace, request->folder);
    write_files(workspace, &files);
    /* Unchanged files keep their dates, so this one tells a build tool that they are current. */
    if (request->depfile && utimensat(AT_FDCWD, request->depfile, NULL, 0) != 0)
        reject_errno(workspace, request->depfile, "set its date");
}

static int run(const CommandLine *line, Request *request) {
    request->specs = line->operands;
    if (request->specs.count == 0)
        return usage_error(line, "give at least one spec file");
    if (!request->folder)
        return usage_error(line, "give a folder to write to, with -o DIR");
    if (request->unit && !is_identifier(request->unit))
        return usage_error(line, "--unit takes a C identifier, not `%s`", request->unit);
    if (workspace_try(line->workspace, generate, request))
        return 0;
    fputs(workspace_message(line->workspace), stderr);
    return EXIT_BAD_INPUT;
}

int command_generate(int argc, const char **argv) {
    Request request = {0};
    const Option options[] = {
        {"output", "DIR", "the folder to write to", .letter = 'o', .text = &request.folder},
        {"unit", "NAME", "put all the specs in one set of files with this name",
         .text = &request.unit},
        {"emit", "PART",
         "write only reference, cuda, against-cuda, checked or catalogue; repeatable",
         .words = &request.parts, .choices = part_names},
        {"depfile", "FILE",
         "also write a Makefile rule that makes FILE depend on all that was read",
         .text = &request.depfile},
        {0},
    };
    const Usage usage = {
        "SPEC... -o DIR",
        "Writes, for each spec, the C reference (NAME_reference.c and .h), the CUDA\n"
        "(NAME.cu and NAME_cuda.h), the prototypes for CUDA of your own\n"
        "(NAME_against_cuda.h), and what the harness runs (NAME_checked.c and\n"
        "NAME_catalogue.c). Files that would not change are left alone.",
        options};
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    int exit_code = run(&line, &request);
    options_free(&line);
    return exit_code;
}
