/* lockstep mutate: plants small faults in definitions, and counts those that a check notices. */
#include "base/clock.h"
#include "cli/case_flags.h"
#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/drivers/mutate/scoring.h"
#include "reports/coverage/checkout.h"
#include "reports/score.h"

/* As `coverage` names them, and not by where they were found. */
static void rename_sources(Workspace *workspace, const Checkout *checkout, const Spec *spec) {
    for (int i = 0; i < spec->sources.count; i++) {
        Source *source = (Source *)spec->sources.items[i];
        source->path = checkout_name(workspace, checkout, source->path);
    }
}

static MutationReport mutate(Workspace *workspace, CaseFlags *flags, uint64_t sample,
                             bool with_freedom) {
    Targets targets = select_targets(workspace, &flags->selection);
    const Checkout checkout =
        checkout_open(workspace, installed_path(workspace, "share/lockstep/specs"), (FileNames){0});
    Subjects subjects = load_subjects(workspace, targets);
    for (int i = 0; i < subjects.count; i++)
        rename_sources(workspace, &checkout, subjects.items[i].spec);
    double start = seconds_now();
    MutantResults mutants =
        try_mutants(workspace, &flags->settings, subjects, sample, with_freedom);
    return (MutationReport){flags->settings.seed, seconds_now() - start, .mutants = mutants,
                            .with_freedom = with_freedom};
}

int command_mutate(CommandLine *line) {
    CaseFlags flags = {0};
    uint64_t sample = UINT64_MAX;
    bool with_freedom = false;
    const char *json_path = NULL;
    const char *gates[2] = {0};
    const Option options[] = {
        {"min-score", "P", "fail unless P percent of the unexcused mutants are killed",
         .text = &gates[0]},
        {"max-excused", "P", "fail if more than P percent of all are excused", .text = &gates[1]},
        {"sample", "N", "try only N mutants, which --seed chooses", .number = &sample, .least = 1},
        {"with-freedom", NULL, "judge them as an outside library, with the spec's freedom",
         .flag = &with_freedom},
        {"json", "FILE", "write the report as JSON", .text = &json_path,
         .prepare = mark_unfinished},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Plants small faults in each definition, one at a time, and lists those\n"
                         "that the cases of a check do not notice.",
                         options};
    parse_with_case_flags(line, &flags, &usage);
    expect_writable(line, json_path);
    int least_killed = read_percentage(line, "min-score", gates[0]);
    int most_excused = read_percentage(line, "max-excused", gates[1]);
    MutationReport report = mutate(line->workspace, &flags, sample, with_freedom);
    judge_score(line->workspace, &report, least_killed, most_excused);
    print_score(stdout, line->workspace, &report);
    save_report(line->workspace, json_path, REPORT_MUTATE, &report);
    return gates_are_met(report.gates) ? EXIT_SUCCESS : EXIT_FINDING;
}
