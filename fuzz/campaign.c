/* Each lane chooses its own turns from the standings, which all the lanes share under a lock, and
 * follows up what a turn finds. The first process only shows what they send it. */
#include "fuzz/campaign.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/filing.h"
#include "fuzz/guidance.h"
#include "fuzz/standings.h"
#include "fuzz/turn.h"
#include "harness/lanes.h"
#include "harness/outcome.h"

typedef enum Lock {
    LOCK_STANDINGS,
    LOCK_FILING
} Lock;

typedef struct Shared {
    atomic_int cause; /* the errno of the first write that failed */
    Turn turns[MOST_PROCESSES];
    Standing standings[];
} Shared;

typedef struct Night {
    const Campaign *campaign;
    const Plan *plan;
    Shared *shared;
    int locks; /* a file with a byte for each Lock, since a lock on that dies with its process */
    Timetable timetable;

    /* In the first process only. */
    json_t *findings; /* a list for each job */
    int faults;
    double pulse_time;
    int64_t pulse_runs;
    json_t *history;
    double history_time;
    double history_step;
} Night;

static void set_lock(const Night *night, Lock lock, short type) {
    struct flock range = {.l_type = type, .l_start = lock, .l_len = 1};
    if (TEMP_FAILURE_RETRY(fcntl(night->locks, F_SETLKW, &range)) != 0)
        give_up("cannot take a lock");
}

static bool note_written(const Night *night, bool written) {
    int none = 0;
    if (!written)
        atomic_compare_exchange_strong(&night->shared->cause, &none, errno);
    return written;
}

/* Only a turn that sees all the coverage can tell that a tape adds none. */
static bool sees_everything(const Night *night, const Job *job, Parties parties) {
    Parties guides = PARTY_BIT(PARTY_REFERENCE) | PARTY_BIT(PARTY_MODEL);
    return job->target.suite->instrumented && (parties & guides) == guides &&
           night->plan->size_cap == FUZZ_SIZE_CAP && !night->campaign->replay_only;
}

static void follow_up(const Night *night, Lane *lane, Worker *worker, int job) {
    Agenda agenda;
    agenda_open(&agenda, night->plan, &night->plan->jobs.items[job]);
    Finding finding = triage(worker, &agenda);
    finding.fuzzed = true;
    set_lock(night, LOCK_FILING, F_WRLCK);
    lane_send(lane, job,
              file_finding(&night->campaign->store, worker, &agenda, &finding,
                           &night->shared->standings[job].record));
    set_lock(night, LOCK_FILING, F_UNLCK);
    agenda_close(&agenda);
}

/* Returns false if no specialization needs a turn. */
static bool take_turn(const Night *night, Lane *lane, Worker *worker, Workspace *workspace) {
    const Store *store = &night->campaign->store;
    Standing *standings = night->shared->standings;
    Turn *turn = &night->shared->turns[lane_number(lane)];
    Board *board = worker->board;
    set_lock(night, LOCK_STANDINGS, F_WRLCK);
    bool chosen = standings_begin_turn(standings, &night->timetable, turn, board);
    set_lock(night, LOCK_STANDINGS, F_UNLCK);
    if (!chosen)
        return false;

    int index = board->job;
    const Job *job = &night->plan->jobs.items[index];
    const char *symbol = job->target.specialization->symbol;
    const char *inbox =
        workspace_format(workspace, "%s/%s.%d", store->work, symbol, lane_number(lane));
    Corpus corpus = corpus_load(workspace, path_join(workspace, store->corpora, symbol));
    corpus.inbox = note_written(night, ensure_folder(inbox)) ? inbox : NULL;
    turn->corpus = &corpus;
    double start = seconds_now();
    Ending ending = turn_run(turn, worker);
    turn->corpus = NULL;
    bool faulty = ending != ENDING_DONE && !excuse_death(board);

    set_lock(night, LOCK_STANDINGS, F_WRLCK);
    Standing *standing = &standings[index];
    standing_end_turn(standing, turn, board, seconds_now() - start);
    if (turn->replay_only && ending == ENDING_DONE)
        standing->parties = 0;
    bool is_new = faulty && standing_note_fault(standing, night->plan, board);
    bool saved =
        note_written(night, progress_save(workspace, store->progress, symbol, standing->progress));
    set_lock(night, LOCK_STANDINGS, F_UNLCK);

    /* On a full disk the inbox may lack what the turn did keep. */
    if (saved && ending == ENDING_DONE && sees_everything(night, job, board->parties))
        corpus_prune(workspace, &corpus, turn->tried);
    if (!turn->replay_only)
        note_written(night, corpus_absorb(workspace, corpus.folder, inbox));
    remove_tree(inbox);
    if (is_new)
        follow_up(night, lane, worker, index);
    return true;
}

