/* It is compiled on each run, since only the compiler knows what else it reads, and in the current
 * folder, to which the user's flags refer. */
#include "suite/own_host.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "build_flags.h"
#include "suite/sanitized.h"

bool is_c_source(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, ".c") == 0;
}

bool is_host_source(const char *path) {
    const char *endings[] = {".c", ".cpp", ".cc", ".cxx", ".c++", ".C"};
    const char *ending = strrchr(path, '.');
    return ending && words_have((Words){endings, sizeof endings / sizeof *endings}, ending);
}

static Words choose_compiler(Workspace *workspace, bool is_c, bool is_sanitized) {
    const char *variable = is_c ? "CC" : "CXX";
    const char *clang = is_c ? BUILD_CLANG : BUILD_CLANGXX;
    const char *why = is_sanitized ? why_not_instrumented(workspace) : NULL;
    if (is_sanitized && !why) {
        /* What a user's code compares with is not in the spec, so the fuzzer must be told. */
        Words command = compiler_command(workspace, clang, variable);
        const char *const flags[] = {BUILD_INSTRUMENTED_FLAGS, "-fsanitize-coverage=trace-cmp"};
        for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
            APPEND(workspace, command, flags[i]);
        return command;
    }
    if (why)
        printf("against: not instrumented, since %s\n", why);
    return compiler_command(workspace, variable_or(variable, is_c ? "cc" : "c++"), variable);
}

/* A library that the linker finds through -L must be found again when it is loaded. */
static void add_run_paths(Workspace *workspace, Words *command) {
    for (int i = 0, count = command->count; i < count; i++) {
        const char *word = command->items[i];
        if (strncmp(word, "-L", 2) != 0 || (!word[2] && i + 1 == count))
            continue;
        const char *folder = word[2] ? word + 2 : command->items[i + 1];
        if (access(folder, X_OK) != 0)
            continue;
        APPEND(workspace, *command, "-Xlinker");
        APPEND(workspace, *command,
               workspace_format(workspace, "-rpath=%s", path_resolve(workspace, folder)));
    }
}

const char *compile_own_host(Workspace *workspace, const OwnSource *source, const char *flags,
                             bool is_sanitized) {
    bool is_c = is_c_source(source->path);
    const char *name = is_c ? "own.c" : "own.cpp";
    const char *folder = own_source_stage(workspace, source, name);
    const char *library = path_join(workspace, folder, "own.so");
    Words command = choose_compiler(workspace, is_c, is_sanitized);
    add_words(workspace, &command, "-shared -fPIC -ffp-contract=off");
    add_words(workspace, &command, source->is_counted ? "-O0 --coverage -dumpdir" : "-O2");
    if (source->is_counted)
        APPEND(workspace, command, workspace_format(workspace, "%s/", folder));
    const char *const paths[] = {"-I",
                                 folder,
                                 "-I",
                                 installed_path(workspace, "include"),
                                 "-o",
                                 library,
                                 path_join(workspace, folder, name)};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        APPEND(workspace, command, paths[i]);
    add_words(workspace, &command, workspace_format(workspace, "%s -lm", flags ? flags : ""));
    add_run_paths(workspace, &command);
    APPEND(workspace, command, NULL);
    Printed printed = run_program(workspace, command.items);
    if (printed.complaint) {
        fprintf(stderr, "%s%s\n", printed.text, printed.complaint);
        reject_whole(workspace, source->path,
                     workspace_format(workspace, "%s could not compile it", command.items[0]));
    }
    return library;
}
