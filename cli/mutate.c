/* lockstep mutate: plants small faults in definitions, and counts those that a check notices. */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "cli/checking.h"
#include "cli/commands.h"
#include "cli/compile/batches.h"
#include "cli/compile/render.h"
#include "cli/subjects.h"
#include "harness/lanes.h"
#include "reports/coverage/checkout.h"
#include "reports/mutation/score.h"

typedef struct Mutating {
    CommandLine line;
    CaseFlags flags;
    uint64_t sample;
    const char *json_path;
    int least_killed;
    int most_excused;
    Subjects subjects;
    int exit_code;
} Mutating;

/* Takes kernels from `*next` on. */
static Batch render_batch(Workspace *workspace, Quarries quarries, int *next) {
    LIST(const Spec *) specs = {0};
    for (int size = 0; *next < quarries.count && size < SPECIALIZATIONS_IN_A_BATCH; ++*next) {
        const Quarry *quarry = &quarries.items[*next];
        const Spec *planted = plant_mutants(workspace, quarry->spec, quarry->mutants);
        APPEND(workspace, specs, planted);
        size += planted->specializations.count;
    }
    const Unit unit = {"suite", specs.items, specs.count};
    Batch batch = {0};
    render_part(workspace, &unit, PART_CATALOGUE, &batch.sources);
    render_part(workspace, &unit, PART_CHECKED, &batch.sources);
    prefix_last_file(workspace, &batch.sources, mutants_prelude);
    return batch;
}

static void build_mutants(Workspace *workspace, const Plan *plan, Quarries quarries) {
    LIST(Batch) batches = {0};
    for (int next = 0; next < quarries.count;) {
        Batch batch = render_batch(workspace, quarries, &next);
        APPEND(workspace, batches, batch);
    }
    compile_batches(
        workspace, batches.items, batches.count,
        (SuiteRequest){.cuda = CUDA_NEVER, .without_model = true, .without_reference = true},
        plan->processes > 0 ? plan->processes : core_count());
    Quarry *quarry = quarries.items;
    for (int i = 0; i < batches.count; i++) {
        const char *folder = batches.items[i].folder;
        const ls_catalogue *catalogue = suite_open(workspace, folder)->catalogue;
        void *library = dlopen(path_join(workspace, folder, "liblockstep-catalogue.so"), RTLD_NOW);
        for (int k = 0; k < catalogue->kernel_count; k++, quarry++) {
            quarry->planted = catalogue->kernels[k];
            quarry->mutant_switch = dlsym(library, MUTANT_SWITCH);
        }
    }
}

/* As `coverage` names them, and not by where they were found. */
static void rename_sources(Workspace *workspace, const Checkout *checkout, const Spec *spec) {
    for (int i = 0; i < spec->sources.count; i++) {
        Source *source = (Source *)spec->sources.items[i];
        source->path = checkout_name(workspace, checkout, source->path);
    }
}

static void mutate(Workspace *workspace, void *data) {
    Mutating *mutating = data;
    const Plan *plan = &mutating->flags.plan;
    const Checkout checkout =
        checkout_open(workspace, installed_path(workspace, "share/lockstep/specs"), (FileNames){0});
    Quarries quarries = {0};
    for (int i = 0; i < mutating->subjects.count; i++) {
        const Subject *subject = &mutating->subjects.items[i];
        rename_sources(workspace, &checkout, subject->spec);
        Quarry quarry = {subject->spec, list_mutants(workspace, subject->spec),
                         .targets = subject->targets};
        APPEND(workspace, quarries, quarry);
    }
    sample_mutants(workspace, &quarries, mutating->sample, plan->seed);
    if (quarries.count == 0)
        reject(workspace, (Position){0}, "these definitions have no mutants");
    build_mutants(workspace, plan, quarries);
    json_t *report = score_mutants(workspace, plan, quarries);
    judge_score(report, mutating->least_killed, mutating->most_excused);
    print_score(stdout, workspace, report);
    write_report(workspace, mutating->json_path, report, print_json);
    mutating->exit_code = gates_are_met(report) ? EXIT_SUCCESS : EXIT_FINDING;
}

int command_mutate(int argc, const char **argv) {
    Mutating mutating = {.sample = UINT64_MAX, .exit_code = EXIT_BAD_INPUT};
    const char *gates[2] = {0};
    const Option options[] = {
        {"min-score", "P", "fail unless P percent of the unexcused mutants are killed",
         .text = &gates[0]},
        {"max-excused", "P", "fail if more than P percent of all are excused", .text = &gates[1]},
        {"sample", "N", "try only N mutants, which --seed chooses", .number = &mutating.sample,
         .least = 1},
        {"json", "FILE", "write the report as JSON", .text = &mutating.json_path},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Plants small faults in each definition, one at a time, and lists those\n"
                         "that the cases of a check do not notice.",
                         options};
    CommandLine *line = &mutating.line;
    if (!parse_with_case_flags(line, &mutating.flags, &usage, argc, argv))
        return line->exit_code;
    if (!can_write(line->workspace, mutating.json_path))
        usage_error(line, "cannot write %s: %s", mutating.json_path, strerror(errno));
    else if (read_percentage(line, "min-score", gates[0], &mutating.least_killed) &&
             read_percentage(line, "max-excused", gates[1], &mutating.most_excused) &&
             select_subjects(line->workspace, &mutating.flags.selection, &mutating.subjects))
        try_or_complain(line->workspace, mutate, &mutating);
    options_free(line);
    return mutating.exit_code;
}
