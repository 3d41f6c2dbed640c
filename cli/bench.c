/* lockstep bench: speed beside the copy ceiling and the peers. */
#include "harness/drivers/bench/bench.h"

#include "cli/checking.h"
#include "cli/commands.h"
#include "harness/findings/saved.h"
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

static void choose_shapes(const CommandLine *line, Bench *bench, Words names, bool sweeps) {
    for (int i = 0; i < names.count; i++) {
        BenchShape shape;
        if (!shape_from_text(names.items[i], &shape))
            usage_error(line,
                        "--shape takes poisson10, tiny, thousand, powerlaw, giant, fixed:N or "
                        "spread:N, where N is from 1 to 2^36 in plain digits; not `%s`",
                        names.items[i]);
        add_shape(line->workspace, &bench->shapes, shape);
    }
    if (sweeps)
        add_sweep(line->workspace, &bench->shapes, bench->elements);
    if (bench->shapes.count == 0)
        add_usual_shapes(line->workspace, &bench->shapes);
}

static void choose_outside(const CommandLine *line, Bench *bench) {
    const lockstep_implementation *callbacks = checking_caller.callbacks;
    Outside *outside = &bench->settings.outside;
    if (callbacks && outside->name)
        usage_error(line,
                    "this program is itself the outside implementation, so it takes no other");
    if (callbacks && callbacks->on_gpu && bench->on_cpu)
        usage_error(line, "this program's kernels run on a GPU, so --cpu is not for it");
    if (callbacks)
        *outside = (Outside){callbacks->name, callbacks, .float_mode = &checking_caller.float_mode};
    if (!outside->name)
        return;
    Runner row = !callbacks ? HOST_LIBRARY : callbacks->on_gpu ? CUDA_CALLBACKS : HOST_CALLBACKS;
    bench->outside = RUNNER_BIT(row);
    bench->on_cpu = !has_trait(row, ON_GPU);
}

int command_bench(CommandLine *line) {
    Bench bench = {.started = show_start, .measured = show_entry};
    const char *json_path = NULL;
    Selection selection = {0};
    Words shapes = {0};
    Words cases = {0};
    bool sweeps = false;
    uint64_t elements = 100000000;
    uint64_t jobs = 1;
    uint64_t seconds = 120;
    bool widest = false;
    const Option options[] = {
        {"shape", "NAME",
         "poisson10, tiny, thousand, powerlaw, giant, fixed:N or spread:N; may be repeated",
         .words = &shapes},
        {"sweep", NULL, "fixed and spread lengths from 1 to 2^24, around every tile size",
         .flag = &sweeps},
        {"case", "FILE", "time the cases saved in this file instead; may be repeated",
         .words = &cases},
        {"elements", "N", "the size of each workload (default: 100000000)", .number = &elements,
         .least = 1, .most = UINT64_C(1) << 36},
        {"widest", NULL, "of each kernel, only the specialization with the widest types",
         .flag = &widest},
        {"no-peers", NULL, "leave out thread-per-list and CUB, which can take seconds a call",
         .flag = &bench.without_peers},
        {"cpu", NULL, "time the reference, even if there is a GPU", .flag = &bench.on_cpu},
        {"against", "FILE",
         "time this library or C or C++ file beside the reference; implies --cpu",
         .text = &bench.settings.outside.name},
        {"build-flags", "FLAGS", "more words for that file's compiler, such as '-O3 -lm'",
         .text = &bench.settings.outside.build_flags},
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
    bench.elements = cases.count > 0 ? 0 : (int64_t)elements;
    bench.settings.processes = (int)jobs;
    bench.settings.time_limit = (double)seconds;
    if (cases.count > 0 && (shapes.count > 0 || sweeps || widest))
        usage_error(line, "a saved case has its own shape and types, so --case takes no --shape, "
                          "--sweep or --widest");
    choose_shapes(line, &bench, shapes, sweeps);
    choose_outside(line, &bench);
    selection.names = line->operands;
    selection.for_outside = bench.outside && cases.count == 0;
    selection.request.libraries = LIBRARY_BIT(LIBRARY_CATALOGUE) | LIBRARY_BIT(LIBRARY_REFERENCE) |
                                  (bench.on_cpu ? 0 : LIBRARY_BIT(LIBRARY_CUDA));

    expect_writable(line, json_path);
    Targets targets = select_targets(line->workspace, &selection);
    if (widest)
        keep_widest(&targets);
    for (int i = 0; i < cases.count; i++)
        saved_cases_load(line->workspace, cases.items[i], &targets, &bench.settings);
    for (int i = 0; cases.count == 0 && i < targets.count; i++)
        APPEND(line->workspace, bench.settings.jobs, ((Job){.target = targets.items[i]}));
    compile_outside(line->workspace, &bench.settings, bench.outside);
    const SpeedReport report = bench_run(line->workspace, &bench);
    print_speed_summary(stdout, &report);
    save_report(line->workspace, json_path, REPORT_BENCH, &report);
    return report.summary[BENCH_FAILED] > 0  ? EXIT_FINDING
           : report.summary[BENCH_TIMED] > 0 ? 0
                                             : EXIT_BAD_INPUT;
}
