/* Each process of a pool chooses its own turns from the standings, which all share under a lock,
 * and follows up what a turn finds. The first process only shows what they send it. */
#include "fuzz/campaign.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/pool.h"
#include "fuzz/guidance.h"
#include "fuzz/standings.h"
#include "harness/drivers/check/verdict.h"
#include "suite/sanitized.h"

typedef struct Shared {
    atomic_int cause; /* the errno of the first write that failed */
    Turn turns[MOST_PROCESSES];
    Standing standings[];
} Shared;

typedef struct CampaignRun {
    Workspace *workspace;
    const Campaign *campaign;
    const Settings *settings;
    Shared *shared;
    const Lock *standings_lock;
    const Lock *filing_lock;
    Timetable timetable;

    /* In the first process only. */
    LIST(Result *) results;
    CampaignReport *figures;
    double sample_time;
    double sample_step;
} CampaignRun;

static bool note_written(const CampaignRun *run, bool written) {
    int none = 0;
    if (!written)
        atomic_compare_exchange_strong(&run->shared->cause, &none, errno);
    return written;
}

/* Only a turn that sees all the coverage can tell that a tape adds none. */
static bool sees_everything(const CampaignRun *run, const Job *job, Runners implementations) {
    return job->target.suite->overlay && !(SANITIZED_LIBRARIES & ~libraries_for(implementations)) &&
           run->settings->size_cap == FUZZ_SIZE_CAP && !run->campaign->replay_only;
}

static void follow_up(const CampaignRun *run, Member *member, Worker *worker, int job) {
    CaseList cases;
    cases_open(&cases, run->settings, &run->settings->jobs.items[job]);
    FaultyCase faulty = triage(worker, &cases);
    Finding *finding = NEW(member->results, Finding);
    lock_set(run->filing_lock, LOCK_ALONE);
    *finding = file_finding(member->results, &run->campaign->store, worker, &cases, &faulty,
                            &run->shared->standings[job].known);
    member_send(member, job, finding);
    lock_set(run->filing_lock, LOCK_FREE);
    cases_close(&cases);
}

/* Returns false if no specialization needs a turn. */
static bool take_turn(const CampaignRun *run, Member *member, Worker *worker,
                      Workspace *workspace) {
    const Store *store = &run->campaign->store;
    Turn *turn = &run->shared->turns[member->number];
    Request request;
    lock_set(run->standings_lock, LOCK_ALONE);
    bool chosen = standings_begin_turn(run->shared->standings, &run->timetable, turn, &request);
    lock_set(run->standings_lock, LOCK_FREE);
    if (!chosen)
        return false;

    const Job *job = &run->settings->jobs.items[request.job];
    const char *symbol = job->target.specialization->symbol;
    const char *inbox =
        workspace_format(workspace, "%s/%s.%d", store->work, symbol, member->number);
    Corpus corpus = corpus_load(workspace, path_join(workspace, store->corpora, symbol));
    corpus.inbox = note_written(run, ensure_folder(inbox)) ? inbox : NULL;
    turn->corpus = &corpus;
    double start = seconds_now();
    const Reply *reply = turn_run(turn, worker, request);
    bool ended_well = reply->ending == ENDING_DONE;
    turn->corpus = NULL;

    lock_set(run->standings_lock, LOCK_ALONE);
    Standing *standing = &run->shared->standings[request.job];
    standing_end_turn(standing, turn, &reply->tally, seconds_now() - start);
    if (turn->replay_only && ended_well)
        standing->implementations = 0;
    bool is_new = !ended_well &&
                  !excuse_death(worker, &standing->tally, &standing->avoided_excuses) &&
                  standing_note_fault(standing, worker->exchange);
    bool saved =
        note_written(run, progress_save(workspace, store->progress, symbol, standing->progress));
    lock_set(run->standings_lock, LOCK_FREE);

    /* On a full disk the inbox may lack what the turn did keep. */
    if (saved && ended_well && sees_everything(run, job, request.implementations))
        corpus_prune(workspace, &corpus, turn->tried);
    if (!turn->replay_only)
        note_written(run, corpus_absorb(workspace, corpus.folder, inbox));
    remove_tree(inbox);
    if (is_new)
        follow_up(run, member, worker, request.job);
    return true;
}

