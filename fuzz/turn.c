/* libFuzzer starts with an empty corpus, and every tape reaches it through the mutator: the stored
 * ones, then the cases of a default check, then mutants. That puts them all under one budget of
 * time, and the tapes that libFuzzer saves are the stored corpus pruned, together with the new.
 *
 * The worker's supervisor watches for crashes, hangs and memory, so libFuzzer's own guards are off.
 */
#include "fuzz/turn.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "fuzz/constants.h"
#include "fuzz/guidance.h"

int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *, size_t))
    __attribute__((weak));
void __sanitizer_set_report_fd(void *descriptor) __attribute__((weak));

/* Of a turn's time, for the cases that are not small. One case may overdraw it. */
#define LARGE_SHARE 0.5

enum {
    /* After its first round, the schedule supplies one case in this many. */
    SCHEDULE_RARITY = 16,
    FEWEST_RUNS = 256 /* in a turn, however short or slow to start */
};

typedef struct Engine {
    CaseSource source;
    Turn *turn;
    int log;
    Trial *trial;
    ls_schedule schedule;
    int64_t round;   /* the schedule's length */
    ls_tape waiting; /* its next case */
    size_t used;     /* the most bytes that a case has read */
    double start;
    double now;
    double large_seconds;
    jmp_buf exit;
    Ending ending;
} Engine;

/* Static, since libFuzzer's callbacks take no context. */
static Engine engine;

static _Noreturn void leave(Ending ending) {
    engine.ending = ending;
    longjmp(engine.exit, 1);
}

static int test_tape(const uint8_t *bytes, size_t length) {
    Turn *turn = engine.turn;
    CaseKey *key = &engine.trial->exchange->pulse.key;
    if (turn->runs == 0) { /* libFuzzer has taken the log; all else belongs in the worker's */
        dup2(STDOUT_FILENO, STDERR_FILENO);
        if (__sanitizer_set_report_fd)
            __sanitizer_set_report_fd((void *)STDERR_FILENO);
    }
    ls_tape_from_bytes(&key->tape, bytes, length);
    key->seed = tape_seed(&key->tape);
    follow_interpreted_code(&key->tape, &turn->edges);
    atomic_store_explicit(&turn->runs, turn->runs + 1, memory_order_relaxed);
    Ending ending = trial_run(engine.trial, engine.trial->exchange->request.implementations);
    if (ending != ENDING_DONE)
        leave(ending);

    const ls_drawn *drawn = &engine.trial->exchange->reply.drawn;
    count_shape(drawn);
    engine.used = drawn->used > engine.used ? drawn->used : engine.used;
    double before = engine.now;
    engine.now = seconds_now();
    if (drawn->size > LS_SMALL)
        engine.large_seconds += engine.now - before;
    return 0;
}

static bool is_small(const ls_tape *tape) {
    return ls_tape_size(tape) <= LS_SMALL || engine.trial->settings->size_cap <= LS_SMALL;
}

static void fetch_scheduled(void) {
    engine.schedule.seed =
        mix_seed(engine.turn->seed, (uint64_t)(engine.turn->scheduled / engine.round));
    /* Case 0 is the empty tape, which libFuzzer runs unasked and takes from no mutator. */
    engine.turn->scheduled += engine.turn->scheduled % engine.round == 0;
    ls_schedule_tape(&engine.schedule, engine.turn->scheduled % engine.round, &engine.waiting);
}

