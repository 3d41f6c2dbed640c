/* Finds the steps that a stage needs, by liveness: backwards through one item, and then outwards
 * along the path that leads to its loop. */
#include "cuda/plan/planner.h"

typedef struct Pruner {
    Planner *planner;
    Stage *stage;
    VariableSet *mentioned;
    bool is_reached; /* the path is known to be taken, so nothing on it ends the item */
    bool follows;    /* a kept step follows in this item, so a `continue` matters */
    const VariableSet *at_end;
    const VariableSet *at_break;
    const VariableSet *at_continue;
} Pruner;

static bool prune_steps(Pruner *pruner, const Steps *steps, int count, VariableSet *live);

static void need(const Pruner *pruner, Stage *other) {
    Stages *needs = &pruner->stage->needs;
    for (int i = 0; i < needs->count; i++) {
        if (needs->items[i] == other) {
            return;
        }
    }
    APPEND(pruner->planner->workspace, *needs, other);
}

static void mark(Pruner *pruner, const Step *step) {
    Kept *kept = &pruner->stage->kept;
    kept->steps[step->ordinal] = true;
    kept->last = step->ordinal > kept->last ? step->ordinal : kept->last;
    pruner->follows = true;
}

static void define(const Pruner *pruner, const VariableList *targets, VariableSet *live) {
    for (int i = 0; i < targets->count; i++) {
        set_remove(live, targets->items[i]);
        set_add(pruner->mentioned, targets->items[i]);
    }
}

static void use_scratch(const Pruner *pruner, const Step *step) {
    pruner->stage->kept.on_device = true;
    pruner->stage->kept.uses_flat |= step->space == pruner->stage->space;
}

typedef struct Mentions {
    const ParallelPlan *plan;
    VariableSet used;
} Mentions;

/* Wherever an argument goes, a guard may need its length. */
static void note_variable(const Expr *expr, void *data) {
    Mentions *mentions = data;
    if (expr->kind != EXPR_VARIABLE) {
        return;
    }
    set_add(&mentions->used, expr->variable);
    const ExprList *lengths = &mentions->plan->lengths[expr->variable->argument];
    for (int i = 0; expr->variable->kind == VARIABLE_ARGUMENT && i < lengths->count; i++) {
        expr_walk(lengths->items[i], note_variable, data);
    }
}

static void keep(Pruner *pruner, const Step *step, VariableSet *live) {
    Kept *kept = &pruner->stage->kept;
    mark(pruner, step);
    define(pruner, &step->targets, live);
    for (int i = 0; i < step->values.count; i++) {
        const Expr *value = step->values.items[i];
        Mentions mentions = {.plan = pruner->planner->plan};
        expr_walk(value, note_variable, &mentions);
        set_merge(live, &mentions.used);
        set_merge(pruner->mentioned, &mentions.used);
        kept->reads_written |= expr_reads_written(value);
        kept->on_device |= expr_loads(value) || (value->type.rank > 0 && step->kind == STEP_CALL);
    }
    if (step->kind == STEP_TEMP || step->kind == STEP_START_SORT) {
        kept->uses_heap = kept->on_device = true;
    }
    if (step->log != NULL) {
        need(pruner, step->log->stage);
    }
    if (step->kind == STEP_FETCH) {
        need(pruner, step->stage);
        step->stage->scanned |= step->fetch == FETCH_PREFIX;
        if (step->stage->kind != STAGE_TEMP || step->space->depth > 0) {
            use_scratch(pruner, step);
        }
    }
}

static bool any_live(const VariableList *variables, const VariableSet *live) {
    bool found = false;
    for (int i = 0; i < variables->count; i++) {
        found |= set_has(live, variables->items[i]);
    }
    return found;
}

/* Whether the step itself does what the stage is for, or sets a live variable. */
static bool matters(const Pruner *pruner, const Step *step, const VariableSet *live) {
    return (step->kind != STEP_FETCH && step->stage == pruner->stage) ||
           any_live(&step->targets, live);
}

static bool prune_thread_loop(Pruner *pruner, const Step *loop, VariableSet *live) {
    bool needed = false;
    for (int ordinal = loop->ordinal; ordinal <= loop->last; ordinal++) {
        needed |= matters(pruner, pruner->planner->plan->steps.items[ordinal], live);
    }
    if (!needed) {
        return false;
    }
    const VariableSet after = *live;
    Pruner inside = *pruner;
    inside.at_break = &after;
    inside.at_continue = live;
    if (loop->kind == STEP_WHILE) {
        keep(pruner, loop, live);
    }
    for (bool grew = true; grew;) {
        VariableSet body = *live;
        prune_steps(&inside, &loop->body, loop->body.count, &body);
        define(pruner, &loop->targets, &body);
        grew = set_merge(live, &body);
    }
    keep(pruner, loop, live);
    return true;
}

