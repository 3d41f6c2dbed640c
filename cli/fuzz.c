/* lockstep fuzz: a campaign on libFuzzer. */
#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/checking.h"
#include "cli/commands.h"
#include "cli/sanitized.h"
#include "fuzz/campaign.h"
#include "fuzz/guidance.h"
#include "harness/finding.h"
#include "reports/text.h"

#define LONGEST_CAMPAIGN (366 * 86400.0)
#define MOST_SHARDS 1000000

typedef struct Fuzzing {
    Checking checking; /* first, so that its callback can find the rest */
    Campaign campaign;
    const char *folder;
    const char *duration;
    const char *shard;
    const char *prepare;
    const char *prepared;
    bool merge;
    long shard_index;
    long shard_count;
} Fuzzing;

static atomic_bool *stop;

static void ask_to_stop(int signal) {
    (void)signal;
    *stop = true;
}

/* duration: SECONDS | (NUMBER (d | h | m | s))+. Returns 0 for anything else. */
static double parse_duration(const char *text) {
    static const char units[] = "dhms";
    static const double seconds[] = {86400, 3600, 60, 1};
    double total = 0;
    for (const char *at = text; *at;) {
        char *end = NULL;
        double number = strtod(at, &end);
        const char *unit = *end ? strchr(units, *end) : at == text ? strchr(units, 's') : NULL;
        if (end == at || end != at + strspn(at, "0123456789.") || !unit)
            return 0;
        total += number * seconds[unit - units];
        at = end + (*end != '\0');
    }
    return total <= LONGEST_CAMPAIGN ? total : 0;
}

/* Job arrays count from 0 or from 1, so N/N is the same shard as 0/N. */
static bool parse_shard(Fuzzing *fuzzing) {
    char *end = NULL;
    long index = strtol(fuzzing->shard, &end, 10);
    if (!isdigit((unsigned char)*fuzzing->shard) || *end != '/' || !isdigit((unsigned char)end[1]))
        return false;
    fuzzing->shard_count = strtol(end + 1, &end, 10);
    if (*end || fuzzing->shard_count < 1 || fuzzing->shard_count > MOST_SHARDS ||
        index > fuzzing->shard_count)
        return false;
    fuzzing->shard_index = index % fuzzing->shard_count;
    return true;
}

/* Neighbours stay together, and so do most of a kernel's specializations. With more shards than
 * jobs, several have the same one, each with a seed of its own. */
static void keep_shard(Fuzzing *fuzzing) {
    Plan *plan = &fuzzing->checking.plan;
    long first = fuzzing->shard_index * plan->jobs.count / fuzzing->shard_count;
    long end = (fuzzing->shard_index + 1) * plan->jobs.count / fuzzing->shard_count;
    plan->jobs.items += first;
    plan->jobs.count = end > first ? (int)(end - first) : 1;
    if (fuzzing->shard_index > 0)
        plan->seed = mix_seed(plan->seed, (uint64_t)fuzzing->shard_index) >> 1;
}

