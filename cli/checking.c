#include "cli/checking.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/compute_sanitizer.h"
#include "cli/sanitized.h"
#include "harness/files.h"
#include "harness/lanes.h"
#include "reports/fields.h"
#include "reports/junit.h"
#include "reports/text.h"

enum {
    LONGEST_TIME_LIMIT = 86400
};

Host checking_host;

Parties parties_named(Words names) {
    Parties parties = 0;
    for (int i = 0; i < names.count; i++)
        for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
            if (strcmp(names.items[i], party_name(party)) == 0)
                parties |= PARTY_BIT(party);
    return parties;
}

bool can_write(Workspace *workspace, const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return !path || access(dirname(workspace_format(workspace, "%s", path)), W_OK) == 0;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
}

/* Returns what is wrong with the flags, or NULL. */
static const char *choose_outside(Checking *checking) {
    Plan *plan = &checking->plan;
    const lockstep_implementation *callbacks = checking_host.callbacks;
    if (plan->against && checking->against_cuda)
        return "choose one of --against and --against-cuda";
    if (callbacks && (plan->against || checking->against_cuda))
        return "this program is itself the outside implementation, so it takes no other";
    if (callbacks && (plan->sanitized || checking->compute_sanitizer))
        return "only the lockstep command can start itself under a sanitizer";
    if (checking->compute_sanitizer && (plan->sanitized || checking->run))
        return "--compute-sanitizer is for `check` and `replay`, without --sanitize";
    if (callbacks || checking->against_cuda) {
        plan->against = callbacks ? callbacks->name : checking->against_cuda;
        plan->outside = (Outside){!callbacks || callbacks->on_gpu, callbacks};
    }
    return NULL;
}

/* The same. */
static const char *complete_plan(Checking *checking) {
    Workspace *workspace = checking->line.workspace;
    Plan *plan = &checking->plan;
    Parties outside = PARTY_BIT(PARTY_AGAINST);
    const char *complaint = choose_outside(checking);
    if (complaint)
        return complaint;
    plan->program = checking_host.program ? checking_host.program : program_invocation_name;
    plan->processes = (int)checking->processes;
    plan->time_limit = (double)checking->time_limit;
    plan->required = parties_named(checking->required);
    plan->wanted = checking->only.count > 0 ? parties_named(checking->only)
                                            : (outside - 1) | (plan->against ? outside : 0);
    if (checking->compute_sanitizer && !plan->outside.on_gpu)
        plan->required |= PARTY_BIT(PARTY_CUDA); /* or it would watch nothing, and pass */
    plan->under_compute_sanitizer = checking->compute_sanitizer != NULL;
    plan->exact_device_buffers |= plan->under_compute_sanitizer;
    if ((plan->wanted | plan->required) & outside && !plan->against)
        return "`against` needs --against LIB.so";
    if (plan->against && !(plan->wanted & outside))
        return "--only leaves out the library of --against; add --only against";
    if (plan->required & ~plan->wanted)
        return "--only leaves out what --require asks for";
    if (plan->known_path && !plan->against)
        return "--known excuses only an outside library, so it needs --against LIB.so";
    const char *reports[] = {checking->json_path, checking->junit_path};
    for (size_t i = 0; i < sizeof reports / sizeof *reports; i++)
        if (!can_write(workspace, reports[i]))
            return workspace_format(workspace, "cannot write %s: %s", reports[i], strerror(errno));

    Parties cuda = PARTY_BIT(PARTY_CUDA);
    checking->selection.request.without_model = !(plan->wanted & PARTY_BIT(PARTY_MODEL));
    /* Outside CUDA gets its memory and its stream from our own CUDA library. */
    bool uses_gpu = plan->wanted & cuda || plan->outside.on_gpu;
    checking->selection.request.cuda = plan->required & cuda ? CUDA_REQUIRED
                                       : uses_gpu            ? CUDA_IF_GPU
                                                             : CUDA_NEVER;
    return NULL;
}

