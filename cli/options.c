#include "cli/options.h"

#include <errno.h>
#include <inttypes.h>
#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "specs/lang/document.h"

void usage_error(const CommandLine *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "lockstep %s: ", line->words.items[0]);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee `lockstep %s --help`.\n", line->words.items[0]);
    va_end(arguments);
    abandon(line->workspace);
}

static void store_number(const CommandLine *line, const Option *option, const char *text) {
    uint64_t most = option->most ? option->most : UINT64_MAX;
    bool only_digits = *text && !text[strspn(text, "0123456789")];
    errno = 0;
    uint64_t number = strtoull(text, NULL, 10);
    if (!only_digits || errno || number < option->least || number > most)
        usage_error(line, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`",
                    option->name, option->least, most, text);
    *option->number = number;
}

static void check_choice(const CommandLine *line, const Option *option, const char *text) {
    const char *listed = "";
    for (const char *const *choice = option->choices; *choice; choice++) {
        if (strcmp(*choice, text) == 0)
            return;
        const char *joint = !*listed ? "" : choice[1] ? ", " : " or ";
        listed = workspace_format(line->workspace, "%s%s%s", listed, joint, *choice);
    }
    usage_error(line, "--%s takes %s, not `%s`", option->name, listed, text);
}

static void store(const CommandLine *line, const Option *option, const char *text, bool repeated) {
    if (option->given)
        *option->given = true;
    if (option->flag)
        *option->flag = true;
    else if (repeated && !option->words)
        usage_error(line, "--%s is given twice", option->name);
    else if (option->number)
        store_number(line, option, text);
    else if (!*text)
        usage_error(line, "--%s has an empty value", option->name);
    else if (option->choices)
        check_choice(line, option, text);
    if (option->words)
        APPEND(line->workspace, *option->words, text);
    if (option->text)
        *option->text = text;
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

static void refuse_option(const CommandLine *line, const Option *options, int count,
                          const char *word, int error) {
    const char *hint = "";
    if (error == POPT_ERROR_BADOPT) {
        const char **known = workspace_allocate(line->workspace, (size_t)count + 1, sizeof *known);
        for (int i = 0; i < count; i++)
            known[i] = workspace_format(line->workspace, "--%s", options[i].name);
        hint = suggest(line->workspace, word, known, count);
    }
    usage_error(line, "%s: %s%s", word, poptStrerror(error), hint);
}

static void read_words(CommandLine *line, const Option *options, int count, poptContext context) {
    Workspace *workspace = line->workspace;
    bool *seen = workspace_allocate(workspace, (size_t)count + 1, sizeof *seen);
    for (int found; (found = poptGetNextOpt(context)) != -1;) {
        if (found < 0)
            refuse_option(line, options, count, poptBadOption(context, 0), found);
        if (found < 1 || found > count) {
            poptPrintHelp(context, stdout, 0);
            line->exit_code = EXIT_SUCCESS;
            abandon(workspace);
        }
        char *value = poptGetOptArg(context);
        workspace_defer(workspace, free, value);
        store(line, &options[found - 1], value ? value : "", seen[found - 1]);
        seen[found - 1] = true;
    }
    for (const char *word; (word = poptGetArg(context));)
        APPEND(workspace, line->operands, word);
}

/* A pass of its own, since the real one ends at the first mistake. */
static void prepare_all(Workspace *workspace, const Option *options, int count,
                        poptContext context) {
    const char **values = workspace_allocate(workspace, (size_t)count, sizeof *values);
    bool is_refused = false;
    for (int found; (found = poptGetNextOpt(context)) != -1;) {
        char *value = poptGetOptArg(context);
        workspace_defer(workspace, free, value);
        is_refused |= found < 0;
        if (found > count && !is_refused) /* --help */
            return;
        if (found > 0 && found <= count && !values[found - 1])
            values[found - 1] = value;
    }
    for (int i = 0; i < count; i++)
        if (options[i].prepare && values[i] && *values[i])
            options[i].prepare(workspace, values[i]);
}

static void free_context(void *context) {
    poptFreeContext(context);
}

void options_parse(CommandLine *line, const Usage *usage, const Option *shared) {
    Workspace *workspace = line->workspace;
    LIST(Option) all = {0};
    for (const Option *option = usage->options; option->name; option++)
        APPEND(workspace, all, *option);
    for (; shared && shared->name; shared++)
        APPEND(workspace, all, *shared);
    int count = all.count;
    APPEND(workspace, all, (Option){0});

    /* popt heads its help with the first word. */
    int argc = line->words.count;
    const char **words = workspace_allocate(workspace, (size_t)argc + 1, sizeof *words);
    memcpy(words, line->words.items, (size_t)argc * sizeof *words);
    words[0] = workspace_format(workspace, "lockstep %s", words[0]);
    poptContext context = poptGetContext(
        "lockstep", argc, words, popt_table(workspace, all.items, count), POPT_CONTEXT_NO_EXEC);
    workspace_defer(workspace, free_context, context);
    poptSetOtherOptionHelp(context, workspace_format(workspace, "[OPTION...] %s\n\n%s\n",
                                                     usage->operands, usage->about));
    prepare_all(workspace, all.items, count, context);
    poptResetContext(context);
    read_words(line, all.items, count, context);
}

typedef struct Invocation {
    Command *command;
    CommandLine line;
} Invocation;

static void invoke(Workspace *workspace, void *data) {
    Invocation *invocation = data;
    invocation->line.workspace = workspace;
    invocation->line.exit_code = invocation->command(&invocation->line);
}

int run_command(Command *command, int argc, const char **argv) {
    Workspace *workspace = workspace_new();
    Invocation invocation = {command, {{argv, argc}, .exit_code = EXIT_BAD_INPUT}};
    if (!workspace_try(workspace, invoke, &invocation)) {
        fflush(stdout);
        fputs(workspace_message(workspace), stderr);
    }
    workspace_free(workspace);
    return invocation.line.exit_code;
}
