#include "harness/finding.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void release_json(void *value) {
    json_decref(value);
}

void json_keep(Workspace *workspace, json_t *value) {
    workspace_defer(workspace, release_json, value);
}

json_t *json_text(const char *text) {
    char *copy = strdup(text);
    if (!copy)
        give_up("cannot copy a message");
    for (unsigned char *at = (unsigned char *)copy; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            at[0] = at[1] = '?';
        else if ((*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f)
            *at = '?';
    }
    json_t *string = json_string(copy);
    for (char *at = copy; !string && *at; at++) /* it is not UTF-8 */
        if ((unsigned char)*at > 0x7f)
            *at = '?';
    if (!string)
        string = json_string(copy);
    free(copy);
    return string;
}

bool finding_rebuild(const Agenda *agenda, const Finding *finding, Case *c) {
    const Fault *fault = &finding->fault;
    bool deadly = KIND_BIT(fault->kind) & DEADLY_KINDS;
    Fault again;
    c->has_inputs = false;
    return finding->has_case && !(deadly && fault->party == PARTY_SPEC) &&
           agenda_begin_case(agenda, &finding->recipe, c, &again) == CASE_SOLVED &&
           case_solve(c, &again) == CASE_SOLVED;
}

int64_t finding_elements(const Agenda *agenda, const Finding *finding, Case *c) {
    finding_rebuild(agenda, finding, c);
    return case_extent(c).elements;
}

static const char *shell_word(Workspace *workspace, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    if (*word == '-') /* a path that would read as a flag */
        word = workspace_format(workspace, "./%s", word);
    if (*word && !word[strspn(word, plain)])
        return word;
    char *quoted = workspace_allocate(workspace, 4 * strlen(word) + 3, 1);
    char *end = stpcpy(quoted, "'");
    for (; *word; word++)
        end = stpcpy(end, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    stpcpy(end, "'");
    return quoted;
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
static const char *replay_command(const Agenda *agenda, const Finding *finding, const char *file) {
    Workspace *workspace = agenda->workspace;
    const Plan *plan = agenda->plan;
    const Target *target = &agenda->job->target;
    const Suite *suite = target->suite;
    const char *command =
        with(workspace, shell_word(workspace, plan->program), "", file ? "replay" : "check");
    if (file || !suite->from_spec_files)
        command = with(workspace, command, "", file ? file : target->specialization->symbol);
    if (suite->from_spec_files)
        command = with(workspace, command, file ? "--spec" : "", target->kernel->file);
    if (suite->was_chosen)
        command = with(workspace, command, "--suite", suite->folder);
    if (!file) {
        command = with(workspace, command, "--vectors", plan->vectors_path);
        command = with_number(workspace, command, "--seed", (int64_t)plan->seed, -1);
        command = with_number(workspace, command, "--cases", plan->cases, DEFAULT_CASES);
        command = with_number(workspace, command, "--max-size", plan->size_cap, 0);
        command = with_number(workspace, command, "--elements", plan->elements, 0);
    }
    command = with_number(workspace, command, "--time-limit", (int64_t)plan->time_limit,
                          DEFAULT_TIME_LIMIT);
    if (finding->fault.party == PARTY_AGAINST && !plan->outside.callbacks)
        command = with(workspace, command, plan->outside.on_gpu ? "--against-cuda" : "--against",
                       plan->against);
    if (plan->sanitized)
        command = workspace_format(workspace, "%s --sanitize", command);
    if (finding->fault.kind == FAULT_CONDITION)
        command = with(workspace, command, "--known", plan->known_path);
    if (finding->fault.party == PARTY_CUDA)
        command = workspace_format(workspace, "%s --require cuda", command);
    if (runs_on_gpu(&plan->outside, finding->fault.party) && plan->exact_device_buffers)
        command = workspace_format(workspace, "%s --exact-buffers", command);
    return command;
}

static const char *describe_case(const Agenda *agenda, const Finding *finding) {
    Workspace *workspace = agenda->workspace;
    const Listed *listed = agenda_listed(agenda, finding->recipe.index);
    if (!listed)
        return finding->fuzzed ? "shrunk from a fuzzed case"
                               : workspace_format(workspace, "shrunk from drawn case %" PRId64,
                                                  finding->recipe.index - agenda->listed.count);
    const WrittenCase *written = &listed->written;
    if (listed->origin == ORIGIN_VECTOR)
        return workspace_format(workspace, "case %d of %s in %s", listed->number,
                                agenda->job->target.kernel->name, written->position.source->path);
    return workspace_format(workspace, "%s:%d%s%s", written->position.source->path,
                            written->position.line, written->name ? ": " : "",
                            written->name ? written->name : "");
}

static json_t *describe_difference(const Difference *difference, const Target *target) {
    json_t *expected = json_array();
    json_t *actual = json_array();
    for (int i = 0; i < difference->excerpt_length; i++) {
        json_array_append_new(expected, json_text(difference->expected[i]));
        json_array_append_new(actual, json_text(difference->actual[i]));
    }
    return json_pack("{s:s, s:o*, s:I, s:I, s:I, s:o, s:o}", "argument",
                     target->specialization->arguments[difference->argument].name, "row",
                     difference->row < 0 ? NULL : json_integer(difference->row), "index",
                     (json_int_t)difference->index, "length", (json_int_t)difference->length,
                     "excerpt_start", (json_int_t)difference->excerpt_start, "expected", expected,
                     "actual", actual);
}

json_t *finding_publish(const Agenda *agenda, const Finding *finding, const char *folder, Case *c) {
    const Fault *fault = &finding->fault;
    json_t *entry = json_pack("{s:s, s:s, s:o, s:b}", "implementation", party_name(fault->party),
                              "kind", fault_kind_name(fault->kind), "detail",
                              json_text(fault->detail), "flaky", finding->flaky);
    bool solved = finding_rebuild(agenda, finding, c);
    if (finding->has_case)
        json_object_set_new(entry, "case", json_text(describe_case(agenda, finding)));
    if (c->has_inputs) {
        Extent extent = case_extent(c);
        json_object_set_new(entry, "longest", json_integer(extent.longest));
        json_object_set_new(entry, "elements", json_integer(extent.elements));
        json_object_set_new(entry, "inputs", display_inputs(c));
        json_object_set_new(entry, "lists", display_lists(c));
    }
    if (fault->difference.present)
        json_object_set_new(entry, "difference",
                            describe_difference(&fault->difference, &agenda->job->target));
    if (*finding->printed)
        json_object_set_new(entry, "printed", json_text(finding->printed));

    const char *file = agenda->job->saved ? agenda->job->saved->position.source->path : NULL;
    /* A wrong listed answer is already on file, and a copy would hold the definition's instead. */
    if (!file && folder && c->has_inputs && fault->kind != FAULT_TEST &&
        fault->kind != FAULT_DROPPED) {
        file = finding_save(agenda->workspace, folder, finding, c, solved);
        if (!file)
            json_object_set_new(
                entry, "not_saved",
                json_text(workspace_format(agenda->workspace, "%s: %s", folder, strerror(errno))));
    }
    if (file)
        json_object_set_new(entry, "file", json_text(file));
    json_object_set_new(entry, "replay", json_text(replay_command(agenda, finding, file)));
    return entry;
}
