/* lockstep fuzz: a campaign on libFuzzer. */
#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "cli/checking.h"
#include "cli/commands.h"
#include "fuzz/campaign.h"
#include "fuzz/guidance.h"
#include "fuzz/turn.h"
#include "reports/text.h"
#include "suite/sanitized.h"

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
    Settings *settings = &fuzzing->checking.settings;
    long first = fuzzing->shard_index * settings->jobs.count / fuzzing->shard_count;
    long end = (fuzzing->shard_index + 1) * settings->jobs.count / fuzzing->shard_count;
    settings->jobs.items += first;
    settings->jobs.count = end > first ? (int)(end - first) : 1;
    if (fuzzing->shard_index > 0)
        settings->seed = mix_seed(settings->seed, (uint64_t)fuzzing->shard_index) >> 1;
}

static void show_finding(const Result *result, const Finding *finding) {
    if (finding->related)
        return;
    show_progress(NULL);
    putchar('\n');
    print_finding(stdout, result, finding);
    putchar('\n');
    fflush(stdout);
}

static void show_figures(const CampaignReport *figures, double seconds_left, double rate) {
    long left = seconds_left > 0 ? (long)seconds_left : 0;
    show_progress("%ld:%02ld:%02ld left, %.0f runs/s, %d/%d visited, %lld edges, %d findings",
                  left / 3600, left / 60 % 60, left % 60, rate, figures->visited,
                  figures->specializations, (long long)figures->edges, figures->faults);
}

static CheckReport *run_campaign(Workspace *workspace, Checking *checking,
                                 const Observer *observer) {
    Fuzzing *fuzzing = (Fuzzing *)checking;
    Settings *settings = &checking->settings;
    settings->stop = stop = shared_memory(workspace, sizeof *stop);
    const struct sigaction action = {.sa_handler = ask_to_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a limit on files is then one more full disk */

    CheckReport *report = check_begin(workspace, settings, observer);
    fuzzing->campaign.store =
        store_open(workspace, fuzzing->folder,
                   workspace_format(workspace, "shard-%ld-of-%ld", fuzzing->shard_index,
                                    fuzzing->shard_count));
    if (settings->sanitized && !(settings->required & ~settings->available))
        checking_instrument(workspace, settings, fuzzing->prepared);
    campaign_run(workspace, &fuzzing->campaign, settings, report);
    show_progress(NULL);
    check_end(workspace, settings, report);
    return report;
}

static int merge_folders(Workspace *workspace, Words sources, const char *into) {
    for (int i = 0; i < sources.count; i++)
        store_expect_format(workspace, sources.items[i]);
    const Store store = store_open(workspace, into, "merge");
    for (int i = 0; i < sources.count; i++)
        store_merge(workspace, &store, sources.items[i]);
    const char *folder = store.findings;
    FileNames names = list_folder(workspace, folder);
    int findings = 0;
    for (int i = 0; i < names.count; i++) {
        if (is_finding_name(names.items[i])) {
            printf("%s/%s\n", folder, names.items[i]);
            findings++;
        }
    }
    printf("%d folders merged into %s, which has %d findings\n", sources.count, into, findings);
    return findings > 0 ? EXIT_FINDING : EXIT_SUCCESS;
}

/* A program with callbacks cannot start again as the sanitized command, so liblockstep.so has a
 * libFuzzer of its own. It has no ASan, which instrumented libraries need. */
static void expect_engine_in_library(const CommandLine *line, const Fuzzing *fuzzing) {
    if (fuzzing->prepare || fuzzing->prepared)
        usage_error(line, "only the lockstep command takes --prepare and --prepared");
    if (!turn_has_engine())
        usage_error(line, "this Lockstep was built without libFuzzer; install clang and its "
                          "runtime (on Debian, clang and libclang-rt-dev), and build or install "
                          "Lockstep again");
}

static int dispatch(const CommandLine *line, Fuzzing *fuzzing) {
    Checking *checking = &fuzzing->checking;
    /* A replay has an end of its own. */
    const char *usual = fuzzing->campaign.replay_only ? "366d" : "10m";
    fuzzing->campaign.seconds = parse_duration(fuzzing->duration ? fuzzing->duration : usual);
    if (fuzzing->campaign.seconds <= 0)
        usage_error(line, "--for needs a time such as 90s, 45m or 1h30m, of at most 366d");
    if (!parse_shard(fuzzing))
        usage_error(line, "--shard needs I/N, with I from 0 to N and N from 1 to %d", MOST_SHARDS);
    if (fuzzing->merge + fuzzing->campaign.replay_only + (fuzzing->prepare != NULL) > 1)
        usage_error(line, "choose one of --merge, --replay and --prepare");
    if (fuzzing->merge && line->operands.count == 0)
        usage_error(line, "name the folders to merge");
    if (fuzzing->merge)
        return merge_folders(line->workspace, line->operands, fuzzing->folder);
    if (checking->settings.outside.callbacks)
        expect_engine_in_library(line, fuzzing);
    else
        checking_become_sanitized(checking);
    checking_select(checking);
    keep_shard(fuzzing);
    if (!fuzzing->prepare)
        return checking_run(checking);
    checking_instrument(line->workspace, &checking->settings, NULL);
    export_instrumented(line->workspace, targets_of(line->workspace, &checking->settings),
                        fuzzing->prepare);
    return EXIT_SUCCESS;
}

int command_fuzz(CommandLine *line) {
    Fuzzing fuzzing = {.checking = {line, .settings.without_tests = true, .run = run_campaign},
                       .campaign = {.found = show_finding, .progressed = show_figures},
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
         .number = &fuzzing.checking.settings.seed, .most = INT64_MAX},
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
    checking_parse(&fuzzing.checking, &usage);
    fuzzing.checking.settings.size_cap = (int64_t)size_cap;
    return dispatch(line, &fuzzing);
}
