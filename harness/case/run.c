#include "harness/case/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "specs/lang/cases.h"

enum {
    ALIGNMENT = 16
};

Budget budget_for_size(int64_t size) {
    size_t bytes = ((size_t)1 << 24) + 256 * (size_t)size;
    /* An implementation's copy of the buffers needs room too. */
    size_t most = machine_memory() / 8 * 5;
    return (Budget){(INT64_C(1) << 21) + 64 * size, bytes < most ? bytes : most};
}

Budget budget_with_effort(int64_t size, Effort effort) {
    Budget budget = budget_for_size(size);
    if (effort == EFFORT_LEAN)
        return (Budget){(INT64_C(1) << 16) + 16 * size, ((size_t)1 << 20) + 128 * (size_t)size};
    if (effort == EFFORT_PATIENT && budget.steps < PATIENT_STEPS)
        budget.steps = PATIENT_STEPS;
    if (effort == EFFORT_PATIENT && budget.bytes < PATIENT_BYTES)
        budget.bytes = PATIENT_BYTES;
    return budget;
}

static _Noreturn void leave(Run *run, RunEnd end) {
    run->end = end;
    longjmp(run->escape, 1);
}

static void stop(ls_run *lent, ls_stop why, const ls_place *place, int64_t first, int64_t second) {
    Run *run = (Run *)lent;
    run->stop = (Stop){why, place ? *place : (ls_place){"", 0, ""}, first, second};
    leave(run, why == LS_STOP_STEPS ? RUN_OVER_BUDGET : RUN_STOPPED);
}

void *run_take(Run *run, int64_t count, size_t element_size) {
    size_t room = run->budget.bytes - run->used;
    size_t bytes = 0;
    if (__builtin_mul_overflow(count > 0 ? count : 0, element_size, &bytes) || room < ALIGNMENT ||
        bytes > room - ALIGNMENT)
        leave(run, RUN_OVER_BUDGET);
    void *memory = run->memory.start + run->used;
    run->used += (bytes / ALIGNMENT + 1) * ALIGNMENT;
    if (run->touched < run->used)
        run->touched = run->used;
    return memory;
}

static void *allocate(ls_run *lent, int64_t count, size_t element_size) {
    Run *run = (Run *)lent;
    size_t start = run->used;
    size_t touched = run->touched;
    void *memory = run_take(run, count, element_size);
    memset(memory, 0, (run->used < touched ? run->used : touched) - start);
    return memory;
}

static void draw(ls_run *lent, ls_draw which, ls_type type, const ls_value *parameters,
                 ls_value *results) {
    Run *run = (Run *)lent;
    if (which == LS_DRAW_CONTENT)
        run->content_width = parameters[1].i;
    ls_drawer_draw(&run->drawer, lent, which, type, parameters, results);
}

static void *allocate_sparse(ls_run *lent, int64_t count, size_t element_size) {
    Run *run = (Run *)lent;
    if (!run->sparse_owner)
        run->sparse_owner = workspace_new();
    void *memory = count > 0 && count <= CASE_MOST_IN_SPARSE && run->sparse.count < LS_MAX_ARGUMENTS
                       ? sparse_memory(run->sparse_owner, (size_t)count * element_size)
                       : NULL;
    if (!memory)
        leave(run, RUN_OVER_BUDGET);
    uintptr_t start = (uintptr_t)memory;
    APPEND(run->sparse_owner, run->sparse,
           ((Stretch){start, start + (size_t)count * element_size}));
    return memory;
}

bool run_holds_sparse(const Run *run, const void *address) {
    for (int i = 0; i < run->sparse.count; i++)
        if (run->sparse.items[i].start <= (uintptr_t)address &&
            (uintptr_t)address < run->sparse.items[i].end)
            return true;
    return false;
}

static void overflow(ls_run *lent, int64_t value, int64_t highest) {
    Run *run = (Run *)lent;
    if (ls_drawer_overflow(&run->drawer, value, highest))
        leave(run, RUN_OVER_BUDGET);
}

static void release_sparse(Run *run) {
    workspace_free(run->sparse_owner);
    run->sparse_owner = NULL;
    run->sparse = (Stretches){0};
}

void run_start(Run *run, Budget budget) {
    if (run->touched > REGION_KEPT_BYTES)
        region_release(&run->memory);
    if (region_reserve(&run->memory, budget.bytes))
        run->touched = 0;
    run->lent.stop = stop;
    run->lent.allocate = allocate;
    run->lent.draw = draw;
    run->lent.allocate_sparse = allocate_sparse;
    run->lent.overflow = overflow;
    release_sparse(run);
    run->budget = budget;
    run->used = 0;
    run->content_width = 0;
}

void run_free(Run *run) {
    release_sparse(run);
    region_release(&run->memory);
}

RunEnd run_block(Run *run, void (*block)(Run *)) {
    run->lent.steps_left = run->budget.steps;
    run->end = RUN_FINISHED;
    if (setjmp(run->escape) == 0)
        block(run);
    return run->end;
}

void run_describe_stop(const Run *run, char *text, size_t capacity) {
    const Stop *stop = &run->stop;
    const char *subject = stop->place.subject ? stop->place.subject : "";
    char cause[512] = "the budget of steps is spent";
    if (stop->why == LS_STOP_ASSERT)
        snprintf(cause, sizeof cause, "`%s` does not hold", subject);
    else if (stop->why == LS_STOP_SUBSCRIPT)
        snprintf(cause, sizeof cause,
                 "subscript %" PRId64 " is outside `%s`, whose length is %" PRId64, stop->first,
                 subject, stop->second);
    else if (stop->why == LS_STOP_SHORT)
        snprintf(cause, sizeof cause, "`%s` has length %" PRId64 " but needs %" PRId64, subject,
                 stop->first, stop->second);
    else if (stop->why == LS_STOP_UNWRITTEN)
        snprintf(cause, sizeof cause,
                 "element %" PRId64 " of `%s` is read, but nothing has written it; store to it "
                 "first, or declare the array `inout`",
                 stop->first, subject);
    else if (stop->why == LS_STOP_REPEATED)
        snprintf(cause, sizeof cause,
                 "two iterations store to element %" PRId64
                 " of `%s`, though `distinct` promises otherwise",
                 stop->first, subject);
    else if (stop->why == LS_STOP_PROMISE)
        snprintf(cause, sizeof cause, "%s, but entry %" PRId64 " is greater than the next", subject,
                 stop->first);
    else if (stop->why == LS_STOP_EMPTY)
        snprintf(cause, sizeof cause, "min or max of nothing, with no default");
    snprintf(text, capacity, "%.400s:%d: %s", stop->place.file, stop->place.line, cause);
}
