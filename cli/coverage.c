/* lockstep coverage: counts the lines and branches that a check runs, and gates on any tracefile.
 */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "base/text_buffer.h"
#include "cli/case_flags.h"
#include "cli/checking.h"
#include "cli/commands.h"
#include "fuzz/corpus.h"
#include "fuzz/store.h"
#include "harness/drivers/coverage/measure.h"
#include "reports/coverage/host_lines.h"
#include "reports/coverage/pages.h"
#include "reports/coverage/verdict.h"
#include "reports/json.h"
#include "reports/text.h"
#include "suite/own_host.h"

typedef struct Covering {
    CaseFlags flags;
    const char *folder;
    const char *campaign;
    const char *base;
    const char *against;
    const char *against_cuda;
    Words inputs;
    Words excluded;
    Demands demands;

    Checkout checkout;
    Tracefile records;
} Covering;

static bool runs_a_check(const Covering *covering) {
    return covering->inputs.count == 0 || covering->flags.selection.names.count > 0 ||
           covering->flags.settings.outside.name;
}

static void add_records(Workspace *workspace, Covering *covering, Tracefile more) {
    for (int i = 0; i < more.count; i++)
        if (!checkout_excludes(&covering->checkout, more.items[i].path))
            APPEND(workspace, covering->records, more.items[i]);
}

/* All that can be refused quickly, before a long run. */
static void read_inputs(Workspace *workspace, Covering *covering) {
    covering->checkout = checkout_open(workspace, installed_path(workspace, "share/lockstep/specs"),
                                       covering->excluded);
    for (int i = 0; i < covering->inputs.count; i++)
        add_records(workspace, covering,
                    checkout_read_tracefile(workspace, &covering->checkout,
                                            covering->inputs.items[i], generated_names()));
    if (covering->base)
        covering->demands.changes =
            find_changes(workspace, &covering->checkout, covering->base, &covering->records);
    if (covering->folder)
        make_folders(workspace, covering->folder);
}

static const CheckReport *measure(Workspace *workspace, Covering *covering) {
    covering->flags.selection.for_outside = covering->flags.settings.outside.name;
    Subjects subjects =
        load_subjects(workspace, select_targets(workspace, &covering->flags.selection));
    const CaseSource *stored = NULL;
    if (covering->campaign) {
        store_expect_format(workspace, covering->campaign);
        stored = corpus_source(workspace, path_join(workspace, covering->campaign, "corpus"));
    }
    Tracefile measured = {0};
    const Observer observer = terminal_observer(workspace);
    int own_counts = memory_file();
    fcntl(own_counts, F_SETFL, O_APPEND);
    Outside *outside = &covering->flags.settings.outside;
    outside->is_counted = true;
    const CheckReport *check = measure_coverage(workspace, &covering->flags.settings, subjects,
                                                stored, &observer, &measured, own_counts);
    print_summary(stdout, check);
    for (int i = 0; i < measured.count; i++)
        measured.items[i].path =
            checkout_name(workspace, &covering->checkout, measured.items[i].path);
    add_records(workspace, covering, measured);
    const char *why = outside->compiled ? append_host_lines(workspace, outside->name,
                                                            outside->compiled, own_counts)
                                        : NULL;
    if (why)
        fprintf(stderr, "lockstep: the host code of %s was not counted: %s\n", outside->name, why);
    if (lseek(own_counts, 0, SEEK_END) > 0)
        add_records(
            workspace, covering,
            checkout_read_tracefile(workspace, &covering->checkout,
                                    workspace_format(workspace, "/proc/self/fd/%d", own_counts),
                                    generated_names()));
    close(own_counts);
    return check;
}

static void write_tracefile(Workspace *workspace, const char *path, const Tracefile *records) {
    TextBuffer *buffer = open_buffer(workspace, path);
    tracefile_write(buffer->stream, records);
    TextFile file = buffer_contents(workspace, buffer, path);
    write_files(workspace, &(TextFiles){&file, 1});
}

static void write_folder(Workspace *workspace, const Covering *covering,
                         const CoverageReport *report, const CheckReport *check) {
    const char *folder = covering->folder;
    write_tracefile(workspace, path_join(workspace, folder, "coverage.info"), &covering->records);
    if (check)
        save_report(workspace, path_join(workspace, folder, "check.json"), REPORT_CHECK, check);
    const char *why =
        write_coverage_pages(workspace, &covering->checkout, &covering->records, folder);
    if (why)
        fprintf(stderr, "lockstep: no pages were written: %s\n", why);
    save_report(workspace, path_join(workspace, folder, "coverage.json"), REPORT_COVERAGE, report);
}

static int cover(Workspace *workspace, Covering *covering) {
    const CheckReport *check = runs_a_check(covering) ? measure(workspace, covering) : NULL;
    if (covering->records.count == 0 && covering->demands.required.count == 0)
        reject(workspace, (Position){0}, "nothing was measured");
    tracefile_tidy(workspace, &covering->records, generated_names());
    CoverageReport report =
        judge_coverage(workspace, &covering->checkout, &covering->records, &covering->demands);
    report.has_check = check != NULL;
    if (check)
        memcpy(report.check, check->summary, sizeof report.check);
    print_coverage(stdout, workspace, &report, generated_names());
    fflush(stdout);
    if (covering->folder)
        write_folder(workspace, covering, &report, check);
    if (check && check_was_refused(check))
        return EXIT_BAD_INPUT;
    return gates_are_met(report.gates) && report.check[STATUS_FAILED] == 0 ? EXIT_SUCCESS
                                                                           : EXIT_FINDING;
}

