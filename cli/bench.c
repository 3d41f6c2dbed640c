/* lockstep bench: speed beside the copy ceiling and the peers. */
#include "harness/bench/bench.h"

#include <errno.h>
#include <string.h>

#include "cli/checking.h"
#include "cli/commands.h"
#include "reports/fields.h"
#include "reports/speed.h"

typedef struct Benching {
    BenchPlan plan;
    const char *json_path;
    json_t *report;
} Benching;

static void show_start(const json_t *report) {
    print_speed_heading(stdout, report);
    fflush(stdout);
}

static void show_entry(const json_t *report, const json_t *entry) {
    print_speed_entry(stdout, report, entry);
    fflush(stdout);
}

static void run_and_report(Workspace *workspace, void *data) {
    Benching *benching = data;
    const BenchObserver observer = {show_start, show_entry};
    benching->report = bench_run(workspace, &benching->plan, &observer);
    print_speed_summary(stdout, benching->report);
    write_report(workspace, benching->json_path, benching->report, print_json);
}

static void choose_shapes(Workspace *workspace, Words names, BenchPlan *plan) {
    for (BenchShape shape = 0; shape < SHAPE_COUNT; shape++) {
        bool wanted = names.count == 0;
        for (int i = 0; i < names.count; i++)
            wanted |= strcmp(names.items[i], shape_names[shape]) == 0;
        if (wanted)
            APPEND(workspace, plan->shapes, shape);
    }
}

static int run_bench(Workspace *workspace, Benching *benching) {
    int exit_code = EXIT_BAD_INPUT;
    if (try_or_complain(workspace, run_and_report, benching)) {
        const json_t *summary = json_object_get(benching->report, "summary");
        exit_code = number_field(summary, "failed") > 0  ? EXIT_FINDING
                    : number_field(summary, "timed") > 0 ? 0
                                                         : EXIT_BAD_INPUT;
    }
    json_decref(benching->report);
    return exit_code;
}

int command_bench(int argc, const char **argv) {
    Benching benching = {0};
    BenchPlan *plan = &benching.plan;
    Selection selection = {.request = {.without_model = true}};
    Words shapes = {0};
    uint64_t elements = 100000000;
    uint64_t jobs = 1;
    uint64_t seconds = 120;
    bool widest = false;
    const Option options[] = {
        {"shape", "NAME", "only poisson10, tiny, thousand, powerlaw or giant; may be repeated",
         .words = &shapes, .choices = shape_names},
        {"elements", "N", "the size of each workload (default: 100000000)", .number = &elements,
         .least = 1, .most = UINT64_C(1) << 36},
        {"widest", NULL, "of each kernel, only the specialization with the widest types",
         .flag = &widest},
        {"no-peers", NULL, "leave out thread-per-list and CUB, which can take seconds a call",
         .flag = &plan->without_peers},
        {"cpu", NULL, "time the reference, even if there is a GPU", .flag = &plan->on_cpu},
        {"against", "LIB.so", "time this library beside the reference; implies --cpu",
         .text = &plan->against},
        {"json", "FILE", "write the report as JSON", .text = &benching.json_path},
        {"jobs", "N", "processes that prepare workloads; one times at a time (default: 1)",
         .letter = 'j', .number = &jobs, .least = 1, .most = 256},
        {"time-limit", "SECONDS", "for any one step, before it counts as a hang (default: 120)",
         .number = &seconds, .least = 1, .most = 86400},
        {"suite", "DIR", "the folder of libraries to use, in place of the shipped one",
         .text = &selection.suite},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Times kernels beside a plain copy and beside their peers, on the GPU if "
                         "there is one.\nNAME is a kernel, a specialization, a glob or a spec "
                         "file; with none, all are timed.",
                         options};
    CommandLine line;
    if (!options_parse(&line, &usage, argc, argv))
        return line.exit_code;
    plan->elements = (int64_t)elements;
    plan->jobs = (int)jobs;
    plan->seconds = (unsigned)seconds;
    plan->on_cpu |= plan->against != NULL;
    choose_shapes(line.workspace, shapes, plan);
    selection.names = line.operands;
    selection.request.cuda = plan->on_cpu ? CUDA_NEVER : CUDA_IF_GPU;

    int exit_code = EXIT_BAD_INPUT;
    if (!can_write(line.workspace, benching.json_path)) {
        usage_error(&line, "cannot write %s: %s", benching.json_path, strerror(errno));
    } else if (select_targets(line.workspace, &selection, &plan->targets)) {
        if (widest)
            keep_widest(&plan->targets);
        exit_code = run_bench(line.workspace, &benching);
    }
    options_free(&line);
    return exit_code;
}
