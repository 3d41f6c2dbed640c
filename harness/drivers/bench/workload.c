#include "harness/drivers/bench/workload.h"

#include <stdio.h>

#include "harness/drivers/bench/floor.h"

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

static const Job *job_of(const Trial *trial) {
    return &trial->settings->jobs.items[trial->exchange->request.job];
}

/* `status` is what came of getting the inputs. */
static bool solve(Workload *workload, CaseStatus status) {
    Trial *trial = workload->trial;
    if (status == CASE_SOLVED)
        status = trial_solve(trial);
    if (status == CASE_DROPPED)
        return note_problem(workload, "it needs too many steps or too much memory", "");
    if (status != CASE_SOLVED)
        return note_problem(workload, trial->exchange->reply.fault.detail, "");
    return !trial->current.error.str ||
           note_problem(workload, "the kernel refuses the input: ", trial->current.error.str);
}

static bool draw_and_solve(Workload *workload, BenchDrawer drawer, int more_steps) {
    Trial *trial = workload->trial;
    Budget budget = budget_for_size(drawer.elements);
    budget.steps *= more_steps;
    workload->drawer = drawer;
    trial_announce(trial, THE_SPEC, 0);
    return solve(workload,
                 case_draw_with(&trial->current, &job_of(trial)->target, draw, &workload->drawer,
                                budget, &trial->exchange->reply.fault));
}

static bool load_and_solve(Workload *workload) {
    Trial *trial = workload->trial;
    CaseKey *key = &trial->exchange->pulse.key;
    trial_announce(trial, THE_SPEC, 0);
    cases_close(&trial->cases);
    cases_open(&trial->cases, trial->settings, job_of(trial));
    cases_key(&trial->cases, 0, key);
    CaseStatus status =
        cases_begin(&trial->cases, key, &trial->current, &trial->exchange->reply.fault);
    if (status == CASE_SOLVED && trial->current.has_sparse_input)
        return note_problem(workload, "a sparse input is too large to copy", "");
    return solve(workload, status);
}

/* A curve must not show one length under the name of another. */
static bool has_its_shape(Workload *workload) {
    return !workload->drawer.shape.length || !workload->drawer.missed_shape ||
           note_problem(workload, "`given` draws no lists of this length", "");
}

/* Whether the answer changes if the largest input is all zeros. If not, as with a power of 0, a
 * compiler may drop loads that the floor counts. */
static bool largest_input_matters(Trial *trial) {
    Case *c = &trial->current;
    Placement *placement = &trial->placement;
    const Buffer *largest = NULL;
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++)
        if (buffer->argument->role == LS_IN &&
            (!largest || buffer_bytes(buffer) > buffer_bytes(largest)))
            largest = buffer;
    if (!largest)
        return true;
    placement_fill(placement, c, PLACE_BANDS, NULL);
    unsigned char *contents = placement->contents[largest - c->buffers];
    memset(contents, 0, buffer_bytes(largest));
    Run run = {0};
    lockstep_error error = {0};
    Fault ignored;
    run_start(&run, c->run.budget);
    RunEnd end = placement_call_checked(placement, c, c->target->specialization, &run, &error);
    run_free(&run);
    placement_fetch(placement);
    memcpy(contents, largest->before, buffer_bytes(largest));
    return end != RUN_FINISHED || compare_call(c, placement, error, NULL, &ignored) != AGREES;
}

static bool gives_work(Workload *workload, BenchDrawer drawer) {
    return draw_and_solve(workload, drawer, 1) && has_its_shape(workload) &&
           (count_traffic(workload->trial).bytes >= REHEARSAL_ELEMENTS / 8 ||
            note_problem(workload, "this shape gives it next to no work", ""));
}

bool workload_rehearse(Workload *workload, BenchShape shape, bool scatters) {
    /* The last four are only for a shape that has a length. */
    static const DrawHabit habits[] = {{0, false, false}, {0, true, false}, {2, false, false},
                                       {2, true, false},  {0, false, true}, {0, true, true},
                                       {2, false, true},  {2, true, true}};
    if (job_of(workload->trial)->saved)
        return load_and_solve(workload);
    for (int is_choosy = 1; is_choosy >= 0; is_choosy--)
        for (size_t i = 0; i < sizeof habits / sizeof *habits / (shape.length ? 1 : 2); i++)
            if (gives_work(workload, (BenchDrawer){shape, REHEARSAL_ELEMENTS, scatters,
                                                   .habit = habits[i]}) &&
                (!is_choosy || largest_input_matters(workload->trial)))
                return true;
    return false;
}

bool workload_enlarge(Workload *workload, int64_t elements) {
    const BenchDrawer *small = &workload->drawer;
    *workload->problem = '\0';
    if (job_of(workload->trial)->saved)
        return true;
    if (small->shaped && small->shape.length > elements)
        return note_problem(workload, "one list is longer than --elements", "");
    return draw_and_solve(
               workload,
               (BenchDrawer){small->shape, elements, small->scatters, .habit = small->habit},
               MORE_STEPS) &&
           has_its_shape(workload);
}