static void complete_flags(const CommandLine *line, Covering *covering, Words only,
                           Words required) {
    Settings *settings = &covering->flags.settings;
    Runners own = RUNNER_BIT(covering->against ? HOST_LIBRARY : EMULATED_LIBRARY);
    Runners named = runners_named(only, with_traits(GENERATED) | own);
    settings->wanted =
        (only.count > 0 ? named : usual_runners()) | (settings->outside.name ? own : 0);
    covering->demands.required = required;
    /* What this machine cannot run, another one's tracefile may supply. */
    settings->required =
        covering->inputs.count > 0 ? 0 : runners_named(required, with_traits(GENERATED));
    settings->findings_folder = covering->folder
                                    ? path_join(line->workspace, covering->folder, "findings")
                                    : "lockstep-findings";
    settings->wanted |= only.count > 0 ? 0 : settings->required;
    if ((named & own || settings->known_path) && !settings->outside.name)
        usage_error(line, "`against` and --known need --against FILE or --against-cuda FILE");
    if (covering->against && covering->against_cuda)
        usage_error(line, "choose one of --against and --against-cuda");
    if (covering->against && !is_host_source(covering->against))
        usage_error(line,
                    "--against needs a C or C++ file here, since it is compiled to be counted; "
                    "for a library, give its own tracefile with --from");
    if (settings->required & ~settings->wanted)
        usage_error(line, "--only leaves out what --require asks for");
    if ((covering->demands.patch != NO_GATE) != (covering->base != NULL))
        usage_error(line, "--min-patch and --base go together");
    if (!runs_a_check(covering) &&
        (covering->campaign || only.count > 0 || settings->without_tests ||
         covering->flags.cases_given || settings->size_cap > 0))
        usage_error(line,
                    "with --from and no NAME no check runs, so nothing chooses its cases; add '*'");
}

static void mark_coverage_unfinished(Workspace *workspace, const char *folder) {
    mark_unfinished(workspace, path_join(workspace, folder, "coverage.json"));
}

static void mark_both_unfinished(Workspace *workspace, const char *folder) {
    mark_coverage_unfinished(workspace, folder);
    mark_unfinished(workspace, path_join(workspace, folder, "check.json"));
}

int command_coverage(CommandLine *line) {
    Covering covering = {.demands.groups = generated_names()};
    Words only = {0};
    Words required = {0};
    const char *gates[3] = {0};
    bool merges = false; /* if it only does, the check's report in the folder still holds */
    for (int i = 1; i < line->words.count; i++)
        merges |= strncmp(line->words.items[i], "--from", strlen("--from")) == 0;
    const Option options[] = {
        {"dir", "DIR", "write coverage.info, coverage.json and html/ there",
         .text = &covering.folder,
         .prepare = merges ? mark_coverage_unfinished : mark_both_unfinished},
        {"min-lines", "P", "fail unless P percent of lines are covered", .text = &gates[0]},
        {"min-branches", "P", "the same for branches", .text = &gates[1]},
        {"min-patch", "P", "the same for the lines that have changed", .text = &gates[2]},
        {"base", "REF", "the git branch or commit that they have changed from",
         .text = &covering.base},
        {"from", "FILE", "add this lcov tracefile; may be repeated", .words = &covering.inputs},
        {"exclude", "GLOB", "leave out these files; may be repeated", .words = &covering.excluded},
        {"corpus", "DIR", "also run the corpus in this folder of `lockstep fuzz`",
         .text = &covering.campaign},
        {"against", "FILE", "also count the lines of this C or C++ file",
         .text = &covering.against},
        {"build-flags", "FLAGS", "more words for its compiler, such as '-Iinclude -lfftw3'",
         .text = &covering.flags.settings.outside.build_flags},
        {"against-cuda", "FILE", "or this .cu file, or this library's device code, emulated",
         .text = &covering.against_cuda},
        {"known", "FILE", "excuse these known differences of that",
         .text = &covering.flags.settings.known_path},
        {"only", "IMPL", "run only reference, model, emulator, cuda or against; may be repeated",
         .words = &only, .choices = checked_names()},
        {"require", "IMPL", "fail if this implementation is not measured", .words = &required,
         .choices = generated_names()},
        {0},
    };
    const Usage usage = {
        "[NAME...]",
        "Counts the lines and branches of each spec that a check runs, in each\n"
        "specialization and implementation. With no NAME all kernels are checked,\n"
        "or none if there is --from.",
        options};
    parse_with_case_flags(line, &covering.flags, &usage);
    covering.flags.settings.outside.name =
        covering.against ? covering.against : covering.against_cuda;
    if (covering.folder && runs_a_check(&covering))
        mark_both_unfinished(line->workspace, covering.folder);
    covering.demands.lines = read_percentage(line, "min-lines", gates[0]);
    covering.demands.branches = read_percentage(line, "min-branches", gates[1]);
    covering.demands.patch = read_percentage(line, "min-patch", gates[2]);
    complete_flags(line, &covering, only, required);
    read_inputs(line->workspace, &covering);
    return cover(line->workspace, &covering);
}
