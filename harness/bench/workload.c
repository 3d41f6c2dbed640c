#include "harness/bench/workload.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "specs/lang/types.h"

enum {
    REHEARSAL_ELEMENTS = 1 << 15,
    NOTHING_HIDDEN = -1
};

static const ls_argument *argument_at(const Workload *workload, int index) {
    return &workload->target->specialization->arguments[index];
}

static int argument_count(const Workload *workload) {
    return workload->target->kernel->argument_count;
}

static void draw(ls_run *lent, ls_draw which, ls_type type, const ls_value *parameters,
                 ls_value *results) {
    bench_draw(&((Workload *)lent)->drawer, lent, which, type, parameters, results);
}

/* Only a call that is going to fail outgrows an output, and no such call is timed. */
static void outgrow(ls_run *lent, ls_array *output, size_t element_size, int64_t index,
                    const ls_place *place) {
    (void)element_size;
    lent->stop(lent, LS_STOP_SUBSCRIPT, place, index, output->length);
}

static int64_t row_count(const Workload *workload, int index) {
    int rank = argument_at(workload, index)->rank;
    return rank == 2 ? workload->args[index].array.length : rank;
}

static ls_array *rows_of(const Workload *workload, ls_value *args, int index) {
    return argument_at(workload, index)->rank == 2 ? args[index].array.data : &args[index].array;
}

static void draw_case(Run *run) {
    Workload *workload = (Workload *)run;
    const ls_specialization *specialization = workload->target->specialization;
    specialization->given(&run->lent, workload->args);
    specialization->fit_inputs(&run->lent, workload->args);
    specialization->check_requires(&run->lent, workload->args);
    specialization->size_outputs(&run->lent, workload->args);

    int64_t count = 0;
    for (int i = 0; i < argument_count(workload); i++)
        count += row_count(workload, i);
    workload->pieces = run_take(run, count, sizeof(Piece));
    for (int i = 0; i < argument_count(workload); i++) {
        const ls_argument *argument = argument_at(workload, i);
        size_t size = type_size(argument->type);
        for (int64_t row = 0; row < row_count(workload, i); row++) {
            ls_array array = rows_of(workload, workload->args, i)[row];
            bool given = argument->role == LS_IN || argument->role == LS_INOUT;
            void *answer = argument->role == LS_IN ? array.data : run_take(run, array.length, size);
            workload->pieces[workload->piece_count++] = (Piece){
                i, argument->role, (size_t)array.length * size, given ? array.data : NULL, answer};
        }
    }
}

static void reset_answers(const Workload *workload) {
    for (int64_t i = 0; i < workload->piece_count; i++) {
        const Piece *piece = &workload->pieces[i];
        if (piece->role == LS_INOUT && piece->bytes > 0)
            memcpy(piece->answer, piece->initial, piece->bytes);
        else if (piece->role != LS_IN)
            memset(piece->answer, WORKLOAD_POISON, piece->bytes);
    }
}

/* Runs the checked definition, to which the `hidden` argument looks empty. */
static void run_definition(Run *run) {
    Workload *workload = (Workload *)run;
    reset_answers(workload);
    ls_value args[LS_MAX_ARGUMENTS];
    const Piece *piece = workload->pieces;
    for (int i = 0; i < argument_count(workload); i++) {
        args[i] = workload->args[i];
        if (argument_at(workload, i)->rank == 2)
            args[i].array.data = run_take(run, args[i].array.length, sizeof(ls_array));
        for (int64_t row = 0; row < row_count(workload, i); row++, piece++) {
            int64_t length = rows_of(workload, workload->args, i)[row].length;
            rows_of(workload, args, i)[row] =
                (ls_array){piece->answer, i == workload->hidden ? 0 : length};
        }
    }
    workload->error = workload->target->specialization->definition(&run->lent, args);
    workload->steps = run->budget.steps - run->lent.steps_left;
}

static void run_reference(Run *run) {
    Workload *workload = (Workload *)run;
    reset_answers(workload);
    void **addresses = run_take(run, workload->piece_count, sizeof *addresses);
    for (int64_t i = 0; i < workload->piece_count; i++)
        addresses[i] = workload->pieces[i].answer;
    ls_value args[LS_MAX_ARGUMENTS];
    workload_arguments(workload, addresses, addresses, args);
    workload->error = workload->target->specialization->call(workload->reference, args);
}

static bool succeeds(Workload *workload, void (*block)(Run *)) {
    char *problem = workload->problem;
    size_t capacity = sizeof workload->problem;
    workload->error.str = NULL;
    RunEnd end = run_block(&workload->run, block);
    if (end == RUN_OVER_BUDGET)
        snprintf(problem, capacity, "this shape needs too many steps or too much memory");
    else if (end == RUN_STOPPED)
        run_describe_stop(&workload->run, problem, capacity);
    else if (workload->error.str)
        snprintf(problem, capacity, "the kernel refuses the input: %s", workload->error.str);
    return end == RUN_FINISHED && !workload->error.str;
}

