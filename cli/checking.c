#include "cli/checking.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pool.h"
#include "base/terminal.h"
#include "base/text_buffer.h"
#include "cli/commands.h"
#include "cli/compute_sanitizer.h"
#include "cuda/plan/explain.h"
#include "reports/junit.h"
#include "reports/text.h"
#include "suite/own_cuda.h"
#include "suite/sanitized.h"

enum {
    LONGEST_TIME_LIMIT = 86400
};

Caller checking_caller;

static bool can_write(Workspace *workspace, const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return !path || access(dirname(workspace_format(workspace, "%s", path)), W_OK) == 0;
    errno = EISDIR;
    return !S_ISDIR(status.st_mode) && access(path, W_OK) == 0;
}

void expect_writable(const CommandLine *line, const char *path) {
    if (!can_write(line->workspace, path))
        usage_error(line, "cannot write %s: %s", path, strerror(errno));
}

static Runner choose_outside(const CommandLine *line, Checking *checking) {
    Settings *settings = &checking->settings;
    const lockstep_implementation *callbacks = checking_caller.callbacks;
    const char *library = checking->against ? checking->against : checking->against_cuda;
    if (checking->against && checking->against_cuda)
        usage_error(line, "choose one of --against and --against-cuda");
    if (callbacks && library)
        usage_error(line,
                    "this program is itself the outside implementation, so it takes no other");
    if (callbacks && (settings->sanitized || checking->compute_sanitizer))
        usage_error(line, "only the lockstep command can start itself under a sanitizer");
    if (checking->compute_sanitizer && (settings->sanitized || checking->run))
        usage_error(line, "--compute-sanitizer is for `check` and `replay`, without --sanitize");
    if (checking->emulates && (!checking->against_cuda || checking->compute_sanitizer))
        usage_error(line, "--emulate is for --against-cuda, without --compute-sanitizer");
    bool is_emulated =
        checking->emulates || (checking->against_cuda && !checking->compute_sanitizer &&
                               needs_emulator(line->workspace, library));
    settings->outside =
        (Outside){callbacks ? callbacks->name : library, callbacks, &checking_caller.float_mode,
                  .build_flags = settings->outside.build_flags};
    return callbacks                ? (callbacks->on_gpu ? CUDA_CALLBACKS : HOST_CALLBACKS)
           : is_emulated            ? EMULATED_LIBRARY
           : checking->against_cuda ? CUDA_LIBRARY
                                    : HOST_LIBRARY;
}

static void complete_settings(const CommandLine *line, Checking *checking) {
    Settings *settings = &checking->settings;
    Runner chosen = choose_outside(line, checking);
    Runners outside = RUNNER_BIT(chosen);
    Runners ours = with_traits(GENERATED);
    settings->program = checking_caller.program ? checking_caller.program : program_invocation_name;
    settings->shell_command = checking_caller.shell_command;
    settings->processes = (int)checking->processes;
    settings->time_limit = (double)checking->time_limit;
    settings->required = runners_named(checking->required, ours | outside);
    settings->wanted = checking->only.count > 0 ? runners_named(checking->only, ours | outside)
                                                : usual_runners() | settings->required |
                                                      (settings->outside.name ? outside : 0);
    if (checking->compute_sanitizer && !has_trait(chosen, ON_GPU))
        settings->required |= RUNNER_BIT(CUDA); /* or it would watch nothing, and pass */
    settings->under_compute_sanitizer = checking->compute_sanitizer != NULL;
    settings->exact_device_buffers |= settings->under_compute_sanitizer;
    if ((settings->wanted | settings->required) & outside && !settings->outside.name)
        usage_error(line, "`against` needs --against LIB.so");
    if (settings->outside.name && !(settings->wanted & outside))
        usage_error(line, "--only leaves out the library of --against; add --only against");
    if (settings->required & ~settings->wanted)
        usage_error(line, "--only leaves out what --require asks for");
    if (settings->known_path && !settings->outside.name)
        usage_error(line, "--known excuses only an outside library, so it needs --against LIB.so");
    expect_writable(line, checking->json_path);
    expect_writable(line, checking->junit_path);

    /* The reference is cheap, and with it more runs share an entry of the cache. */
    checking->selection.request =
        (SuiteRequest){libraries_for(settings->wanted) | LIBRARY_BIT(LIBRARY_CATALOGUE) |
                           LIBRARY_BIT(LIBRARY_REFERENCE),
                       .needs_cuda = settings->required & with_traits(GENERATED | ON_GPU)};
}

