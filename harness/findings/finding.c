#include "harness/findings/finding.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/json.h"

bool finding_rebuild(const CaseList *cases, const FaultyCase *faulty, Case *c) {
    const Fault *fault = &faulty->fault;
    bool deadly = KIND_BIT(fault->kind) & DEADLY_KINDS;
    Fault again;
    c->has_inputs = false;
    return faulty->has_case && !(deadly && faulty->blamed == THE_SPEC) &&
           cases_begin(cases, &faulty->key, c, &again) == CASE_SOLVED &&
           case_solve(c, true, &again) == CASE_SOLVED;
}

static const char *quoted(Workspace *workspace, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    if (*word && !word[strspn(word, plain)])
        return word;
    char *text = workspace_allocate(workspace, 4 * strlen(word) + 3, 1);
    char *end = stpcpy(text, "'");
    for (; *word; word++)
        end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    stpcpy(end, "'");
    return text;
}

/* A path must not read as a flag. */
static const char *shell_word(Workspace *workspace, const char *word) {
    return quoted(workspace, *word == '-' ? workspace_format(workspace, "./%s", word) : word);
}

/* Appends `flag` and `value`. Without a value, appends nothing. */
static const char *with(Workspace *workspace, const char *command, const char *flag,
                        const char *value) {
    return value ? workspace_format(workspace, "%s %s%s%s", command, flag, *flag ? " " : "",
                                    shell_word(workspace, value))
                 : command;
}

static const char *with_number(Workspace *workspace, const char *command, const char *flag,
                               int64_t value, int64_t usual) {
    return value == usual ? command
                          : workspace_format(workspace, "%s %s %" PRId64, command, flag, value);
}

/* With no file to replay, the command checks the specialization again. */
static const char *replay_command(const CaseList *cases, const FaultyCase *faulty,
                                  const char *file) {
    Workspace *workspace = cases->workspace;
    const Settings *settings = cases->settings;
    const Target *target = &cases->job->target;
    const Suite *suite = target->suite;
    const char *command = settings->shell_command ? settings->shell_command
                                                  : shell_word(workspace, settings->program);
    command = with(workspace, command, "", file ? "replay" : "check");
    if (file || !suite->from_spec_files)
        command = with(workspace, command, "", file ? file : target->specialization->symbol);
    if (suite->from_spec_files)
        command = with(workspace, command, file ? "--spec" : "", target->kernel->file);
    for (int i = 0; file && i < faulty->earlier.count; i++) {
        const Target *other = &faulty->earlier.items[i]->job->target;
        const char *spec = with(workspace, "", "--spec", other->kernel->file);
        if (other->suite->from_spec_files && !strstr(command, spec) && !settings->outside.compiled)
            command = workspace_format(workspace, "%s%s", command, spec);
    }
    /* A source file may include the header of each spec that it was compiled with. */
    bool needs_headers =
        suite->from_spec_files && has_trait(faulty->blamed, OUTSIDE) && settings->outside.compiled;
    for (int k = 0; needs_headers && k < suite->catalogue->kernel_count; k++)
        if (suite->catalogue->kernels[k] != target->kernel)
            command =
                with(workspace, command, file ? "--spec" : "", suite->catalogue->kernels[k]->file);
    if (suite->was_chosen)
        command = with(workspace, command, "--suite", suite->folder);
    if (!file) {
        command = with(workspace, command, "--vectors", settings->vectors_path);
        command = with_number(workspace, command, "--seed", (int64_t)settings->seed, -1);
        if (!settings->stop) /* a campaign has no number of cases, and a check needs some */
            command = with_number(workspace, command, "--cases", settings->cases, DEFAULT_CASES);
        command = with_number(workspace, command, "--max-size", settings->size_cap, 0);
        command = with_number(workspace, command, "--elements", settings->elements, 0);
    }
    command = with_number(workspace, command, "--time-limit", (int64_t)settings->time_limit,
                          DEFAULT_TIME_LIMIT);
    bool is_emulated = has_trait(faulty->blamed, EMULATED);
    bool on_gpu = has_trait(faulty->blamed, ON_GPU);
    if (has_trait(faulty->blamed, OUTSIDE) && !settings->outside.callbacks)
        command = with(workspace, command, on_gpu || is_emulated ? "--against-cuda" : "--against",
                       settings->outside.name);
    if (has_trait(faulty->blamed, OUTSIDE) && settings->outside.build_flags)
        command = workspace_format(workspace, "%s --build-flags %s", command,
                                   quoted(workspace, settings->outside.build_flags));
    if (settings->sanitized)
        command = workspace_format(workspace, "%s --sanitize", command);
    if (faulty->fault.kind == FAULT_CONDITION)
        command = with(workspace, command, "--known", settings->known_path);
    if (is_emulated && has_trait(faulty->blamed, OUTSIDE))
        command = workspace_format(workspace, "%s --emulate", command);
    if ((on_gpu || is_emulated) && has_trait(faulty->blamed, GENERATED))
        command = with(workspace, command, "--require", runner_name(faulty->blamed));
    if (on_gpu && settings->exact_device_buffers)
        command = workspace_format(workspace, "%s --exact-buffers", command);
    return command;
}