static void clear_line(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

static void show_finding(void *context, const Target *target, const json_t *finding) {
    (void)context;
    if (json_is_true(json_object_get(finding, "related")))
        return;
    json_t *result = describe_target(target);
    clear_line();
    putchar('\n');
    print_finding(stdout, result, finding);
    putchar('\n');
    fflush(stdout);
    json_decref(result);
}

static void show_pulse(void *context, const Pulse *pulse) {
    (void)context;
    if (!isatty(STDERR_FILENO))
        return;
    long left = pulse->seconds_left > 0 ? (long)pulse->seconds_left : 0;
    clear_line();
    fprintf(stderr, "%ld:%02ld:%02ld left, %.0f runs/s, %d/%d visited, %lld edges, %d findings",
            left / 3600, left / 60 % 60, left % 60, pulse->runs_a_second, pulse->visited,
            pulse->jobs, (long long)pulse->edges, pulse->faults);
}

static json_t *run_campaign(Workspace *workspace, Checking *checking, const Observer *observer) {
    Fuzzing *fuzzing = (Fuzzing *)checking;
    Plan *plan = &checking->plan;
    plan->stop = stop = shared_memory(sizeof *stop);
    const struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a limit on files is then one more full disk */

    Observer *heading = NEW(workspace, Observer);
    *heading = (Observer){observer->started, NULL, observer->context};
    Check *check = check_begin(workspace, plan, "fuzz", heading);
    fuzzing->campaign.store =
        store_open(workspace, fuzzing->folder,
                   workspace_format(workspace, "shard-%ld-of-%ld", fuzzing->shard_index,
                                    fuzzing->shard_count));
    if (!(plan->required & ~plan->available))
        instrument_jobs(workspace, plan, fuzzing->prepared);
    json_t *figures = campaign_run(workspace, &fuzzing->campaign, plan, check);
    clear_line();
    json_t *report = check_end(check);
    json_object_set_new(figures, "folder", json_text(fuzzing->folder));
    json_object_set_new(report, "campaign", figures);
    return report;
}

static void prepare(Workspace *workspace, void *data) {
    Fuzzing *fuzzing = data;
    instrument_jobs(workspace, &fuzzing->checking.plan, NULL);
    export_instrumented(workspace, &fuzzing->checking.plan, fuzzing->prepare);
}

static void merge(Workspace *workspace, void *data) {
    Fuzzing *fuzzing = data;
    Words sources = fuzzing->checking.line.operands;
    for (int i = 0; i < sources.count; i++)
        store_expect_format(workspace, sources.items[i]);
    fuzzing->campaign.store = store_open(workspace, fuzzing->folder, "merge");
    for (int i = 0; i < sources.count; i++)
        store_merge(workspace, &fuzzing->campaign.store, sources.items[i]);
}

static int merge_folders(Workspace *workspace, Fuzzing *fuzzing) {
    if (!try_or_complain(workspace, merge, fuzzing))
        return EXIT_BAD_INPUT;
    const char *folder = fuzzing->campaign.store.findings;
    FileNames names = list_folder(workspace, folder);
    int findings = 0;
    for (int i = 0; i < names.count; i++) {
        if (is_finding_name(names.items[i])) {
            printf("%s/%s\n", folder, names.items[i]);
            findings++;
        }
    }
    printf("%d folders merged into %s, which has %d findings\n",
           fuzzing->checking.line.operands.count, fuzzing->folder, findings);
    return findings > 0 ? EXIT_FINDING : EXIT_SUCCESS;
}

static int dispatch(Fuzzing *fuzzing, int argc, const char **argv) {
    Checking *checking = &fuzzing->checking;
    CommandLine *line = &checking->line;
    /* A replay has an end of its own. */
    const char *usual = fuzzing->campaign.replay_only ? "366d" : "10m";
    fuzzing->campaign.seconds = parse_duration(fuzzing->duration ? fuzzing->duration : usual);
    if (fuzzing->campaign.seconds <= 0)
        return usage_error(line, "--for needs a time such as 90s, 45m or 1h30m, of at most 366d");
    if (!parse_shard(fuzzing))
        return usage_error(line, "--shard needs I/N, with I from 0 to N and N from 1 to %d",
                           MOST_SHARDS);
    if (!*fuzzing->folder || (fuzzing->prepare && !*fuzzing->prepare))
        return usage_error(line, "--dir and --prepare need a folder");
    if (fuzzing->merge + fuzzing->campaign.replay_only + (fuzzing->prepare != NULL) > 1)
        return usage_error(line, "choose one of --merge, --replay and --prepare");
    if (fuzzing->merge)
        return line->operands.count > 0 ? merge_folders(line->workspace, fuzzing)
                                        : usage_error(line, "name the folders to merge");
    const char *obstacle = become_sanitized(line->workspace, argc, argv);
    if (obstacle)
        return usage_error(line, "%s", obstacle);
    checking->plan.sanitized = true;
    if (!checking_select(checking))
        return EXIT_BAD_INPUT;
    keep_shard(fuzzing);
    if (fuzzing->prepare)
        return try_or_complain(line->workspace, prepare, fuzzing) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    return checking_run(checking);
}

int command_fuzz(int argc, const char **argv) {
    Fuzzing fuzzing = {.checking = {.plan.without_tests = true, .run = run_campaign},
                       .campaign = {.found = show_finding, .pulsed = show_pulse},
                       .folder = "lockstep-fuzz",
                       .shard = "0/1"};
    uint64_t size_cap = FUZZ_SIZE_CAP;
    const Option options[] = {
        {"for", "TIME", "how long to fuzz, such as 90s, 45m or 8h (default: 10m)",
         .text = &fuzzing.duration},
        {"dir", "DIR", "where the corpus and the findings are kept (default: lockstep-fuzz)",
         .text = &fuzzing.folder},
        {"shard", "I/N", "take one of N parts of the specializations", .text = &fuzzing.shard},
        {"seed", "N", "varies the cases that are tried (default: 1)",
         .number = &fuzzing.checking.plan.seed, .most = INT64_MAX},
        {"max-size", "N", "try no case with more than about N lists or elements",
         .number = &size_cap, .least = 1, .most = FUZZ_SIZE_CAP},
        {"replay", NULL, "only run each case of the corpus once",
         .flag = &fuzzing.campaign.replay_only},
        {"merge", NULL, "add the campaigns in the folders named to DIR, and stop",
         .flag = &fuzzing.merge},
        {"prepare", "FOLDER", "write the instrumented libraries there, and stop",
         .text = &fuzzing.prepare},
        {"prepared", "FOLDER", "use those, on a machine without clang", .text = &fuzzing.prepared},
        {0},
    };
    const Usage usage = {"[NAME...]",
                         "Fuzzes kernels, guided by coverage, and saves each distinct fault once.\n"
                         "NAME is as for `check`. Run it again to resume.",
                         options};
    if (!checking_parse(&fuzzing.checking, &usage, argc, argv))
        return fuzzing.checking.line.exit_code;
    fuzzing.checking.plan.size_cap = (int64_t)size_cap;
    int exit_code = dispatch(&fuzzing, argc, argv);
    options_free(&fuzzing.checking.line);
    return exit_code;
}
