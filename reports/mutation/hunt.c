/* A mutant gets the buffers that an implementation gets, and the check's own comparison judges what
 * it leaves there. It is checked code, so a stray subscript or an endless loop stops it without
 * harm to the process, where a compiled kernel would meet a guard page or the time limit. */
#include "reports/mutation/hunt.h"

#include <string.h>

#include "harness/compare.h"
#include "harness/finding.h"

/* A loop must be about as slow as a check's time limit allows before it counts as a hang. */
#define STEPS_BEFORE_A_HANG (INT64_C(1) << 28)

typedef struct Hunt {
    Run run;
    Workspace *workspace;
    const Quarry *quarry;
    const ls_specialization *planted;
    Case current;
    Placement placement;
    lockstep_error error;
    json_t *fates;
    int alive;
} Hunt;

static void refuse_to_grow(ls_run *lent, ls_array *output, size_t element_size, int64_t index,
                           const ls_place *place) {
    (void)element_size;
    lent->stop(lent, LS_STOP_SUBSCRIPT, place, index, output->length);
}

static void call_planted(Run *run) {
    Hunt *hunt = (Hunt *)run;
    const Case *c = &hunt->current;
    ls_value args[LS_MAX_ARGUMENTS];
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        args[i] = c->before[i];
        if (hunt->planted->arguments[i].rank == 2)
            args[i].array.data = run_take(run, args[i].array.length, sizeof(ls_array));
    }
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        ls_array *view = &args[buffer->argument_index].array;
        if (buffer->row >= 0)
            view = (ls_array *)view->data + buffer->row;
        *view = (ls_array){hunt->placement.slots[i].address, buffer->declared};
    }
    hunt->error = hunt->planted->definition(&run->lent, args);
}

static FaultKind try_mutant(Hunt *hunt, int number) {
    Case *c = &hunt->current;
    placement_fill(&hunt->placement, c, LAYOUT_BANDS, NULL, NULL);
    run_start(&hunt->run, (Budget){STEPS_BEFORE_A_HANG + 2 * c->work, c->run.budget.bytes});
    hunt->run.lent.outgrow = refuse_to_grow;
    *hunt->quarry->mutant_switch = number;
    RunEnd end = run_block(&hunt->run, call_planted);
    placement_fetch(&hunt->placement);
    if (end != RUN_FINISHED)
        return end == RUN_STOPPED              ? FAULT_OUT_OF_BOUNDS
               : hunt->run.lent.steps_left < 0 ? FAULT_HANG
                                               : FAULT_MEMORY;
    Fault fault;
    return compare_call(c, &hunt->placement, hunt->error, PARTY_REFERENCE, &fault) == DISAGREES
               ? fault.kind
               : FAULT_NONE;
}

static void try_the_living(Hunt *hunt, int64_t index) {
    const Mutants *mutants = &hunt->quarry->mutants;
    int alive = hunt->alive;
    for (int i = 0; i < mutants->count; i++) {
        if (!mutants->items[i].is_chosen || !json_is_null(json_array_get(hunt->fates, i)))
            continue;
        FaultKind kind = try_mutant(hunt, i + 1);
        if (kind == FAULT_NONE)
            continue;
        hunt->alive--;
        json_array_set_new(hunt->fates, i,
                           json_pack("{s:s, s:s, s:I}", "kind", fault_kind_name(kind), "symbol",
                                     hunt->planted->symbol, "case", (json_int_t)index));
    }
    /* A death means nothing if the true definition dies too. */
    if (hunt->alive < alive && try_mutant(hunt, 0) != FAULT_NONE)
        reject(hunt->workspace, hunt->quarry->spec->position,
               "%s disagrees with the suite even unchanged; rebuild the suite",
               hunt->planted->symbol);
}

/* `ensures` says nothing about a mutant, and is often the slowest block. */
static void ensure_nothing(ls_run *run, ls_value *args, const ls_value *old) {
    (void)run;
    (void)args;
    (void)old;
}

static void close_agenda(void *agenda) {
    agenda_close(agenda);
}

static void hunt_in(Hunt *hunt, const Plan *plan, Target target) {
    hunt->planted = hunt->quarry->planted->specializations +
                    (target.specialization - target.kernel->specializations);
    ls_specialization quick = *target.specialization;
    quick.check_ensures = ensure_nothing;
    target.specialization = &quick;
    const Job job = {.target = target};
    Agenda *agenda = NEW(hunt->workspace, Agenda);
    agenda_open(agenda, plan, &job);
    workspace_defer(hunt->workspace, close_agenda, agenda);
    for (int64_t index = 0; index < agenda->count && hunt->alive > 0; index++) {
        Recipe recipe;
        Fault fault;
        agenda_recipe(agenda, index, &recipe);
        CaseStatus status = agenda_begin_case(agenda, &recipe, &hunt->current, &fault);
        if (status == CASE_SOLVED)
            status = case_solve(&hunt->current, &fault);
        if (status == CASE_SOLVED && hunt->current.source)
            status = compare_written_answer(&hunt->current, &fault);
        if (status == CASE_SOLVED)
            try_the_living(hunt, index);
        else if (status != CASE_DROPPED)
            reject(hunt->workspace, (Position){0}, "%s fails its own check: %s", quick.symbol,
                   fault.detail);
    }
}

static void free_hunt(void *resource) {
    Hunt *hunt = resource;
    placement_free(&hunt->placement);
    case_free(&hunt->current);
    run_free(&hunt->run);
}

json_t *hunt_mutants(Workspace *workspace, const Plan *plan, const Quarry *quarry) {
    Hunt *hunt = NEW(workspace, Hunt);
    workspace_defer(workspace, free_hunt, hunt);
    hunt->workspace = workspace;
    hunt->quarry = quarry;
    hunt->fates = json_array();
    json_keep(workspace, hunt->fates);
    for (int i = 0; i < quarry->mutants.count; i++) {
        json_array_append_new(hunt->fates, json_null());
        hunt->alive += quarry->mutants.items[i].is_chosen;
    }
    for (int i = 0; i < quarry->targets.count && hunt->alive > 0; i++)
        hunt_in(hunt, plan, quarry->targets.items[i]);
    return hunt->fates;
}
