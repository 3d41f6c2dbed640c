/* Runs the planner's passes, and starts again whenever one sends an inner loop to one thread. */
#include "cuda/plan/planner.h"

_Noreturn void refuse_outer(const Planner *planner, const Stmt *loop, Position where,
                            const char *why) {
    reject(planner->workspace, where,
           "the loop at line %d cannot run in parallel: %s. Rewrite it with folds and counters, or "
           "mark it as in `%s`",
           loop->position.line, why,
           loop->kind == STMT_WHILE ? "while serial(test, \"why\")"
                                    : "for i in serial(range(n), \"why\")");
}

bool refuse(Planner *planner, const Space *space, Position where, const char *why) {
    if (space->depth == 1) {
        refuse_outer(planner, space->source, where, why);
    }
    APPEND(planner->workspace, planner->refused, ((Confined){space->source, why, NULL}));
    return false;
}

static Position start_of(const Function *function) {
    return function->body.count > 0 ? function->body.items[0]->position : (Position){0};
}

static void lower_function(Planner *planner, const Function *source, bool in_thread) {
    Workspace *workspace = planner->workspace;
    ParallelPlan *plan = NEW(workspace, ParallelPlan);
    planner->plan = plan;
    planner->stages = (Stages){0};
    plan->function = NEW(workspace, Function);
    *plan->function = *source;
    plan->function->variables = (VariableList){0};
    for (int i = 0; i < source->variables.count; i++) {
        APPEND(workspace, plan->function->variables, source->variables.items[i]);
    }
    Step *all = NEW(workspace, Step);
    *all = (Step){.kind = STEP_SPACE, .position = start_of(source)};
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
        if (set_has(&assigned, variable) && variable->type.rank == 0) {
            APPEND(planner->workspace, step->saved, variable);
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

static bool try_to_plan(Planner *planner, const Function *definition) {
    lower_function(planner, definition, false);
    const ParallelPlan *plan = planner->plan;
    for (int i = 0; i < plan->spaces.count; i++) {
        Space *space = plan->spaces.items[i];
        if (space->depth != 1) {
            continue;
        }
        if (!lower_keyed_counters(planner, space)) {
            return false;
        }
        separate_details(planner, space);
    }
    for (int i = 1; i < plan->steps.count; i++) {
        Step *step = plan->steps.items[i];
        if (step->space->depth > 0 || step->thread_loop != NULL) {
            continue;
        }
        if (step->kind != STEP_SPACE) {
            assign_root_step(planner, step);
            continue;
        }
        assign_checks(planner, step->inner);
        if (!assign_stores(planner, step->inner)) {
            return false;
        }
    }
    return schedule_stages(planner);
}

static Planner start_planner(Workspace *workspace, const Function *function) {
    if (function->variables.count > MOST_VARIABLES) {
        reject(workspace, start_of(function), "this code has more than %d variables; split it",
               MOST_VARIABLES);
    }
    return (Planner){.workspace = workspace};
}

const ParallelPlan *plan_definition(Workspace *workspace, const Specialization *kernel) {
    const Function *definition = kernel->definition;
    Planner planner = start_planner(workspace, definition);
    planner.input_sizes = kernel->fit_inputs;
    find_carried(&planner, definition);
    while (!try_to_plan(&planner, definition)) {
    }
    merge_stages(&planner);
    return planner.plan;
}

const ParallelPlan *plan_function(Workspace *workspace, const Function *function) {
    Planner planner = start_planner(workspace, function);
    lower_function(&planner, function, true);
    return planner.plan;
}
