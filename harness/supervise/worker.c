#include "harness/supervise/worker.h"

#include <assert.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/process.h"
#include "harness/supervise/access.h"
#include "suite/gpu.h"

enum {
    LOG_BYTES = 1 << 16,
    MOST_SOURCE_BYTES = 8192,
    SECONDS_TO_START = 60,
    /* A step is timed by its use of the processor, so a busy machine causes no false hang. One that
     * sleeps is given up after this many times its limit. */
    SLEEP_PATIENCE = 5,
    ATTEMPTS_IF_KILLED = 3,
    ATTEMPTS_IF_GPU_IS_SHORT = 7 /* the pauses between them add up to 16 time limits */
};

#define MEMORY_FOR_GPU_CONTEXT ((size_t)512 << 20)

/* In the worker. Static, for the signal handler. */
static Trial trial;

/* Names the buffer beside a bad address. The handler is then gone, so the signal kills. */
static void blame_access(int signal, siginfo_t *info, void *context) {
    Fault *fault = &trial.exchange->reply.fault;
    if (trial.exchange->pulse.runner != THE_SPEC && !trial.exchange->pulse.starting &&
        !placement_blame(&trial.placement, info->si_addr, access_verb(context), fault) &&
        info->si_code == SI_KERNEL) /* x86's word for a misaligned vector, and for an address that
                                       cannot exist */
        fault->kind = FAULT_CRASH;
    raise(signal);
}

/* Answers each byte that arrives on `socket` with one byte, until it closes. */
static _Noreturn void serve(const Worker *worker, int socket) {
    dup2(worker->log, STDOUT_FILENO);
    dup2(worker->log, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    struct sigaction action = {.sa_sigaction = blame_access, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
    trial.settings = worker->settings;
    trial.exchange = worker->exchange;
    trial.history = worker->history;
    for (char signal = 0; recv(socket, &signal, 1, 0) == 1;) {
        worker->exchange->reply.ending = worker->source->feed(worker->source, &trial);
        fflush(NULL);
        send(socket, &signal, 1, MSG_NOSIGNAL);
    }
    trial_free(&trial);
    exit(0); /* coverage counters and sanitizers report at exit */
}

Worker worker_new(Workspace *workspace, const Settings *settings) {
    Worker worker = {settings,
                     shared_memory(workspace, sizeof(Exchange)),
                     shared_memory(workspace, MOST_SOURCE_BYTES),
                     shared_memory(workspace, sizeof(History)),
                     {shared_memory(workspace, HISTORY_LENGTH * sizeof(PastCall *)), 0},
                     .log = memory_file()};
    /* Sealed at one size, so a kernel that prints for ever fills nothing. */
    if (ftruncate(worker.log, LOG_BYTES) != 0 || fcntl(worker.log, F_ADD_SEALS, F_SEAL_GROW) != 0)
        give_up("cannot share memory with a worker");
    return worker;
}

static size_t resident_bytes(pid_t pid) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)pid);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    const char *second = fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    fclose(file);
    return second ? strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

static void start_process(Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        give_up("cannot connect to a worker");
    worker->inherited_bytes = resident_bytes(getpid());
    worker->pid = fork_child();
    if (worker->pid == 0) {
        close(ends[0]);
        serve(worker, ends[1]);
    }
    close(ends[1]);
    worker->socket = ends[0];
}

/* A process that has already ended keeps the status that it ended with. */
static int reap(Worker *worker) {
    kill(worker->pid, SIGKILL);
    int status = await_child(worker->pid);
    close(worker->socket);
    worker->pid = 0;
    return status;
}

void worker_kill(Worker *worker) {
    if (worker->pid)
        reap(worker);
}

static void collect_printed(Worker *worker) {
    off_t written = lseek(worker->log, 0, SEEK_CUR);
    size_t most = sizeof worker->printed - 1;
    ssize_t length = 0;
    if (written > 0) {
        length =
            pread(worker->log, worker->printed, (size_t)written < most ? (size_t)written : most, 0);
        lseek(worker->log, 0, SEEK_SET);
    }
    worker->printed[length > 0 ? length : 0] = '\0';
}