static const char *describe_case(const CaseList *cases, const FaultyCase *faulty) {
    Workspace *workspace = cases->workspace;
    const Listed *listed = cases_listed(cases, faulty->key.index);
    if (!listed)
        return faulty->key.index == FUZZED
                   ? "shrunk from a fuzzed case"
                   : workspace_format(workspace, "shrunk from drawn case %" PRId64,
                                      faulty->key.index - cases->listed.count);
    const WrittenCase *written = &listed->written;
    if (listed->origin == ORIGIN_VECTOR)
        return workspace_format(workspace, "case %d of %s in %s", listed->number,
                                cases->job->target.kernel->name, written->position.source->path);
    return workspace_format(workspace, "%s:%d%s%s", written->position.source->path,
                            written->position.line, written->name ? ": " : "",
                            written->name ? written->name : "");
}

Finding finding_publish(Workspace *workspace, const CaseList *cases, const FaultyCase *faulty,
                        const char *folder) {
    const Fault *fault = &faulty->fault;
    Case c = {0};
    bool solved = finding_rebuild(cases, faulty, &c);
    Extent extent = case_extent(&c);
    Finding finding = {
        .implementation = runner_name(faulty->blamed),
        .kind = fault->kind,
        .detail = printable(workspace, fault->detail),
        .flaky = faulty->flaky,
        .earlier_calls = faulty->earlier.count,
        .origin = printable(workspace, faulty->has_case ? describe_case(cases, faulty) : NULL),
        .has_inputs = c.has_inputs,
        .longest = extent.longest,
        .elements = extent.elements,
        .difference = fault->difference,
        .printed = printable(workspace, *faulty->printed ? faulty->printed : NULL),
    };
    if (c.has_inputs) {
        finding.inputs = display_inputs(workspace, &c);
        finding.lists = c.has_sparse_input ? (NamedTexts){0} : display_lists(workspace, &c);
    }
    const char *file = cases->job->saved ? cases->job->saved->position.source->path : NULL;
    /* A wrong listed answer is already on file, and a copy would hold the definition's instead. */
    if (!file && folder && c.has_inputs && fault->kind != FAULT_TEST &&
        fault->kind != FAULT_DROPPED) {
        file = finding_save(cases, folder, faulty, &c, solved);
        if (!file)
            finding.not_saved = printable(
                workspace, workspace_format(cases->workspace, "%s: %s", folder, strerror(errno)));
    }
    finding.file = printable(workspace, file);
    finding.replay = printable(workspace, replay_command(cases, faulty, file));
    case_free(&c);
    return finding;
}
