/* Making steps, spaces and stages, and small questions about them. */
#include "cuda/plan/planner.h"

const Function trip_count = {.name = "trips", .id = -1};

static _Noreturn void reject_size(const Planner *planner, int limit, const char *what) {
    reject(planner->workspace, planner->start, "this code needs more than %d %s; split the kernel",
           limit, what);
}

Variable *add_variable(const Planner *planner, Function *function, const char *name, Type type) {
    if (function->variables.count >= MOST_VARIABLES) {
        reject_size(planner, MOST_VARIABLES, "variables");
    }
    return variable_new(planner->workspace, function, name, type);
}

Variable *new_variable(Planner *planner, const char *name, ls_type type) {
    Variable *variable = add_variable(planner, planner->plan->function, name, scalar_type(type));
    variable->hidden = true;
    return variable;
}

const Expr *value_of(const Planner *planner, Variable *variable) {
    return expr_variable(planner->workspace, variable, planner->start);
}

Step *add_step(const Cursor *cursor, StepKind kind, Position position, const Expr *value) {
    Workspace *workspace = cursor->planner->workspace;
    Step *step = NEW(workspace, Step);
    *step = (Step){.kind = kind, .position = position};
    if (value != NULL) {
        APPEND(workspace, step->values, value);
    }
    APPEND(workspace, *cursor->steps, step);
    return step;
}

Step *add_assignment(const Cursor *cursor, Variable *target, const Expr *value, Position position) {
    Step *step = add_step(cursor, STEP_ASSIGN, position, value);
    APPEND(cursor->planner->workspace, step->targets, target);
    return step;
}

const Expr *add_fetch(const Cursor *cursor, Variable *target, Fetch fetch, Stage *stage) {
    Step *step = add_step(cursor, STEP_FETCH, stage->position, NULL);
    APPEND(cursor->planner->workspace, step->targets, target);
    step->fetch = fetch;
    step->stage = stage;
    return value_of(cursor->planner, target);
}

Cursor cursor_at(const Cursor *cursor, Steps *steps) {
    Cursor moved = *cursor;
    moved.steps = steps;
    return moved;
}

Stage *new_stage(Planner *planner, StageKind kind, Space *space, Position position) {
    if (planner->stages.count >= MOST_STAGES) {
        reject_size(planner, MOST_STAGES, "stages");
    }
    Stage *stage = NEW(planner->workspace, Stage);
    *stage = (Stage){.kind = kind, .space = space, .position = position};
    APPEND(planner->workspace, planner->stages, stage);
    return stage;
}

Space *new_space(Planner *planner, Space *parent, Step *step, Stmt *source) {
    Space *space = NEW(planner->workspace, Space);
    *space = (Space){.id = planner->plan->spaces.count, .parent = parent, .step = step};
    space->source = source;
    step->inner = space;
    APPEND(planner->workspace, planner->plan->spaces, space);
    if (parent != NULL) {
        space->depth = parent->depth + 1;
        space->is_speculative = parent->is_speculative;
        space->rank = new_variable(planner, "rank", LS_INT64);
        space->sizing = new_stage(planner, STAGE_SIZE, space, step->position);
    }
    return space;
}

static void number_step(Planner *planner, Step *step) {
    Steps *all = &planner->plan->steps;
    if (all->count >= MOST_STEPS) {
        reject_size(planner, MOST_STEPS, "steps");
    }
    step->ordinal = all->count;
    APPEND(planner->workspace, *all, step);
    bool is_loop = step->kind == STEP_FOR || step->kind == STEP_WHILE;
    for (int i = 0; i < step->body.count + step->otherwise.count; i++) {
        Step *child = i < step->body.count ? step->body.items[i]
                                           : step->otherwise.items[i - step->body.count];
        child->parent = step;
        child->space = step->inner != NULL ? step->inner : step->space;
        child->thread_loop = step->thread_loop == NULL && is_loop ? step : step->thread_loop;
        number_step(planner, child);
    }
    step->last = all->count - 1;
}

void number_steps(Planner *planner) {
    planner->plan->steps = (Steps){0};
    number_step(planner, planner->plan->root->step);
}

void insert_before(Planner *planner, const Step *step, const Steps *inserted) {
    assert(step->parent != NULL);
    Steps *siblings = step_is_otherwise(step) ? &step->parent->otherwise : &step->parent->body;
    const Steps original = *siblings;
    *siblings = (Steps){0};
    for (int i = 0; i < original.count; i++) {
        for (int k = 0; k < inserted->count && original.items[i] == step; k++) {
            APPEND(planner->workspace, *siblings, inserted->items[k]);
        }
        APPEND(planner->workspace, *siblings, original.items[i]);
    }
    number_steps(planner);
}

void add_assigned(VariableSet *set, const Steps *steps) {
    for (int i = 0; i < steps->count; i++) {
        const Step *step = steps->items[i];
        for (int t = 0; t < step->targets.count; t++) {
            set_add(set, step->targets.items[t]);
        }
        add_assigned(set, &step->body);
        add_assigned(set, &step->otherwise);
    }
}

const Space *outermost(const Space *space) {
    while (space->depth > 1) {
        space = space->parent;
    }
    return space;
}

bool step_contains(const Step *outer, const Step *inner) {
    return outer->ordinal <= inner->ordinal && inner->ordinal <= outer->last;
}

bool step_is_otherwise(const Step *step) {
    const Steps *otherwise = &step->parent->otherwise;
    return otherwise->count > 0 && step->ordinal >= otherwise->items[0]->ordinal;
}

bool stage_restores(const Stage *stage, const Step *step) {
    return step->saver != NULL && step->saver != stage;
}

bool stage_reduces(const Stage *stage) {
    return stage->kind == STAGE_FOLD ||
           ((stage->kind == STAGE_COUNT || stage->kind == STAGE_CARRY) && !stage->scanned);
}

bool stage_has_steps(const Stage *stage) {
    return stage->kind != STAGE_COMMIT && (stage->kind == STAGE_SIZE || stage->space->depth == 0 ||
                                           stage->space->source->kind != STMT_NEW);
}
