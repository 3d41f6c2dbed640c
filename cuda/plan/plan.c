/* Runs the planner's passes, and starts again whenever one rewrites a loop or sends it to one
 * thread. */
#include "cuda/plan/rewrite.h"

/* Each takes time and memory in proportion to the whole definition. */
enum {
    MOST_ATTEMPTS = 100
};

/* A rewritten loop may do what is safe only in parallel, so the statement around it is put back.
 * Returns whether that had exchanged loops, which will not be tried again. */
static bool undo_rewrites(const Planner *planner, const Stmt *loop) {
    const Block *body = &planner->definition->body;
    for (int i = 1; i < body->count; i++) {
        const Block all = flatten(planner, &(Block){&body->items[i], 1});
        bool has_loop = false;
        bool has_exchange = false;
        bool keeps_places = false;
        for (int k = 0; k < all.count; k++) {
            has_loop |= all.items[k] == loop;
            has_exchange |= notes_of(all.items[k])->is_exchanged;
            keeps_places |= notes_of(all.items[k])->keeps_its_place;
        }
        if (has_loop) {
            body->items[i] = copy_statement(planner, planner->kernel->definition->body.items[i - 1],
                                            false, NULL);
            const Block restored = flatten(planner, &(Block){&body->items[i], 1});
            for (int k = 0; k < restored.count; k++) {
                notes_of(restored.items[k])->keeps_its_place = keeps_places;
            }
            return has_exchange;
        }
    }
    return false;
}

bool refuse(Planner *planner, const Space *space, const char *why, const char *remedy) {
    space = space->source->kind == STMT_NEW ? space->parent : space;

    assert(space->depth > 0);
    if (!undo_rewrites(planner, space->source)) {
        APPEND(planner->workspace, planner->refused,
               ((SerialLoop){space->source, why, .remedy = remedy}));
    }
    planner->is_stale = true;
    return false;
}

static void lower_function(Planner *planner, bool in_thread) {
    const Function *source = planner->definition;
    Workspace *workspace = planner->workspace;
    ParallelPlan *plan = NEW(workspace, ParallelPlan);
    *plan = (ParallelPlan){.kernel = planner->kernel, .lengths = planner->lengths};
    planner->plan = plan;
    planner->stages = (Stages){0};
    plan->function = NEW(workspace, Function);
    *plan->function = *source;
    plan->function->variables = (VariableList){0};
    for (int i = 0; i < source->variables.count; i++) {
        APPEND(workspace, plan->function->variables, source->variables.items[i]);
    }
    Step *all = NEW(workspace, Step);
    *all = (Step){.kind = STEP_SPACE, .position = planner->start};
    plan->root = new_space(planner, NULL, all, NULL);
    lower_block(&(Cursor){planner, &all->body, plan->root, in_thread, NULL}, &source->body);
    number_steps(planner);
}

static void save_assigned(Planner *planner, Step *step) {
    VariableSet assigned = {0};
    add_assigned(&assigned, &(Steps){&step, 1});
    const VariableList *variables = &planner->plan->function->variables;
    for (int i = 0; i < variables->count; i++) {
        Variable *variable = variables->items[i];
        if (set_has(&assigned, variable) && variable->type.rank == 0 && !variable->is_tree) {
            APPEND(planner->workspace, step->saved, variable);
        }
    }
    for (int i = 0; i < step->body.count; i++) {
        if (step->body.items[i]->kind == STEP_END_SORT) {
            APPEND(planner->workspace, step->saved, step->body.items[i]->targets.items[0]);
        }
    }
}

/* Outside the parallel loops, a statement that has an effect or cannot be repeated is a stage. */
static void assign_root_step(Planner *planner, Step *step) {
    bool is_loop = step->kind == STEP_FOR || step->kind == STEP_WHILE;
    bool is_saved = is_loop || ((step->kind == STEP_ASSIGN || step->kind == STEP_CALL) &&
                                loads_in(planner, step).count > 0);
    if (!is_saved && step->kind != STEP_STORE && step->kind != STEP_FAIL) {
        return;
    }
    Stage *stage = new_stage(planner, STAGE_SAVE, step->space, step->position);
    stage->site = step;
    if (is_saved) {
        step->saver = stage;
        save_assigned(planner, step);
    }
    for (int ordinal = step->ordinal; ordinal <= step->last; ordinal++) {
        Step *inner = planner->plan->steps.items[ordinal];
        if (inner->kind == STEP_FAIL || inner->kind == STEP_STORE) {
            inner->stage = stage;
            stage->kind =
                inner->kind == STEP_FAIL || stage->kind == STAGE_CHECK ? STAGE_CHECK : STAGE_STORE;
        }
    }
}