bool checking_parse(Checking *checking, const Usage *usage, int argc, const char **argv) {
    Plan *plan = &checking->plan;
    const Option shared[] = {
        {"against", "LIB.so", "compare this library's kernels too", .text = &plan->against},
        {"against-cuda", "LIB.so", "or this one's, which take a stream and device pointers",
         .text = &checking->against_cuda},
        {"known", "FILE", "excuse these known differences of that library",
         .text = &plan->known_path},
        {"only", "IMPL", "run only reference, model, cuda or against; may be repeated",
         .words = &checking->only, .choices = implementation_names},
        {"require", "IMPL", "fail, not skip, if this implementation cannot run",
         .words = &checking->required, .choices = implementation_names},
        {"json", "FILE", "write the report as JSON", .text = &checking->json_path},
        {"junit", "FILE", "write the report as JUnit XML", .text = &checking->junit_path},
        {"jobs", "N", "worker processes (default: one for each core)", .letter = 'j',
         .number = &checking->processes, .least = 1, .most = MOST_PROCESSES},
        {"time-limit", "SECONDS", "for a small case, before it counts as a hang (default: 2)",
         .number = &checking->time_limit, .least = 1, .most = LONGEST_TIME_LIMIT},
        {"exact-buffers", NULL, "one device allocation for each buffer, for compute-sanitizer",
         .flag = &plan->exact_device_buffers},
        {"compute-sanitizer", "TOOL", "run under memcheck, racecheck, initcheck or synccheck",
         .text = &checking->compute_sanitizer, .choices = compute_sanitizer_tools},
        {"sanitize", NULL, "run the host's code under ASan and UBSan; `fuzz` always does",
         .flag = &plan->sanitized},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &checking->selection.suite},
        {0},
    };
    checking->time_limit = DEFAULT_TIME_LIMIT;
    checking->words = (Words){argv, argc};
    plan->seed = 1;
    if (!options_parse_with(&checking->line, usage, shared, argc, argv))
        return false;
    const char *complaint = complete_plan(checking);
    if (!complaint && plan->sanitized)
        complaint = become_sanitized(checking->line.workspace, argc, argv);
    if (!complaint)
        return true;
    int exit_code = usage_error(&checking->line, "%s", complaint);
    options_free(&checking->line);
    checking->line.exit_code = exit_code;
    return false;
}

bool checking_select(Checking *checking) {
    Workspace *workspace = checking->line.workspace;
    Targets targets = {0};
    checking->selection.names = checking->line.operands;
    const lockstep_implementation *callbacks = checking->plan.outside.callbacks;
    if (checking->line.operands.count == 0 && callbacks)
        for (const char *const *name = callbacks->names; name && *name; name++)
            APPEND(workspace, checking->selection.names, *name);
    if (!select_targets(workspace, &checking->selection, &targets))
        return false;
    for (int i = 0; i < targets.count; i++)
        APPEND(workspace, checking->plan.jobs, ((Job){.target = targets.items[i]}));
    return true;
}

typedef struct Session {
    Checking *checking;
    json_t *report;
} Session;

typedef struct Screen {
    bool on_terminal;
    int findings;
} Screen;

static void show_start(void *context, const json_t *report) {
    (void)context;
    print_heading(stdout, report);
    fflush(stdout);
}

static void show_progress(void *context, const json_t *entry, int done, int total) {
    Screen *screen = context;
    if (screen->on_terminal)
        fputs("\r\033[K", stderr);
    size_t i = 0;
    json_t *finding = NULL;
    json_array_foreach(json_object_get(entry, "findings"), i, finding) {
        if (screen->findings++ == 0)
            putchar('\n');
        print_finding(stdout, entry, finding);
        putchar('\n');
    }
    fflush(stdout);
    if (screen->on_terminal && done < total)
        fprintf(stderr, "%d of %d checked, %d findings", done, total, screen->findings);
}

Observer terminal_observer(Workspace *workspace) {
    Screen *screen = NEW(workspace, Screen);
    screen->on_terminal = isatty(STDERR_FILENO);
    return (Observer){show_start, show_progress, screen};
}

void print_json(FILE *out, const json_t *report) {
    json_dumpf(report, out, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', out);
}

void write_report(Workspace *workspace, const char *path, const json_t *report,
                  void (*print)(FILE *, const json_t *)) {
    if (!path)
        return;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out)
        print(out, report);
    bool written = out && fclose(out) == 0 && replace_file(path, text, size);
    free(text);
    if (!written)
        reject(workspace, (Position){0}, "cannot write %s: %s", path, strerror(errno));
}

static void run_and_report(Workspace *workspace, void *data) {
    Session *session = data;
    Checking *checking = session->checking;
    if (checking->compute_sanitizer)
        enter_compute_sanitizer(workspace, checking->compute_sanitizer, checking->words.count,
                                checking->words.items);
    const Observer observer = terminal_observer(workspace);
    if (checking->plan.sanitized && !checking->run)
        instrument_jobs(workspace, &checking->plan, NULL);
    session->report = checking->run ? checking->run(workspace, checking, &observer)
                                    : check_run(workspace, &checking->plan, &observer);
    print_summary(stdout, session->report);
    fflush(stdout);
    write_report(workspace, checking->json_path, session->report, print_json);
    write_report(workspace, checking->junit_path, session->report, print_junit);
}

int checking_run(Checking *checking) {
    Session session = {.checking = checking};
    if (!try_or_complain(checking->line.workspace, run_and_report, &session))
        return EXIT_BAD_INPUT;
    const json_t *summary = json_object_get(session.report, "summary");
    if (number_field(summary, "failed") > 0)
        return EXIT_FINDING;
    if (number_field(summary, "passed") > 0)
        return EXIT_SUCCESS;
    fputs("lockstep: nothing ran\n", stderr);
    return checking->only.count > 0 && !checking->run ? EXIT_SKIPPED : EXIT_BAD_INPUT;
}