static void choose_tape(ls_tape *tape, uint64_t noise) {
    Turn *turn = engine.turn;
    bool has_room = engine.large_seconds <= LARGE_SHARE * (engine.now - engine.start);
    const Corpus *corpus = turn->corpus;
    const ls_tape *stored =
        turn->tried < corpus->entries.count ? &corpus->entries.items[turn->tried].tape : NULL;
    if (stored && (turn->replay_only || is_small(stored) || (has_room && noise >> 63))) {
        *tape = *stored;
        turn->tried++;
    } else if (turn->replay_only) {
        leave(ENDING_DONE);
    } else if (has_room && tape_try_new_length(tape, noise)) {
        return;
    } else if ((turn->scheduled < engine.round || noise % SCHEDULE_RARITY == 0) &&
               ((has_room && noise >> 8 & 1) || is_small(&engine.waiting))) {
        /* Mutants get the other half of the room for large cases. */
        *tape = engine.waiting;
        turn->scheduled++;
        fetch_scheduled();
    } else {
        tape_mutate(tape, engine.used, noise);
        if (!has_room && !is_small(tape))
            ls_tape_set_size(tape, (int64_t)(noise >> 32) % (LS_SMALL + 1));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t most, unsigned seed) {
    const Turn *turn = engine.turn;
    bool is_over = engine.now > engine.start + turn->seconds && turn->runs >= FEWEST_RUNS;
    if (is_over || engine.now > turn->end || *engine.trial->settings->stop)
        leave(ENDING_DONE);
    ls_tape tape;
    ls_tape_from_bytes(&tape, bytes, length);
    choose_tape(&tape, mix_seed(turn->seed, (uint64_t)turn->runs << 32 | seed));
    length = tape.length < most ? tape.length : most;
    memcpy(bytes, tape.bytes, length);
    return length;
}

static void run_engine(void) {
    char seed[32];
    char longest[32];
    snprintf(seed, sizeof seed, "-seed=%d", (int)(engine.turn->seed >> 34) + 1);
    snprintf(longest, sizeof longest, "-max_len=%d", LS_TAPE_CAPACITY);
    const char *words[] = {"lockstep",
                           seed,
                           longest,
                           "-len_control=0",
                           "-reduce_inputs=0",
                           "-reload=0",
                           "-entropic_scale_per_exec_time=1",
                           "-close_fd_mask=2",
                           "-print_funcs=0",
                           "-exact_artifact_path=/dev/null",
                           "-timeout=0",
                           "-rss_limit_mb=0",
                           "-malloc_limit_mb=0",
                           "-detect_leaks=0",
                           "-purge_allocator_interval=-1",
                           "-handle_segv=0",
                           "-handle_bus=0",
                           "-handle_abrt=0",
                           "-handle_ill=0",
                           "-handle_fpe=0",
                           "-handle_int=0",
                           "-handle_term=0",
                           "-handle_xfsz=0",
                           engine.turn->corpus->inbox,
                           NULL};
    int count = (int)(sizeof words / sizeof *words) - (engine.turn->corpus->inbox ? 1 : 2);
    char **list = (char **)words;
    dup2(engine.log, STDERR_FILENO);
    LLVMFuzzerRunDriver(&count, &list, test_tape);
}

static Ending feed_fuzzed(const CaseSource *source, Trial *trial) {
    if (!trial_begin(trial))
        return ENDING_FAULT;
    trial_announce(trial, THE_SPEC, WORK_OF_A_SOURCE);
    trial->exchange->pulse.key.index = FUZZED;
    engine = *(const Engine *)source;
    engine.trial = trial;
    engine.schedule.symbol = trial->cases.job->target.specialization->symbol;
    engine.schedule.outside = trial->exchange->request.implementations & with_traits(OUTSIDE);
    constants_read_spec(trial->cases.job->target.kernel->source);
    engine.round = ls_schedule_count(&engine.schedule);
    fetch_scheduled();
    engine.start = engine.now = seconds_now();
    clock_t start = clock();
    if (setjmp(engine.exit) == 0)
        run_engine();
    engine.turn->processor_seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    return engine.ending;
}

static int64_t last_figure(const char *log, const char *label) {
    int64_t figure = 0;
    for (const char *at = strstr(log, label); at; at = strstr(at + 1, label))
        figure = strtoll(at + strlen(label), NULL, 10);
    return figure;
}

/* libFuzzer tells its coverage only in its log. */
static void read_coverage(Turn *turn, int log) {
    char tail[4096] = {0};
    off_t start = lseek(log, 0, SEEK_END) - (off_t)(sizeof tail - 1);
    if (pread(log, tail, sizeof tail - 1, start > 0 ? start : 0) < 0)
        return;
    turn->edges += last_figure(tail, " cov: ");
    turn->features = last_figure(tail, " ft: ");
}

bool turn_has_engine(void) {
    return LLVMFuzzerRunDriver;
}

const Reply *turn_run(Turn *turn, Worker *worker, Request request) {
    Engine fresh = {{feed_fuzzed, sizeof fresh}, turn, .log = memory_file()};
    worker_kill(worker);
    const Reply *reply = worker_ask(worker, request, &fresh.source, worker->settings->time_limit);
    worker_kill(worker);
    read_coverage(turn, fresh.log);
    close(fresh.log);
    return reply;
}
