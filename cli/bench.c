/* lockstep bench: speed beside the copy ceiling and the peers. */
#include "harness/drivers/bench/bench.h"

#include "cli/checking.h"
#include "cli/commands.h"
#include "reports/json.h"
#include "reports/speed.h"

static void show_start(const SpeedReport *report) {
    print_speed_heading(stdout, report);
    fflush(stdout);
}

static void show_entry(const SpeedReport *report) {
    print_speed_entry(stdout, report);
    fflush(stdout);
}

int command_bench(CommandLine *line) {
    Bench bench = {.started = show_start, .measured = show_entry};
    const char *json_path = NULL;
    Selection selection = {0};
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
         .flag = &bench.without_peers},
        {"cpu", NULL, "time the reference, even if there is a GPU", .flag = &bench.on_cpu},
        {"against", "LIB.so", "time this library beside the reference; implies --cpu",
         .text = &bench.settings.outside.name},
        {"json", "FILE", "write the report as JSON", .text = &json_path,
         .prepare = mark_unfinished},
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
    options_parse(line, &usage, NULL);
    bench.elements = (int64_t)elements;
    bench.settings.processes = (int)jobs;
    bench.settings.time_limit = (double)seconds;
    bench.on_cpu |= bench.settings.outside.name != NULL;
    for (BenchShape shape = 0; shape < SHAPE_COUNT; shape++)
        if (shapes.count == 0 || words_have(shapes, shape_names[shape]))
            APPEND(line->workspace, bench.shapes, shape);
    selection.names = line->operands;
    selection.for_outside = bench.settings.outside.name;
    selection.request.libraries = LIBRARY_BIT(LIBRARY_CATALOGUE) | LIBRARY_BIT(LIBRARY_REFERENCE) |
                                  (bench.on_cpu ? 0 : LIBRARY_BIT(LIBRARY_CUDA));

    expect_writable(line, json_path);
    Targets targets = select_targets(line->workspace, &selection);
    if (widest)
        keep_widest(&targets);
    for (int i = 0; i < targets.count; i++)
        APPEND(line->workspace, bench.settings.jobs, ((Job){.target = targets.items[i]}));
    const SpeedReport report = bench_run(line->workspace, &bench);
    print_speed_summary(stdout, &report);
    save_report(line->workspace, json_path, REPORT_BENCH, &report);
    return report.summary[BENCH_FAILED] > 0  ? EXIT_FINDING
           : report.summary[BENCH_TIMED] > 0 ? 0
                                             : EXIT_BAD_INPUT;
}
