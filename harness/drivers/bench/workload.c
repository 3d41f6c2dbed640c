#include "harness/drivers/bench/workload.h"

#include <stdio.h>

enum {
    REHEARSAL_ELEMENTS = 1 << 15,
    /* A rehearsal keeps to a check's budget. Sorting longer lists takes more steps an element. */
    MORE_STEPS = 16
};

static void draw(ls_run *lent, ls_draw which, ls_type type, const ls_value *parameters,
                 ls_value *results) {
    bench_draw(((Run *)lent)->context, lent, which, type, parameters, results);
}

/* Only the first problem is kept. */
static bool note_problem(Workload *workload, const char *start, const char *rest) {
    if (!*workload->problem)
        snprintf(workload->problem, sizeof workload->problem, "%s%s", start, rest);
    return false;
}

static bool solve(Workload *workload, BenchDrawer drawer, int more_steps) {
    Trial *trial = workload->trial;
    Fault *fault = &trial->exchange->reply.fault;
    Budget budget = budget_for_size(drawer.elements);
    budget.steps *= more_steps;
    workload->drawer = drawer;
    trial_announce(trial, THE_SPEC, 0);
    CaseStatus status = case_draw_with(
        &trial->current, &trial->settings->jobs.items[trial->exchange->request.job].target, draw,
        &workload->drawer, budget, fault);
    if (status == CASE_SOLVED)
        status = trial_solve(trial);
    if (status == CASE_DROPPED)
        return note_problem(workload, "this shape needs too many steps or too much memory", "");
    if (status != CASE_SOLVED)
        return note_problem(workload, fault->detail, "");
    return !trial->current.error.str ||
           note_problem(workload, "the kernel refuses the input: ", trial->current.error.str);
}

/* An input is unread if hiding it neither stops the definition nor shortens a loop, and an inout
 * array if other contents give the same answer. */
static bool is_unread(Trial *trial, Run *run, int index) {
    Case *c = &trial->current;
    Placement *placement = &trial->placement;
    const ls_specialization *specialization = c->target->specialization;
    bool is_input = specialization->arguments[index].role == LS_IN;
    placement_fill(placement, c, PLACE_BANDS, NULL);
    for (int64_t i = 0; !is_input && i < c->buffer_count; i++)
        for (size_t at = 0; c->buffers[i].argument_index == index && at < placement->slots[i].bytes;
             at++)
            placement->contents[i][at] ^= 1;
    lockstep_error error;
    Fault ignored;
    run_start(run, c->run.budget);
    RunEnd end =
        placement_call_checked(placement, c, specialization, is_input ? index : -1, run, &error);
    placement_fetch(placement);
    if (end != RUN_FINISHED || error.str)
        return false;
    return is_input ? run->budget.steps - run->lent.steps_left == c->steps
                    : compare_call(c, placement, error, NULL, &ignored) == AGREES;
}

static void find_unread_inputs(Workload *workload) {
    const Target *target = workload->trial->current.target;
    Run run = {0};
    for (int i = 0; i < target->kernel->argument_count; i++) {
        const ls_argument *argument = &target->specialization->arguments[i];
        workload->unread[i] = argument->rank > 0 && argument_is_given(argument) &&
                              is_unread(workload->trial, &run, i);
    }
    run_free(&run);
}

bool workload_rehearse(Workload *workload, BenchShape shape) {
    static const DrawHabit habits[] = {{0, false}, {0, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (!solve(workload, (BenchDrawer){shape, REHEARSAL_ELEMENTS, .habit = habits[i]}, 1))
            continue;
        find_unread_inputs(workload);
        if (workload_bytes(workload) >= REHEARSAL_ELEMENTS / 8)
            return true;
        note_problem(workload, "this shape gives it next to no work", "");
    }
    return false;
}

bool workload_enlarge(Workload *workload, int64_t elements) {
    *workload->problem = '\0';
    return solve(workload,
                 (BenchDrawer){workload->drawer.shape, elements, .habit = workload->drawer.habit},
                 MORE_STEPS);
}

int64_t workload_bytes(const Workload *workload) {
    static const int passes[] = {[LS_IN] = 1, [LS_OUT] = 1, [LS_INOUT] = 2, [LS_SCRATCH] = 0};
    const Case *c = &workload->trial->current;
    int64_t bytes = 0;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        bytes += (passes[buffer->argument->role] - workload->unread[buffer->argument_index]) *
                 (int64_t)buffer_bytes(buffer);
    return bytes;
}