static void refuse_all(Planner *planner) {
    const Block *source = &planner->kernel->definition->body;
    const Block all = flatten(planner, source);
    for (int i = 0; i < all.count; i++) {
        if (all.items[i]->kind == STMT_FOR || all.items[i]->kind == STMT_FOLD) {
            APPEND(
                planner->workspace, planner->refused,
                ((SerialLoop){all.items[i], "the definition has too many loops that need rewriting",
                              .remedy = "split the kernel"}));
        }
    }
    for (int i = 0; i < source->count; i++) {
        planner->definition->body.items[i + 1] =
            copy_statement(planner, source->items[i], false, NULL);
    }
}

static bool try_to_plan(Planner *planner) {
    planner->is_stale = false;
    find_carried(planner, planner->definition);
    lower_function(planner, false);
    const ParallelPlan *plan = planner->plan;
    if (planner->is_stale) {
        return false;
    }
    verify_steps(plan);
    if (!resolve_collisions(planner)) {
        return false;
    }
    for (int i = 0; i < plan->spaces.count; i++) {
        if (plan->spaces.items[i]->depth == 1) {
            separate_details(planner, plan->spaces.items[i]);
        }
    }
    verify_steps(plan);
    for (int i = 1; i < plan->steps.count; i++) {
        Step *step = plan->steps.items[i];
        if (step->space->depth > 0 || step->thread_loop != NULL) {
            continue;
        }
        if (step->kind == STEP_SPACE) {
            assign_checks(planner, step->inner);
            assign_stores(planner, step->inner);
        } else {
            assign_root_step(planner, step);
        }
    }
    if (!schedule_stages(planner)) {
        return false;
    }
    verify_schedule(plan);
    merge_stages(planner);
    return measure_guarded_arrays(planner) && bound_unreached_loops(planner);
}

static Planner *start_planner(Workspace *workspace, const Function *source) {
    Planner *planner = NEW(workspace, Planner);
    planner->workspace = workspace;
    planner->start = source->body.count > 0 ? source->body.items[0]->position : (Position){0};
    if (source->variables.count > MOST_VARIABLES) {
        reject(workspace, planner->start, "this code has more than %d variables; split it",
               MOST_VARIABLES);
    }
    Function *own = planner->definition = NEW(workspace, Function);
    *own =
        (Function){source->name, source->id, source->parameter_count, .results = source->results};
    for (int i = 0; i < source->variables.count; i++) {
        APPEND(workspace, own->variables, source->variables.items[i]);
    }
    for (int i = 0; i < source->callees.count; i++) {
        APPEND(workspace, own->callees, source->callees.items[i]);
    }
    add_statement(planner, &own->body, STMT_IF, planner->start,
                  number(planner, LS_BOOL, 1, planner->start));
    for (int i = 0; i < source->body.count; i++) {
        APPEND(workspace, own->body, copy_statement(planner, source->body.items[i], false, NULL));
    }
    return planner;
}

const ParallelPlan *plan_definition(Workspace *workspace, const Specialization *kernel) {
    Planner *planner = start_planner(workspace, kernel->definition);
    planner->kernel = kernel;
    import_plain_lengths(planner);
    for (int attempts = 1; !try_to_plan(planner); attempts++) {
        if (attempts == MOST_ATTEMPTS) {
            refuse_all(planner);
        }
    }
    choose_primitives(planner->plan);
    share_passes(planner);
    verify_schedule(planner->plan);
    return planner->plan;
}

const ParallelPlan *plan_function(Workspace *workspace, const Function *function) {
    Planner *planner = start_planner(workspace, function);
    lower_function(planner, true);
    verify_steps(planner->plan);
    return planner->plan;
}