static void take_turns(void *context, Lane *lane) {
    const Night *night = context;
    /* A signal to the whole group must not look like a crash of each worker. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    Worker worker;
    worker_init(&worker, night->plan);
    for (bool more = true; more && !*night->plan->stop && seconds_now() < night->timetable.end;) {
        Workspace *workspace = workspace_new();
        more = take_turn(night, lane, &worker, workspace);
        workspace_free(workspace);
    }
    worker_kill(&worker);
    worker_free(&worker);
}

static bool is_fault(const json_t *finding) {
    return !json_is_true(json_object_get(finding, "related"));
}

static void receive_finding(void *context, int job, json_t *finding) {
    Night *night = context;
    night->faults += is_fault(finding);
    night->campaign->found(night->campaign->context, &night->plan->jobs.items[job].target, finding);
    json_array_append_new(json_array_get(night->findings, job), finding);
}

/* It reads without the lock, so a figure may be a turn out while lanes run. */
static Pulse measure(const Night *night, int64_t *runs) {
    Pulse pulse = {night->timetable.end - seconds_now(), .jobs = night->plan->jobs.count,
                   .faults = night->faults};
    *runs = 0;
    for (int lane = 0; lane < night->timetable.lanes; lane++)
        *runs += night->shared->turns[lane].runs;
    for (int job = 0; job < pulse.jobs; job++) {
        const Standing *standing = &night->shared->standings[job];
        *runs += standing->runs;
        pulse.visited += standing->runs > 0;
        pulse.edges += standing->progress.edges;
        pulse.features += standing->progress.features;
    }
    return pulse;
}

/* When it is full, every other moment goes, and the rest come half as often. */
static void add_to_history(Night *night, const Pulse *pulse, double now) {
    enum {
        MOST_MOMENTS = 256
    };
    if (json_array_size(night->history) == MOST_MOMENTS) {
        for (size_t i = 1; i <= MOST_MOMENTS / 2; i++)
            json_array_remove(night->history, i);
        night->history_step *= 2;
    }
    json_array_append_new(night->history,
                          json_pack("{s:f, s:I, s:I}", "seconds", now - night->timetable.start,
                                    "edges", (json_int_t)pulse->edges, "features",
                                    (json_int_t)pulse->features));
    night->history_time = now + night->history_step;
}

static void send_pulse(void *context) {
    Night *night = context;
    double now = seconds_now();
    if (now < night->pulse_time + 1)
        return;
    int64_t runs = 0;
    Pulse pulse = measure(night, &runs);
    pulse.runs_a_second = (double)(runs - night->pulse_runs) / (now - night->pulse_time);
    night->pulse_time = now;
    night->pulse_runs = runs;
    if (now >= night->history_time)
        add_to_history(night, &pulse, now);
    night->campaign->pulsed(night->campaign->context, &pulse);
}

/* Returns how many of the earlier findings no longer fail. */
static int resume(Workspace *workspace, Night *night) {
    const Store *store = &night->campaign->store;
    const Plan *plan = night->plan;
    int resolved = 0;
    for (int i = 0; i < plan->jobs.count; i++) {
        const Job *job = &plan->jobs.items[i];
        Standing *standing = &night->shared->standings[i];
        json_t *findings = json_array();
        json_array_append_new(night->findings, findings);
        resolved += review_findings(workspace, store, plan, job, &standing->record, findings);
        for (size_t k = 0; k < json_array_size(findings); k++)
            night->faults += is_fault(json_array_get(findings, k));
        standing->progress =
            progress_load(workspace, store->progress, job->target.specialization->symbol);
        bool can_run = !standing->record.kinds[PARTY_SPEC] && !(plan->required & ~plan->available);
        standing->parties = can_run ? plan->available : 0;
        if (night->campaign->replay_only &&
            list_folder(workspace,
                        path_join(workspace, store->corpora, job->target.specialization->symbol))
                    .count == 0)
            standing->parties = 0;
    }
    return resolved;
}

static void deliver_entries(const Night *night, Check *check) {
    for (int job = 0; job < night->plan->jobs.count; job++) {
        const Standing *standing = &night->shared->standings[job];
        json_t *entry =
            describe_outcome(night->plan, &night->plan->jobs.items[job], &standing->tally,
                             json_incref(json_array_get(night->findings, job)));
        json_object_update_new(
            entry, json_pack("{s:f, s:f, s:i, s:I, s:I}", "seconds", standing->seconds,
                             "processor_seconds", standing->processor_seconds, "turns",
                             standing->turns, "edges", (json_int_t)standing->progress.edges,
                             "features", (json_int_t)standing->progress.features));
        check_deliver(check, job, entry);
    }
}

json_t *campaign_run(Workspace *workspace, const Campaign *campaign, const Plan *plan,
                     Check *check) {
    size_t bytes = sizeof(Shared) + (size_t)plan->jobs.count * sizeof(Standing);
    Night night = {campaign,
                   plan,
                   shared_memory(bytes),
                   memfd_create("lockstep-locks", 0),
                   .findings = json_array(),
                   .history = json_array(),
                   .history_step = 1};
    if (night.locks < 0)
        give_up("cannot make a lock");
    json_keep(workspace, night.findings);
    json_keep(workspace, night.history);
    int resolved = resume(workspace, &night);

    double start = night.pulse_time = seconds_now();
    night.timetable =
        (Timetable){plan->jobs.count,          lane_count(plan),     plan->seed, start,
                    start + campaign->seconds, campaign->replay_only};
    int64_t runs = 0;
    Pulse pulse = measure(&night, &runs);
    add_to_history(&night, &pulse, start);
    if (!lanes_run(night.timetable.lanes,
                   &(LaneWork){take_turns, receive_finding, send_pulse, &night}))
        reject(workspace, (Position){0}, "the campaign broke down; run it again to resume");
    deliver_entries(&night, check);

    pulse = measure(&night, &runs);
    add_to_history(&night, &pulse, seconds_now());
    int cause = night.shared->cause;
    munmap(night.shared, bytes);
    close(night.locks);
    return json_pack("{s:f, s:b, s:I, s:i, s:i, s:I, s:I, s:i, s:i, s:O, s:s*}", "seconds",
                     seconds_now() - start, "stopped", (int)*plan->stop, "runs", (json_int_t)runs,
                     "visited", pulse.visited, "specializations", pulse.jobs, "edges",
                     (json_int_t)pulse.edges, "features", (json_int_t)pulse.features, "faults",
                     pulse.faults, "resolved", resolved, "history", night.history, "write_error",
                     cause ? strerror(cause) : NULL);
}