static bool draw_anew(Workload *workload, BenchDrawer drawer) {
    run_start(&workload->run, budget_for_size(drawer.elements));
    workload->run.lent.draw = draw;
    workload->run.lent.outgrow = outgrow;
    workload->drawer = drawer;
    workload->piece_count = 0;
    memset(workload->args, 0, sizeof workload->args);
    return succeeds(workload, draw_case);
}

/* An input is unread if hiding it neither stops the definition nor shortens a loop. */
static bool input_is_unread(Workload *workload, int index, int64_t steps) {
    workload->hidden = index;
    bool unread = succeeds(workload, run_definition) && workload->steps == steps;
    workload->hidden = NOTHING_HIDDEN;
    return unread;
}

static void disturb_initial(const Workload *workload, int index) {
    for (int64_t i = 0; i < workload->piece_count; i++) {
        const Piece *piece = &workload->pieces[i];
        for (size_t at = 0; piece->argument == index && at < piece->bytes; at++)
            ((unsigned char *)piece->initial)[at] ^= 1;
    }
}

static uint64_t hash_answers(const Workload *workload) {
    uint64_t hash = 0;
    for (int64_t i = 0; i < workload->piece_count; i++)
        hash = XXH3_64bits_withSeed(workload->pieces[i].answer, workload->pieces[i].bytes, hash);
    return hash;
}

/* An inout array is unread if other contents give the same answer. */
static bool inout_is_unread(Workload *workload, int index, uint64_t answers) {
    disturb_initial(workload, index);
    bool unread = succeeds(workload, run_definition) && hash_answers(workload) == answers;
    disturb_initial(workload, index);
    return unread;
}

/* Straight after a run of the definition. */
static void find_unread_inputs(Workload *workload) {
    int64_t steps = workload->steps;
    uint64_t answers = hash_answers(workload);
    for (int i = 0; i < argument_count(workload); i++) {
        const ls_argument *argument = argument_at(workload, i);
        workload->unread[i] = argument->role == LS_INOUT
                                  ? inout_is_unread(workload, i, answers)
                                  : argument->role == LS_IN && argument->rank > 0 &&
                                        input_is_unread(workload, i, steps);
    }
}

static bool rehearse_habit(Workload *workload, BenchShape shape, DrawHabit habit) {
    workload->hidden = NOTHING_HIDDEN;
    if (!draw_anew(workload, (BenchDrawer){shape, REHEARSAL_ELEMENTS, .habit = habit}) ||
        !succeeds(workload, run_definition))
        return false;
    find_unread_inputs(workload);
    if (workload_bytes(workload) >= REHEARSAL_ELEMENTS / 8)
        return true;
    snprintf(workload->problem, sizeof workload->problem, "this shape gives it next to no work");
    return false;
}

bool workload_rehearse(Workload *workload, const Target *target, BenchShape shape,
                       ls_function reference) {
    static const DrawHabit habits[] = {{0, false}, {0, true}, {2, false}, {2, true}};
    workload->target = target;
    workload->reference = reference;
    char first_problem[sizeof workload->problem];
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (rehearse_habit(workload, shape, habits[i]))
            return succeeds(workload, run_reference);
        if (i == 0)
            memcpy(first_problem, workload->problem, sizeof first_problem);
    }
    memcpy(workload->problem, first_problem, sizeof first_problem);
    return false;
}

bool workload_enlarge(Workload *workload, int64_t elements) {
    BenchDrawer drawer = {workload->drawer.shape, elements, .habit = workload->drawer.habit};
    return draw_anew(workload, drawer) && succeeds(workload, run_reference);
}

void workload_free(Workload *workload) {
    run_free(&workload->run);
}

size_t workload_bytes(const Workload *workload) {
    static const size_t passes[] = {[LS_IN] = 1, [LS_OUT] = 1, [LS_INOUT] = 2, [LS_SCRATCH] = 0};
    size_t bytes = 0;
    for (int64_t i = 0; i < workload->piece_count; i++) {
        const Piece *piece = &workload->pieces[i];
        bytes += (passes[piece->role] - workload->unread[piece->argument]) * piece->bytes;
    }
    return bytes;
}

void workload_arguments(const Workload *workload, void *const *addresses, void **table,
                        ls_value *args) {
    int64_t piece = 0;
    for (int i = 0; i < argument_count(workload); i++) {
        int rank = argument_at(workload, i)->rank;
        args[i] = workload->args[i];
        if (rank > 0)
            args[i].array.data = rank == 1 ? addresses[piece] : (void *)(table + piece);
        piece += row_count(workload, i);
    }
}
