#include "cli/subjects.h"

#include <errno.h>

#include "harness/lanes.h"
#include "reports/gate.h"

bool parse_with_case_flags(CommandLine *line, CaseFlags *flags, const Usage *usage, int argc,
                           const char **argv) {
    Plan *plan = &flags->plan;
    const Option shared[] = {
        {"seed", "N", "decides every drawn case (default: 1)", .number = &plan->seed,
         .most = INT64_MAX},
        {"cases", "N", "cases to draw for each specialization; 0 for none", .number = &flags->cases,
         .most = LS_LARGEST_SIZE, .given = &flags->cases_given},
        {"max-size", "N", "draw no case with more than about N lists or elements",
         .number = &flags->size_cap, .least = 1, .most = LS_LARGEST_SIZE},
        {"no-tests", NULL, "leave out the specs' own tests", .flag = &plan->without_tests},
        {"jobs", "N", "processes (default: one for each core)", .letter = 'j',
         .number = &flags->processes, .least = 1, .most = MOST_PROCESSES},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &flags->selection.suite},
        {0},
    };
    plan->seed = 1;
    if (!options_parse_with(line, usage, shared, argc, argv))
        return false;
    plan->cases = flags->cases_given ? (int64_t)flags->cases : DEFAULT_CASES;
    plan->size_cap = (int64_t)flags->size_cap;
    plan->processes = (int)flags->processes;
    plan->time_limit = DEFAULT_TIME_LIMIT;
    plan->program = program_invocation_name;
    flags->selection.names = line->operands;
    flags->selection.request =
        (SuiteRequest){.cuda = CUDA_NEVER, .without_model = true, .without_reference = true};
    return true;
}

typedef struct Loading {
    Targets targets;
    Subjects *subjects;
} Loading;

static void load_subjects(Workspace *workspace, void *data) {
    const Loading *loading = data;
    Subjects *subjects = loading->subjects;
    for (int i = 0; i < loading->targets.count; i++) {
        const ls_kernel *kernel = loading->targets.items[i].kernel;
        int index = 0;
        while (index < subjects->count && subjects->items[index].targets.items->kernel != kernel)
            index++;
        if (index == subjects->count) {
            const char *path = find_spec(workspace, kernel);
            if (!path)
                reject(workspace, (Position){0},
                       "%s has moved or changed since it was built; rebuild, or name the file",
                       kernel->file);
            Subject subject = {.spec = spec_load(workspace, path)};
            APPEND(workspace, *subjects, subject);
        }
        APPEND(workspace, subjects->items[index].targets, loading->targets.items[i]);
    }
    for (int i = 0; i < subjects->count; i++)
        for (int k = 0; k < i; k++)
            unit_check(workspace,
                       &(Unit){"suite",
                               (const Spec *[]){subjects->items[k].spec, subjects->items[i].spec},
                               2});
}

bool select_subjects(Workspace *workspace, const Selection *selection, Subjects *subjects) {
    Loading loading = {.subjects = subjects};
    return select_targets(workspace, selection, &loading.targets) &&
           try_or_complain(workspace, load_subjects, &loading);
}

bool read_percentage(const CommandLine *line, const char *flag, const char *text, int *hundredths) {
    if (percentage_parse(text, hundredths))
        return true;
    usage_error(line, "--%s takes a percentage from 0 to 100 with up to two decimals, not `%s`",
                flag, text);
    return false;
}
