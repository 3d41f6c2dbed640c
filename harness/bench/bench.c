/* Worker processes take measurements from a board in shared memory, and this process reports them
 * in order. It never starts CUDA itself, so it can always fork another worker. */
#include "harness/bench/bench.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "harness/bench/report.h"
#include "harness/region.h"
#include "harness/worker.h"
#include "specs/lang/types.h"

typedef struct Task {
    _Atomic pid_t worker;
    atomic_bool done;
    Measurement measurement;
} Task;

typedef struct TaskBoard {
    Ceiling ceiling;
    Task tasks[]; /* for each target, each shape */
} TaskBoard;

typedef struct Bench {
    const BenchPlan *plan;
    Turns turns;
    TaskBoard *board;
    size_t board_bytes;
    int task_count;
    pid_t *workers; /* 0 where none is running */
} Bench;

static const Target *target_of(const Bench *bench, int task) {
    return &bench->plan->targets.items[task / bench->plan->shapes.count];
}

static BenchShape shape_of(const Bench *bench, int task) {
    return bench->plan->shapes.items[task % bench->plan->shapes.count];
}

static void find_ceiling(const Bench *bench) {
    const char *why = NULL;
    const BenchPlan *plan = bench->plan;
    Timing *copy = &bench->board->ceiling.copy;
    if (plan->against &&
        !suite_library(plan->targets.items[0].suite, PARTY_AGAINST, plan->against, &why))
        snprintf(copy->problem, sizeof copy->problem, "%s", why);
    else
        measure_ceiling(plan, &bench->turns, &bench->board->ceiling);
}

static void take_tasks(const Bench *bench) {
    for (int i = 0; i < bench->task_count; i++) {
        Task *task = &bench->board->tasks[i];
        pid_t nobody = 0;
        if (!atomic_compare_exchange_strong(&task->worker, &nobody, getpid()))
            continue;
        measure_target(bench->plan, &bench->turns, bench->board->ceiling.on_gpu,
                       target_of(bench, i), shape_of(bench, i), i % bench->plan->shapes.count == 0,
                       &task->measurement);
        task->done = true;
        /* A fault on a GPU spoils the whole process. */
        if (task->measurement.status == BENCH_FAILED)
            return;
    }
}

static pid_t start_worker(const Bench *bench, void (*work)(const Bench *)) {
    pid_t pid = fork_child();
    if (pid == 0) {
        signal(SIGALRM, SIG_DFL);
        work(bench);
        _exit(0);
    }
    return pid;
}

static void describe_death(const Bench *bench, int status, char *text, size_t capacity) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        snprintf(text, capacity, "no answer in %u s", bench->plan->seconds);
    else if (WIFSIGNALED(status))
        snprintf(text, capacity, "the process died: %s", strsignal(WTERMSIG(status)));
    else
        snprintf(text, capacity, "the process exited with %d", WEXITSTATUS(status));
}

/* Fails the task of a worker that has ended. Returns whether any is still to be taken. */
static bool clear_up_after(const Bench *bench, pid_t worker, int status) {
    bool untaken = false;
    for (int i = 0; i < bench->task_count; i++) {
        Task *task = &bench->board->tasks[i];
        untaken |= task->worker == 0;
        if (task->worker != worker || task->done)
            continue;
        Measurement *measurement = &task->measurement;
        char death[128];
        describe_death(bench, status, death, sizeof death);
        snprintf(measurement->problem, sizeof measurement->problem, "%s: %s",
                 measurement->running ? measurement->running : "preparing the workload", death);
        measurement->status = BENCH_FAILED;
        task->done = true;
    }
    return untaken;
}

static void tend_workers(const Bench *bench) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    for (int i = 0; i < bench->plan->jobs; i++) {
        pid_t worker = bench->workers[i];
        int status = 0;
        if (worker != 0 && waitpid(worker, &status, WNOHANG) == worker)
            bench->workers[i] =
                clear_up_after(bench, worker, status) ? start_worker(bench, take_tasks) : 0;
    }
}

static int wait_for(pid_t worker) {
    int status = 0;
    while (worker != 0 && waitpid(worker, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void release_bench(void *data) {
    Bench *bench = data;
    munmap(bench->board, bench->board_bytes);
    close(bench->turns.file);
}

static Bench *open_bench(Workspace *workspace, const BenchPlan *plan) {
    Bench *bench = NEW(workspace, Bench);
    int count = plan->targets.count * plan->shapes.count;
    size_t bytes = sizeof(TaskBoard) + count * sizeof(Task);
    *bench = (Bench){
        plan,  {memfd_create("turns", MFD_CLOEXEC), plan->seconds},     shared_memory(bytes), bytes,
        count, workspace_allocate(workspace, plan->jobs, sizeof(pid_t))};
    if (bench->turns.file < 0)
        give_up("cannot make a file for locks");
    workspace_defer(workspace, release_bench, bench);

    Ceiling *ceiling = &bench->board->ceiling;
    int status = wait_for(start_worker(bench, find_ceiling));
    if (ceiling->copy.runs == 0 && !*ceiling->copy.problem)
        describe_death(bench, status, ceiling->copy.problem, sizeof ceiling->copy.problem);
    if (ceiling->copy.runs == 0)
        reject(workspace, (Position){0}, "cannot start timing: %s", ceiling->copy.problem);
    return bench;
}

json_t *bench_run(Workspace *workspace, const BenchPlan *plan, const BenchObserver *observer) {
    const Bench *bench = open_bench(workspace, plan);
    const Ceiling *ceiling = &bench->board->ceiling;
    json_t *report = bench_report_start(plan, ceiling);
    observer->started(report);
    for (int i = 0; i < plan->jobs && i < bench->task_count; i++)
        bench->workers[i] = start_worker(bench, take_tasks);
    for (int i = 0; i < bench->task_count; i++) {
        const Task *task = &bench->board->tasks[i];
        while (!task->done)
            tend_workers(bench);
        if (task->measurement.status != BENCH_REDUNDANT)
            observer->measured(report, bench_report_add(report, ceiling, target_of(bench, i),
                                                        shape_of(bench, i), &task->measurement));
    }
    for (int i = 0; i < plan->jobs; i++)
        wait_for(bench->workers[i]);
    bench_report_finish(workspace, report);
    return report;
}

static size_t width_of(const Target *target) {
    size_t width = 0;
    for (int i = 0; i < target->kernel->argument_count; i++)
        width += type_size(target->specialization->arguments[i].type);
    return width;
}

void keep_widest(Targets *targets) {
    int kept = 0;
    for (int i = 0; i < targets->count; i++) {
        Target target = targets->items[i];
        int rival = 0;
        while (rival < kept && targets->items[rival].kernel != target.kernel)
            rival++;
        if (rival == kept)
            targets->items[kept++] = target;
        else if (width_of(&target) > width_of(&targets->items[rival]))
            targets->items[rival] = target;
    }
    targets->count = kept;
}