static void take_turns(void *context, Member *member) {
    const CampaignRun *run = context;
    /* A signal to the whole group must not look like a crash of each worker. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    Worker worker = worker_new(run->workspace, run->settings);
    for (bool more = true; more && !*run->settings->stop && seconds_now() < run->timetable.end;) {
        Workspace *workspace = workspace_new();
        more = take_turn(run, member, &worker, workspace);
        workspace_free(workspace);
    }
    worker_kill(&worker);
    worker_free(&worker);
}

static void receive_finding(void *context, int job, const void *sent) {
    CampaignRun *run = context;
    const Finding *finding = sent;
    run->figures->faults += !finding->related;
    run->campaign->found(run->results.items[job], finding);
    APPEND(run->workspace, run->results.items[job]->findings, *finding);
}

/* It reads without the lock, so a figure may be a turn out while the pool runs. */
static void update_figures(const CampaignRun *run) {
    CampaignReport *figures = run->figures;
    figures->seconds = seconds_now() - run->timetable.start;
    figures->runs = figures->edges = figures->features = figures->visited = 0;
    for (int i = 0; i < run->timetable.processes; i++)
        figures->runs += run->shared->turns[i].runs;
    for (int job = 0; job < figures->specializations; job++) {
        const Standing *standing = &run->shared->standings[job];
        figures->runs += standing->runs;
        figures->visited += standing->runs > 0;
        figures->edges += standing->progress.edges;
        figures->features += standing->progress.features;
    }
}

/* When the history is full, every other sample goes, and the rest come half as often. */
static void take_sample(CampaignRun *run) {
    enum {
        MOST_SAMPLES = 256
    };
    CampaignReport *figures = run->figures;
    if (figures->history.count == MOST_SAMPLES) {
        figures->history.count /= 2;
        for (size_t i = 0; i < MOST_SAMPLES / 2; i++)
            figures->history.items[i] = figures->history.items[2 * i];
        run->sample_step *= 2;
    }
    APPEND(run->workspace, figures->history,
           ((CoverageSample){figures->seconds, figures->edges, figures->features}));
    run->sample_time = figures->seconds + run->sample_step;
}

static void show_figures(void *context) {
    CampaignRun *run = context;
    const CampaignReport before = *run->figures;
    if (seconds_now() < run->timetable.start + before.seconds + 1)
        return;
    update_figures(run);
    const CampaignReport *now = run->figures;
    if (now->seconds >= run->sample_time)
        take_sample(run);
    run->campaign->progressed(now, run->campaign->seconds - now->seconds,
                              (double)(now->runs - before.runs) / (now->seconds - before.seconds));
}

static void resume(CampaignRun *run, int index) {
    Workspace *workspace = run->workspace;
    const Store *store = &run->campaign->store;
    const Settings *settings = run->settings;
    const Job *job = &settings->jobs.items[index];
    Standing *standing = &run->shared->standings[index];
    Result *result = result_new(workspace, &job->target);
    APPEND(workspace, run->results, result);
    run->figures->resolved +=
        review_findings(workspace, store, settings, job, &standing->known, result);
    for (int i = 0; i < result->findings.count; i++) {
        run->figures->faults += !result->findings.items[i].related;
        if (!result->findings.items[i].replay) /* it was not run again, and its detail says why */
            run->campaign->found(result, &result->findings.items[i]);
    }
    standing->progress = progress_load(workspace, store->progress, result->symbol);
    bool has_cases =
        !run->campaign->replay_only ||
        list_folder(workspace, path_join(workspace, store->corpora, result->symbol)).count > 0;
    if (has_cases && !standing->known.kinds[THE_SPEC] &&
        !(settings->required & ~settings->available))
        standing->implementations = runners_for(settings, job);
}

/* Also one that this run could not replay. */
static void fail_for(Workspace *workspace, Result *result, const Finding *finding) {
    bool has_verdict = false;
    for (Verdict *verdict = result->verdicts.items;
         verdict < result->verdicts.items + result->verdicts.count; verdict++) {
        if (strcmp(verdict->implementation, finding->implementation) != 0 &&
            strcmp(SPEC_NAME, finding->implementation) != 0)
            continue;
        has_verdict = true;
        if (verdict->status == STATUS_PASSED || strcmp(SPEC_NAME, finding->implementation) != 0)
            verdict->status = STATUS_FAILED;
    }
    if (!has_verdict)
        APPEND(workspace, result->verdicts,
               ((Verdict){finding->implementation, .status = STATUS_FAILED}));
}

static const Result *conclude(const CampaignRun *run, int job) {
    const Standing *standing = &run->shared->standings[job];
    Result *result = run->results.items[job];
    Runners faulty = 0;
    for (Runner runner = 0; runner < RUNNER_COUNT; runner++)
        faulty |= standing->known.kinds[runner] ? RUNNER_BIT(runner) : 0;
    result_judge(run->workspace, result, run->settings, &run->settings->jobs.items[job],
                 &standing->tally, faulty);
    for (int i = 0; i < result->findings.count; i++)
        fail_for(run->workspace, result, &result->findings.items[i]);
    result->seconds = standing->seconds;
    result->is_fuzzed = true;
    result->effort = (FuzzEffort){standing->processor_seconds, standing->turns,
                                  standing->progress.edges, standing->progress.features};
    return result;
}

void campaign_run(Workspace *workspace, const Campaign *campaign, const Settings *settings,
                  CheckReport *report) {
    int jobs = settings->jobs.count;
    CampaignRun run = {workspace,
                       campaign,
                       settings,
                       shared_memory(workspace, sizeof(Shared) + (size_t)jobs * sizeof(Standing)),
                       lock_new(workspace),
                       lock_new(workspace),
                       .figures = NEW(workspace, CampaignReport),
                       .sample_step = 1};
    run.figures->folder = printable(workspace, campaign->store.folder);
    run.figures->specializations = jobs;
    for (int job = 0; job < jobs; job++)
        resume(&run, job);

    double start = seconds_now();
    run.timetable = (Timetable){jobs,  worker_count(settings),    settings->seed,
                                start, start + campaign->seconds, campaign->replay_only};
    update_figures(&run);
    run.figures->seconds = 0;
    take_sample(&run);
    if (!pool_run(workspace, &(Pool){run.timetable.processes, 0, take_turns, receive_finding,
                                     show_figures, &run}))
        reject(workspace, (Position){0}, "the campaign broke down; run it again to resume");
    for (int job = 0; job < jobs; job++)
        report->results.items[job] = conclude(&run, job);
    update_figures(&run);
    take_sample(&run);
    run.figures->stopped = *settings->stop;
    run.figures->write_error = run.shared->cause ? strerror(run.shared->cause) : NULL;
    report->campaign = run.figures;
}