static bool has_ended(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

static double step_limit(const Worker *worker, double time_limit) {
    const Pulse *pulse = &worker->exchange->pulse;
    const Settings *settings = worker->settings;
    if (pulse->starting)
        return SECONDS_TO_START + settings->time_limit;
    if (settings->time_limit_is_flat)
        return isinf(pulse->allowance) ? INFINITY : time_limit;
    if (worker->exchange->request.muted[pulse->runner] & KIND_BIT(FAULT_HANG))
        time_limit /= HURRY_FOR_A_HANG;
    return pulse->allowance * (pulse->runner == THE_SPEC ? settings->time_limit : time_limit);
}

typedef enum Wait {
    WAIT_REPLIED,
    WAIT_DIED,
    WAIT_HUNG,
    WAIT_SWOLLEN
} Wait;

/* Time waited is counted in ticks, so that a suspended run resumes with no false hang. */
static Wait await_reply(Worker *worker, double time_limit) {
    bool hurried = time_limit < 0.5;
    const Pulse *pulse = &worker->exchange->pulse;
    int patience = worker->settings->time_limit_is_flat ? 1 : SLEEP_PATIENCE;
    for (Runner runner = 0; runner < IMPLEMENTATION_COUNT; runner++)
        hurried |= worker->exchange->request.muted[runner] & KIND_BIT(FAULT_HANG);
    int tick_ms = hurried ? 5 : 50;
    clockid_t processor = CLOCK_MONOTONIC;
    clock_getcpuclockid(worker->pid, &processor);
    uint_fast64_t beat = 0;
    double waited = -1;
    double used_before = 0;
    for (;;) {
        char reply = 0;
        if (poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, tick_ms) > 0)
            return recv(worker->socket, &reply, 1, 0) == 1 ? WAIT_REPLIED : WAIT_DIED;
        if (has_ended(worker->pid))
            return WAIT_DIED;
        uint_fast64_t beat_now = pulse->beat;
        size_t held = resident_bytes(worker->pid);
        size_t own = held > worker->inherited_bytes ? held - worker->inherited_bytes : 0;
        if (own > pulse->memory_allowance && beat_now == pulse->beat && !pulse->starting)
            return WAIT_SWOLLEN;
        double limit = step_limit(worker, time_limit);
        if (waited < 0 || beat != pulse->beat) {
            beat = pulse->beat;
            waited = 0;
            used_before = read_clock(processor);
            continue;
        }
        waited += tick_ms / 1000.0;
        if (waited > limit &&
            (read_clock(processor) - used_before > limit || waited > patience * limit))
            return WAIT_HUNG;
    }
}

static void describe_death(Fault *fault, int status) {
    if (!WIFSIGNALED(status))
        fault_set(fault, FAULT_CRASH, "ended its process, with exit code %d", WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGSEGV && fault->kind == FAULT_OUT_OF_BOUNDS)
        fault_add(fault, " (a crash at a guard page)");
    else if (WTERMSIG(status) == SIGSEGV && fault->kind == FAULT_CHANGED_INPUT)
        fault_add(fault, " (a crash at a read-only page)");
    else
        fault_set(fault, FAULT_CRASH, "crashed with signal %d (%s)%s", WTERMSIG(status),
                  strsignal(WTERMSIG(status)),
                  WTERMSIG(status) == SIGSEGV && fault->kind == FAULT_CRASH
                      ? "; it may need more alignment than the spec's `alignment` promises"
                      : "");
}

/* Returns whether something else killed the process. */
static bool ask_once(Worker *worker, Request request, const CaseSource *source, double time_limit) {
    Pulse *pulse = &worker->exchange->pulse;
    Reply *reply = &worker->exchange->reply;
    assert(source->size <= MOST_SOURCE_BYTES);
    memcpy(worker->source, source, source->size);
    worker->exchange->request = request;
    *reply = (Reply){.blamed = THE_SPEC};
    pulse->runner = THE_SPEC;
    pulse->starting = true;
    pulse->excuses_met = 0;
    pulse->is_sparse = false;
    if (!worker->pid)
        start_process(worker);
    send(worker->socket, "", 1, MSG_NOSIGNAL);
    Wait wait = await_reply(worker, time_limit);
    bool was_killed = false;
    if (wait != WAIT_REPLIED) {
        int status = reap(worker);
        was_killed = wait == WAIT_DIED && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
        reply->ending = ENDING_FAULT;
        reply->blamed = pulse->runner;
        if (wait == WAIT_DIED)
            describe_death(&reply->fault, status);
        else if (wait == WAIT_SWOLLEN)
            fault_set(&reply->fault, FAULT_MEMORY, "took more than %zu MiB of memory",
                      pulse->memory_allowance >> 20);
        else
            fault_set(&reply->fault, FAULT_HANG, "hung: it did not return within %.3g seconds",
                      step_limit(worker, time_limit));
    } else if (reply->ending == ENDING_FAULT &&
               (reply->fault.kind == FAULT_LEAK ||
                (reply->fault.kind == FAULT_BACK_END && has_trait(reply->blamed, ON_GPU)))) {
        reap(worker); /* either would show again in every later case */
    }
    collect_printed(worker);
    return was_killed;
}

