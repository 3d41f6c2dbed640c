#include "harness/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LOG_BYTES = 1 << 16,
    SECONDS_TO_START = 60,
    /* A step is timed by its use of the processor, so a busy machine causes no false hang. One that
     * sleeps is given up after this many times its limit. */
    SLEEP_PATIENCE = 5
};

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double seconds_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

pid_t fork_child(void) {
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = fork();
    if (pid < 0)
        give_up("cannot start a process");
    if (pid == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(2);
    return pid;
}

void worker_init(Worker *worker, const Plan *plan) {
    *worker = (Worker){.plan = plan};
    worker->board = shared_memory(sizeof(Board));
    /* Sealed at one size, so a kernel that prints for ever fills nothing. */
    worker->log = memfd_create("lockstep-log", MFD_ALLOW_SEALING);
    if (worker->log < 0 || ftruncate(worker->log, LOG_BYTES) != 0 ||
        fcntl(worker->log, F_ADD_SEALS, F_SEAL_GROW) != 0)
        give_up("cannot share memory with a worker");
}

static void start_process(Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        give_up("cannot connect to a worker");
    worker->pid = fork_child();
    if (worker->pid == 0) {
        close(ends[0]);
        dup2(worker->log, STDOUT_FILENO);
        dup2(worker->log, STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        board_serve(worker->board, worker->plan, ends[1]);
        exit(0); /* coverage counters and sanitizers report at exit */
    }
    close(ends[1]);
    worker->socket = ends[0];
}

/* A process that has already ended keeps the status that it ended with. */
static int reap(Worker *worker) {
    int status = 0;
    kill(worker->pid, SIGKILL);
    waitpid(worker->pid, &status, 0);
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
    const Board *board = worker->board;
    if (board->starting)
        return SECONDS_TO_START + worker->plan->time_limit;
    if (board->errand == ERRAND_GUEST && board->party != PARTY_SPEC &&
        board->muted[board->party] & KIND_BIT(FAULT_HANG))
        time_limit /= HURRY_FOR_A_HANG;
    return board->allowance * (board->party == PARTY_SPEC ? worker->plan->time_limit : time_limit);
}

typedef enum Wait {
    WAIT_REPLIED,
    WAIT_DIED,
    WAIT_HUNG,
    WAIT_SWOLLEN
} Wait;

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

/* Time waited is counted in ticks, so that a suspended run resumes with no false hang. */
static Wait await_reply(Worker *worker, double time_limit) {
    bool hurried = time_limit < 0.5;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        hurried |= worker->board->muted[party] & KIND_BIT(FAULT_HANG);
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
        uint_fast64_t beat_now = worker->board->beat;
        if (resident_bytes(worker->pid) > worker->board->memory_allowance &&
            beat_now == worker->board->beat && !worker->board->starting)
            return WAIT_SWOLLEN;
        double limit = step_limit(worker, time_limit);
        if (waited < 0 || beat != worker->board->beat) {
            beat = worker->board->beat;
            waited = 0;
            used_before = read_clock(processor);
            continue;
        }
        waited += tick_ms / 1000.0;
        if (waited > limit &&
            (read_clock(processor) - used_before > limit || waited > SLEEP_PATIENCE * limit))
            return WAIT_HUNG;
    }
}

static void describe_death(Board *board, int status) {
    Fault *fault = &board->fault;
    if (!WIFSIGNALED(status)) {
        fault_set(fault, board->party, FAULT_CRASH, "ended its process, with exit code %d",
                  WEXITSTATUS(status));
    } else if (WTERMSIG(status) == SIGSEGV && fault->kind == FAULT_OUT_OF_BOUNDS) {
        size_t used = strlen(fault->detail);
        snprintf(fault->detail + used, sizeof fault->detail - used, " (a crash at a guard page)");
    } else {
        fault_set(fault, board->party, FAULT_CRASH, "crashed with signal %d (%s)", WTERMSIG(status),
                  strsignal(WTERMSIG(status)));
    }
}

Ending worker_ask(Worker *worker, double time_limit) {
    Board *board = worker->board;
    board->fault.kind = FAULT_NONE;
    board->party = PARTY_SPEC;
    board->starting = true;
    board->excuses_met = 0;
    if (!worker->pid)
        start_process(worker);
    send(worker->socket, "", 1, MSG_NOSIGNAL);
    Wait wait = await_reply(worker, time_limit);
    if (wait != WAIT_REPLIED) {
        int status = reap(worker);
        board->ending = ENDING_FAULT;
        if (wait == WAIT_DIED)
            describe_death(board, status);
        else if (wait == WAIT_SWOLLEN)
            fault_set(&board->fault, board->party, FAULT_MEMORY, "took more than %zu MiB of memory",
                      board->memory_allowance >> 20);
        else
            fault_set(&board->fault, board->party, FAULT_HANG,
                      "hung: it did not return within %.3g seconds",
                      step_limit(worker, time_limit));
    } else if (board->ending == ENDING_FAULT &&
               runs_on_gpu(&worker->plan->outside, board->fault.party) &&
               board->fault.kind == FAULT_BACK_END) {
        reap(worker); /* a GPU fault poisons its process */
    }
    collect_printed(worker);
    return board->ending;
}

void worker_free(Worker *worker) {
    if (worker->pid) {
        shutdown(worker->socket, SHUT_WR);
        worker->board->starting = true;
        await_reply(worker, worker->plan->time_limit);
        int status = reap(worker);
        collect_printed(worker);
        fputs(worker->printed, stderr);
        if (status != 0) {
            fputs("lockstep: error: a worker did not end cleanly\n", stderr);
            _exit(2);
        }
    }
    close(worker->log);
    munmap(worker->board, sizeof(Board));
}