void checking_parse(Checking *checking, const Usage *usage) {
    CommandLine *line = checking->line;
    Settings *settings = &checking->settings;
    const Option shared[] = {
        {"against", "FILE", "compare the kernels of this library, or C or C++ file, too",
         .text = &checking->against},
        {"build-flags", "FLAGS", "more words for that file's compiler, such as '-Iinclude -lfftw3'",
         .text = &settings->outside.build_flags},
        {"against-cuda", "FILE", "or the CUDA of this library or .cu file; emulated with no GPU",
         .text = &checking->against_cuda},
        {"emulate", NULL, "run that on the emulator even if there is a GPU",
         .flag = &checking->emulates},
        {"known", "FILE", "excuse these known differences of that library",
         .text = &settings->known_path},
        {"only", "IMPL", "run only reference, model, emulator, cuda or against; may be repeated",
         .words = &checking->only, .choices = checked_names()},
        {"require", "IMPL", "fail, not skip, if this implementation cannot run",
         .words = &checking->required, .choices = checked_names()},
        {"json", "FILE", "write the report as JSON", .text = &checking->json_path,
         .prepare = mark_unfinished},
        {"junit", "FILE", "write the report as JUnit XML", .text = &checking->junit_path,
         .prepare = mark_unfinished},
        {"jobs", "N", "worker processes (default: one for each core)", .letter = 'j',
         .number = &checking->processes, .least = 1, .most = MOST_PROCESSES},
        {"time-limit", "SECONDS", "for a small case, before it counts as a hang (default: 2)",
         .number = &checking->time_limit, .least = 1, .most = LONGEST_TIME_LIMIT},
        {"exact-buffers", NULL, "one device allocation for each buffer, for compute-sanitizer",
         .flag = &settings->exact_device_buffers},
        {"compute-sanitizer", "TOOL", "run under memcheck, racecheck, initcheck or synccheck",
         .text = &checking->compute_sanitizer, .choices = compute_sanitizer_tools},
        {"sanitize", NULL, "run the host's code under ASan and UBSan; `fuzz` always does",
         .flag = &settings->sanitized},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &checking->selection.suite},
        {0},
    };
    checking->time_limit = DEFAULT_TIME_LIMIT;
    settings->seed = 1;
    options_parse(line, usage, shared);
    complete_settings(line, checking);
    if (settings->sanitized)
        checking_become_sanitized(checking);
}

void checking_become_sanitized(Checking *checking) {
    const CommandLine *line = checking->line;
    const char *obstacle = become_sanitized(line->workspace, line->words.count, line->words.items);
    if (obstacle)
        usage_error(line, "%s", obstacle);
    checking->settings.sanitized = true;
}

void checking_select(Checking *checking) {
    Workspace *workspace = checking->line->workspace;
    checking->selection.names = checking->line->operands;
    checking->selection.for_outside = checking->settings.outside.name;
    Targets targets = select_targets(workspace, &checking->selection);
    for (int i = 0; i < targets.count; i++) {
        /* Whoever tests only a library of their own has no use for the plan. */
        if ((i == 0 || targets.items[i].kernel != targets.items[i - 1].kernel) &&
            checking->settings.wanted & with_traits(GENERATED) & ~RUNNER_BIT(REFERENCE))
            print_warnings(stderr, targets.items[i].kernel->plan);
        APPEND(workspace, checking->settings.jobs, ((Job){.target = targets.items[i]}));
    }
}

static void show_start(void *findings, const CheckReport *report) {
    (void)findings;
    print_heading(stdout, report);
    fflush(stdout);
}

static void show_result(void *findings, const Result *result) {
    show_progress(NULL);
    for (int i = 0; i < result->findings.count; i++) {
        if ((*(int *)findings)++ == 0)
            putchar('\n');
        print_finding(stdout, result, &result->findings.items[i]);
        putchar('\n');
    }
    fflush(stdout);
}

static void show_count(void *findings, int done, int total, int64_t cases) {
    if (done < total)
        show_progress("%d of %d checked, %lld cases, %d findings", done, total, (long long)cases,
                      *(int *)findings);
}

Observer terminal_observer(Workspace *workspace) {
    return (Observer){show_start, show_result, show_count, NEW(workspace, int)};
}

static void save_junit(Workspace *workspace, const char *path, const CheckReport *report) {
    TextBuffer *buffer = open_buffer(workspace, path);
    print_junit(buffer->stream, report);
    TextFile file = buffer_contents(workspace, buffer, path);
    if (!replace_file(path, file.text, file.size))
        reject(workspace, (Position){0}, "cannot write %s: %s", path, strerror(errno));
}

void checking_instrument(Workspace *workspace, const Settings *settings, const char *prepared) {
    TargetPointers targets = targets_of(workspace, settings);
    if (!(libraries_for(settings->wanted) & SANITIZED_LIBRARIES))
        return;
    if (prepared)
        import_instrumented(workspace, targets, prepared);
    else
        instrument_targets(workspace, targets, worker_count(settings), settings->stop);
}

int checking_run(Checking *checking) {
    Workspace *workspace = checking->line->workspace;
    if (checking->compute_sanitizer)
        enter_compute_sanitizer(workspace, checking->compute_sanitizer, checking->line->words);
    const Observer observer = terminal_observer(workspace);
    if (checking->settings.sanitized && !checking->run)
        checking_instrument(workspace, &checking->settings, NULL);
    const CheckReport *report =
        checking->run ? checking->run(workspace, checking, &observer)
                      : check_run(workspace, &checking->settings, (Sequel){0}, &observer);
    print_summary(stdout, report);
    fflush(stdout);
    if (checking->junit_path)
        save_junit(workspace, checking->junit_path, report);
    save_report(workspace, checking->json_path, report->campaign ? REPORT_FUZZ : REPORT_CHECK,
                report);
    if (report->summary[STATUS_FAILED] > 0)
        return check_was_refused(report) ? EXIT_BAD_INPUT : EXIT_FINDING;
    if (report->summary[STATUS_PASSED] > 0)
        return EXIT_SUCCESS;
    fputs("lockstep: nothing ran\n", stderr);
    return checking->only.count > 0 && !checking->run ? EXIT_SKIPPED : EXIT_BAD_INPUT;
}