static bool prune_jump(Pruner *pruner, const Step *step, VariableSet *live) {
    if (pruner->at_break != NULL) {
        *live = step->kind == STEP_BREAK ? *pruner->at_break : *pruner->at_continue;
    } else {
        *live = *pruner->at_end;
        if (pruner->is_reached || !pruner->follows) {
            return false;
        }
    }
    mark(pruner, step);
    return true;
}

static bool prune_if(Pruner *pruner, const Step *step, VariableSet *live) {
    const VariableSet after = *live;
    VariableSet otherwise = after;
    bool kept = prune_steps(pruner, &step->otherwise, step->otherwise.count, &otherwise);
    kept |= prune_steps(pruner, &step->body, step->body.count, live);
    if (!kept) {
        *live = after;
        return false;
    }
    set_merge(live, &otherwise);
    keep(pruner, step, live);
    return true;
}

static bool prune_step(Pruner *pruner, const Step *step, VariableSet *live) {
    if (stage_restores(pruner->stage, step)) {
        if (!any_live(&step->saved, live)) {
            return false;
        }
        mark(pruner, step);
        define(pruner, &step->saved, live);
        need(pruner, step->saver);
        use_scratch(pruner, step);
        return true;
    }
    for (int i = 0; i < step->saved.count; i++) {
        set_add(live, step->saved.items[i]);
        use_scratch(pruner, step);
    }
    switch (step->kind) {
    case STEP_SPACE:
        return false;
    case STEP_IF:
        return prune_if(pruner, step, live);
    case STEP_FOR:
    case STEP_WHILE:
        return prune_thread_loop(pruner, step, live);
    case STEP_BREAK:
    case STEP_CONTINUE:
        return prune_jump(pruner, step, live);
    default:
        if (!matters(pruner, step, live)) {
            return false;
        }
        keep(pruner, step, live);
        return true;
    }
}

static bool prune_steps(Pruner *pruner, const Steps *steps, int count, VariableSet *live) {
    bool kept = false;
    for (int i = count - 1; i >= 0; i--) {
        kept |= prune_step(pruner, steps->items[i], live);
    }
    return kept;
}

/* What precedes the space's loop in one item of the enclosing space. */
static void prune_path(Pruner *pruner, const Space *space, VariableSet *live) {
    for (const Step *step = space->step; step != space->parent->step; step = step->parent) {
        const Step *parent = step->parent;
        const Steps *siblings = step_is_otherwise(step) ? &parent->otherwise : &parent->body;
        int before = 0;
        while (siblings->items[before] != step) {
            before++;
        }
        prune_steps(pruner, siblings, before, live);
        if (parent->kind == STEP_IF && !pruner->is_reached) {
            keep(pruner, parent, live);
        }
    }
}

void prune_stage(Planner *planner, Stage *stage) {
    Kept *kept = &stage->kept;
    const Space *space = stage->space;
    *kept = (Kept){.steps = workspace_allocate(planner->workspace,
                                               (size_t)planner->plan->steps.count, sizeof(bool))};
    stage->needs = (Stages){0};
    VariableSet outputs = {0};
    for (int i = 0; i < stage->outputs.count; i++) {
        set_add(&outputs, stage->outputs.items[i]);
    }
    Pruner pruner = {planner, stage, &kept->inside, .at_end = &outputs};
    if (space->depth > 1) {
        need(&pruner, space->parent->sizing);
    }
    if (stage->input != NULL) {
        need(&pruner, stage->input);
    }
    for (int i = 0; i < planner->stages.count && stage->kind == STAGE_COMMIT; i++) {
        Stage *other = planner->stages.items[i];
        if (other->kind == STAGE_TEMP && other->subject == stage->subject) {
            need(&pruner, other);
        }
    }
    if (!stage_has_steps(stage)) {
        return;
    }

    VariableSet live = outputs;
    kept->inside = outputs;
    prune_steps(&pruner, &space->step->body, space->step->body.count, &live);
    if (space->depth == 0) {
        return;
    }
    set_remove(&live, space->rank);
    kept->state = kept->outside = live;

    const VariableSet none = {0};
    pruner = (Pruner){planner, stage, &kept->outside, .at_end = &none};
    keep(&pruner, space->step, &live);
    for (; space->depth > 0; space = space->parent) {
        prune_path(&pruner, space, &live);
        pruner.is_reached = true;
        kept->on_device |= space->depth > 1 && set_has(&live, space->parent->rank);
    }
}
