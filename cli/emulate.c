/* lockstep emulate: runs a program with the emulator in place of the CUDA runtime. */
#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"
#include "cli/commands.h"
#include "cuda/emulator/emulator.h"

static void put_first(Workspace *workspace, const char *variable, const char *path) {
    const char *rest = getenv(variable);
    setenv(variable, rest && *rest ? workspace_format(workspace, "%s:%s", path, rest) : path, 1);
}

static void remove_folder(void *folder) {
    remove_tree(folder);
}

/* The loader splits its lists at spaces and colons, so it is given links in a folder with none. */
static const char *prepare_folder(Workspace *workspace) {
    const char *library = installed_path(workspace, EMULATOR_LIBRARY);
    if (access(library, R_OK) != 0)
        reject_whole(workspace, "emulate", "Lockstep was built without the CUDA toolkit's headers");
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary == '/' && !strpbrk(temporary, " :;$") ? temporary : "/tmp";
    char *folder = workspace_format(workspace, "%s/lockstep-emulate-XXXXXX", temporary);
    if (!mkdtemp(folder))
        reject_errno(workspace, folder, "make");
    workspace_defer(workspace, remove_folder, folder);
    const char *link = path_join(workspace, folder, "lib");
    if (symlink(installed_path(workspace, EMULATOR_FOLDER), link) != 0)
        reject_errno(workspace, link, "make");
    put_first(workspace, "LD_PRELOAD", path_join(workspace, link, strrchr(library, '/') + 1));
    put_first(workspace, "LD_LIBRARY_PATH", link);
    put_first(workspace, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return folder;
}

static int run_to_end(Workspace *workspace, const char **words) {
    pid_t child = 0;
    int status = 0;
    errno = posix_spawnp(&child, words[0], NULL, NULL, (char **)words, environ);
    if (errno == ENOENT && !strchr(words[0], '/'))
        errno = posix_spawn(&child, words[0], NULL, NULL, (char **)words, environ);
    if (errno != 0)
        reject_errno(workspace, words[0], "run");
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    fprintf(stderr, "lockstep: %s ended by a signal: %s\n", words[0], strsignal(WTERMSIG(status)));
    return 128 + WTERMSIG(status);
}

/* `words` are the program and its arguments, and end in NULL. */
static int emulate(Workspace *workspace, const char **words, uint64_t seed, const char *tracefile) {
    const char *events = path_join(workspace, prepare_folder(workspace), "events");
    setenv(EMULATOR_EVENTS_VARIABLE, events, 1);
    setenv(EMULATOR_SEED_VARIABLE, workspace_format(workspace, "%" PRIu64, seed), 1);
    if (tracefile) {
        if (!write_file(tracefile, "", 0))
            reject_errno(workspace, tracefile, "write");
        setenv(EMULATOR_COUNTS_VARIABLE, path_resolve(workspace, tracefile), 1);
    }
    int exit_code = run_to_end(workspace, words);

    const char *told = read_file(workspace, events).text;
    if (!told)
        reject_whole(workspace, words[0],
                     "it never called the shared CUDA runtime, so nothing was emulated; build it "
                     "with nvcc " EMULATOR_NVCC_FLAGS);
    if (tracefile && !strchr(told, EMULATOR_REFUSED) && read_file(workspace, tracefile).size == 0)
        fprintf(stderr, "lockstep: note: %s has no lines; they need nvcc's -lineinfo\n", tracefile);
    return strchr(told, EMULATOR_FOUND)     ? EXIT_FINDING
           : strchr(told, EMULATOR_REFUSED) ? EXIT_BAD_INPUT
                                            : exit_code;
}

/* All from the program's name on is the program's own. */
static int count_own_words(int argc, const char **argv, const Option *options) {
    int count = 1;
    while (count < argc && argv[count][0] == '-') {
        const char *word = argv[count++];
        if (strcmp(word, "--") == 0)
            break;
        for (const Option *option = options; option->name; option++)
            count += count < argc && word[1] == '-' && strcmp(word + 2, option->name) == 0;
    }
    return count;
}

int command_emulate(CommandLine *line) {
    uint64_t seed = 1;
    const char *tracefile = NULL;
    const Option options[] = {
        {"seed", "N", "picks the schedule (default 1)", .number = &seed},
        {"lcov", "FILE", "write the device code's lines and branches as an lcov tracefile",
         .text = &tracefile},
        {0},
    };
    const Usage usage = {
        "PROGRAM [ARGUMENT...]",
        "Runs a CUDA program with no GPU, and finds its races and bad accesses.\n"
        "Build it with nvcc " EMULATOR_NVCC_FLAGS ".\n"
        "Exit 1: a finding. Exit 2: it cannot be run. Else the program's own code.",
        options};
    Words all = line->words;
    line->words.count = count_own_words(all.count, all.items, options);
    options_parse(line, &usage, NULL);
    if (line->words.count == all.count)
        usage_error(line, "name a program");
    return emulate(line->workspace, all.items + line->words.count, seed, tracefile);
}