/* A library tells what went wrong on a GPU only in words: CUDA's, or the harness's own. */
static bool gpu_says(const Reply *reply, const char *words) {
    return reply->ending == ENDING_FAULT && reply->fault.kind == FAULT_BACK_END &&
           has_trait(reply->blamed, ON_GPU) && strstr(reply->fault.detail, words);
}

static bool gpu_is_short(const Reply *reply) {
    return gpu_says(reply, "cannot start: ") || gpu_says(reply, "no room") ||
           (gpu_says(reply, "out of memory") && !gpu_says(reply, "takes at most"));
}

static _Noreturn void stop_for_lack(const Worker *worker, int job, const char *lack,
                                    const char *advice) {
    fprintf(stderr, "lockstep: error: %s could not be judged, since %s; %s\n",
            worker->settings->jobs.items[job].target.specialization->symbol, lack, advice);
    _exit(2);
}

/* What the machine lacks is no fault of a kernel. The request is made again, by a process that
 * holds nothing yet, and if the lack lasts, the run ends with no verdict. */
const Reply *worker_ask(Worker *worker, Request request, const CaseSource *source,
                        double time_limit) {
    const Settings *settings = worker->settings;
    Reply *reply = &worker->exchange->reply;
    uint64_t kills_before = 0;
    char lack[sizeof reply->fault.detail + 64];
    for (int kills = 0, shortages = 0;;) {
        bool was_killed = ask_once(worker, request, source, time_limit);
        if (gpu_says(reply, "no kernel image is available") ||
            gpu_says(reply, "unsupported toolchain"))
            stop_for_lack(worker, request.job, "its library was not built for this GPU or driver",
                          "name the GPU's architecture when you build it");
        if (settings->time_limit_is_flat || !(was_killed || gpu_is_short(reply)))
            return reply; /* a benchmark skips what has no room */
        if (was_killed && ++kills < ATTEMPTS_IF_KILLED) {
            kills_before = out_of_memory_kills();
            continue;
        }
        if (was_killed && out_of_memory_kills() == kills_before)
            return reply; /* it kills itself */
        if (request.is_shrinking || (settings->stop && *settings->stop)) {
            reply->ending = ENDING_DONE;
            return reply;
        }
        if (was_killed)
            snprintf(lack, sizeof lack,
                     "the system ran out of memory, of which this job has %zu MiB",
                     machine_memory() >> 20);
        else
            snprintf(lack, sizeof lack, "the GPU is busy or too small (%s)", reply->fault.detail);
        if (was_killed || ++shortages == ATTEMPTS_IF_GPU_IS_SHORT)
            stop_for_lack(worker, request.job, lack, "try a lower --jobs or --max-size");
        poll(NULL, 0, (int)fmin(settings->time_limit * 125 * (1 << shortages), 60000));
    }
}

void worker_free(Worker *worker) {
    if (worker->pid) {
        shutdown(worker->socket, SHUT_WR);
        worker->exchange->pulse.starting = true;
        await_reply(worker, worker->settings->time_limit);
        int status = reap(worker);
        collect_printed(worker);
        fputs(worker->printed, stderr);
        if (status != 0) {
            fputs("lockstep: error: a worker did not end cleanly\n", stderr);
            _exit(2);
        }
    }
    close(worker->log);
}

int worker_count(const Settings *settings) {
    int64_t count = settings->processes > 0 ? settings->processes : core_count();
    int64_t largest =
        INT64_C(1) << (settings->available & with_traits(GENERATED | ON_GPU) ? 24 : 19);
    if (settings->size_cap > 0 && settings->size_cap < largest)
        largest = settings->size_cap;
    if (settings->elements > largest)
        largest = settings->elements;
    int64_t limits[] = {(int64_t)(machine_memory() / (budget_for_size(largest).bytes / 2 * 3)),
                        MOST_PROCESSES};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        count = limits[i] < count ? limits[i] : count;
    if (count > 1 && settings->jobs.count > 1 && settings->available & with_traits(ON_GPU)) {
        int64_t room = gpu_room_for(MEMORY_FOR_GPU_CONTEXT + budget_for_size(largest).bytes);
        count = room < count ? room : count;
    }
    return count > 1 ? (int)count : 1;
}
