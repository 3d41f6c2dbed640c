#include "cli/options.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "specs/lang/document.h"

int usage_error(const CommandLine *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "lockstep %s: ", line->command);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee `lockstep %s --help`.\n", line->command);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

static int store_number(const CommandLine *line, const Option *option, const char *text) {
    uint64_t most = option->most ? option->most : UINT64_MAX;
    bool only_digits = *text && !text[strspn(text, "0123456789")];
    errno = 0;
    uint64_t number = strtoull(text, NULL, 10);
    if (!only_digits || errno || number < option->least || number > most)
        return usage_error(line,
                           "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`",
                           option->name, option->least, most, text);
    *option->number = number;
    return 0;
}

static int check_choice(const CommandLine *line, const Option *option, const char *text) {
    const char *listed = "";
    for (const char *const *choice = option->choices; *choice; choice++) {
        if (strcmp(*choice, text) == 0)
            return 0;
        const char *joint = !*listed ? "" : choice[1] ? ", " : " or ";
        listed = workspace_format(line->workspace, "%s%s%s", listed, joint, *choice);
    }
    return usage_error(line, "--%s takes %s, not `%s`", option->name, listed, text);
}

static int store(const CommandLine *line, const Option *option, const char *text, bool repeated) {
    if (option->given)
        *option->given = true;
    if (option->flag) {
        *option->flag = true;
        return 0;
    }
    if (repeated && !option->words)
        return usage_error(line, "--%s is given twice", option->name);
    if (option->number)
        return store_number(line, option, text);
    if (!*text)
        return usage_error(line, "--%s has an empty value", option->name);
    if (option->choices && check_choice(line, option, text))
        return EXIT_BAD_INPUT;
    if (option->words)
        APPEND(line->workspace, *option->words, text);
    else if (option->text)
        *option->text = text;
    return 0;
}

/* popt reports option i as i + 1. The last one is --help. */
static struct poptOption *popt_table(Workspace *workspace, const Option *options, int count) {
    struct poptOption *table = workspace_allocate(workspace, (size_t)count + 2, sizeof *table);
    for (int i = 0; i < count; i++)
        table[i] = (struct poptOption){.longName = options[i].name,
                                       .shortName = options[i].letter,
                                       .argInfo = options[i].flag ? POPT_ARG_NONE : POPT_ARG_STRING,
                                       .val = i + 1,
                                       .descrip = options[i].help,
                                       .argDescrip = options[i].value_name};
    table[count] = (struct poptOption){
        .longName = "help", .shortName = 'h', .val = count + 1, .descrip = "show this help"};
    return table;
}

static int refuse_option(const CommandLine *line, const Option *options, int count,
                         const char *word, int error) {
    const char *hint = "";
    if (error == POPT_ERROR_BADOPT) {
        const char **known = workspace_allocate(line->workspace, (size_t)count + 1, sizeof *known);
        for (int i = 0; i < count; i++)
            known[i] = workspace_format(line->workspace, "--%s", options[i].name);
        hint = suggest(line->workspace, word, known, count);
    }
    return usage_error(line, "%s: %s%s", word, poptStrerror(error), hint);
}

/* Returns whether the command should go on to run. */
static bool read_words(CommandLine *line, const Usage *usage, int count, poptContext context) {
    Workspace *workspace = line->workspace;
    bool *seen = workspace_allocate(workspace, (size_t)count + 1, sizeof *seen);
    int found;
    while ((found = poptGetNextOpt(context)) > 0) {
        int index = found - 1;
        if (index == count) {
            poptPrintHelp(context, stdout, 0);
            return false;
        }
        char *value = poptGetOptArg(context);
        const char *text = workspace_format(workspace, "%s", value ? value : "");
        free(value);
        line->exit_code = store(line, &usage->options[index], text, seen[index]);
        if (line->exit_code)
            return false;
        seen[index] = true;
    }
    if (found != -1) {
        line->exit_code =
            refuse_option(line, usage->options, count, poptBadOption(context, 0), found);
        return false;
    }
    for (const char *word; (word = poptGetArg(context));)
        APPEND(workspace, line->operands, workspace_copy(workspace, word, strlen(word)));
    return true;
}

bool options_parse(CommandLine *line, const Usage *usage, int argc, const char **argv) {
    Workspace *workspace = workspace_new();
    *line = (CommandLine){.command = argv[0], .workspace = workspace};
    int count = 0;
    while (usage->options[count].name)
        count++;

    /* popt heads its help with the first word. */
    const char **words = workspace_allocate(workspace, (size_t)argc + 1, sizeof *words);
    memcpy(words, argv, (size_t)argc * sizeof *words);
    words[0] = workspace_format(workspace, "lockstep %s", argv[0]);
    poptContext context =
        poptGetContext("lockstep", argc, words, popt_table(workspace, usage->options, count),
                       POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context,
                           workspace_format(workspace, "%s%s\n\n%s\n", count ? "[OPTION...] " : "",
                                            usage->operands, usage->about));
    bool go_on = read_words(line, usage, count, context);
    poptFreeContext(context);
    if (!go_on)
        options_free(line);
    return go_on;
}

bool options_parse_with(CommandLine *line, const Usage *usage, const Option *shared, int argc,
                        const char **argv) {
    enum {
        MOST_OPTIONS = 32
    };
    Option all[MOST_OPTIONS + 1] = {{0}};
    const Option *const lists[] = {usage->options, shared};
    for (int list = 0, count = 0; list < 2; list++) {
        for (const Option *option = lists[list]; option->name; option++) {
            assert(count < MOST_OPTIONS);
            all[count++] = *option;
        }
    }
    return options_parse(line, &(Usage){usage->operands, usage->about, all}, argc, argv);
}

void options_free(CommandLine *line) {
    workspace_free(line->workspace);
    line->workspace = NULL;
}
