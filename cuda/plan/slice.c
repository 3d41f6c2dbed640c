/* Finds the steps that a stage needs, by liveness: backwards through one item, and then outwards
 * along the path that leads to its loop. */
#include "cuda/plan/planner.h"

typedef struct Slicer {
    Planner *planner;
    Stage *stage;
    VariableSet *mentioned;
    bool is_reached; /* the path is known to be taken, so nothing on it ends the item */
    bool follows;    /* a kept step follows in this item, so a `continue` matters */
    const VariableSet *at_end;
    const VariableSet *at_break;
    const VariableSet *at_continue;
} Slicer;

static bool slice_steps(Slicer *slicer, const Steps *steps, int count, VariableSet *live);

static void need(const Slicer *slicer, Stage *other) {
    Stages *needs = &slicer->stage->needs;
    for (int i = 0; i < needs->count; i++) {
        if (needs->items[i] == other) {
            return;
        }
    }
    APPEND(slicer->planner->workspace, *needs, other);
}

static void mark(Slicer *slicer, const Step *step) {
    Slice *slice = &slicer->stage->slice;
    slice->kept[step->ordinal] = true;
    slice->last = step->ordinal > slice->last ? step->ordinal : slice->last;
    slicer->follows = true;
}

static void define(const Slicer *slicer, const VariableList *targets, VariableSet *live) {
    for (int i = 0; i < targets->count; i++) {
        set_remove(live, targets->items[i]);
        set_add(slicer->mentioned, targets->items[i]);
    }
}

static void use_scratch(const Slicer *slicer, const Step *step) {
    slicer->stage->slice.on_device = true;
    slicer->stage->slice.uses_flat |= step->space == slicer->stage->space;
}

static void note_written(const Expr *expr, void *data) {
    Slice *slice = data;
    slice->reads_written |= expr->kind == EXPR_VARIABLE && expr->variable->written;
}

static void keep(Slicer *slicer, const Step *step, VariableSet *live) {
    Slice *slice = &slicer->stage->slice;
    mark(slicer, step);
    define(slicer, &step->targets, live);
    for (int i = 0; i < step->values.count; i++) {
        const Expr *value = step->values.items[i];
        set_add_uses(live, value);
        set_add_uses(slicer->mentioned, value);
        expr_walk(value, note_written, slice);
        slice->on_device |= expr_loads(value) || (value->type.rank > 0 && step->kind == STEP_CALL);
    }
    if (step->kind == STEP_FETCH) {
        need(slicer, step->stage);
        step->stage->scanned |= step->fetch == FETCH_PREFIX;
        if (step->stage->kind != STAGE_TEMP) {
            use_scratch(slicer, step);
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
static bool matters(const Slicer *slicer, const Step *step, const VariableSet *live) {
    return (step->kind != STEP_FETCH && step->stage == slicer->stage) ||
           any_live(&step->targets, live);
}

static bool slice_thread_loop(Slicer *slicer, const Step *loop, VariableSet *live) {
    bool needed = false;
    for (int ordinal = loop->ordinal; ordinal <= loop->last; ordinal++) {
        needed |= matters(slicer, slicer->planner->plan->steps.items[ordinal], live);
    }
    if (!needed) {
        return false;
    }
    const VariableSet after = *live;
    Slicer inside = *slicer;
    inside.at_break = &after;
    inside.at_continue = live;
    if (loop->kind == STEP_WHILE) {
        keep(slicer, loop, live);
    }
    for (bool grew = true; grew;) {
        VariableSet body = *live;
        slice_steps(&inside, &loop->body, loop->body.count, &body);
        define(slicer, &loop->targets, &body);
        grew = set_merge(live, &body);
    }
    keep(slicer, loop, live);
    return true;
}

static bool slice_jump(Slicer *slicer, const Step *step, VariableSet *live) {
    if (slicer->at_break != NULL) {
        *live = step->kind == STEP_BREAK ? *slicer->at_break : *slicer->at_continue;
    } else {
        *live = *slicer->at_end;
        if (slicer->is_reached || !slicer->follows) {
            return false;
        }
    }
    mark(slicer, step);
    return true;
}

static bool slice_if(Slicer *slicer, const Step *step, VariableSet *live) {
    const VariableSet after = *live;
    VariableSet otherwise = after;
    bool kept = slice_steps(slicer, &step->otherwise, step->otherwise.count, &otherwise);
    kept |= slice_steps(slicer, &step->body, step->body.count, live);
    if (!kept) {
        *live = after;
        return false;
    }
    set_merge(live, &otherwise);
    keep(slicer, step, live);
    return true;
}

static bool slice_step(Slicer *slicer, const Step *step, VariableSet *live) {
    if (stage_restores(slicer->stage, step)) {
        if (!any_live(&step->saved, live)) {
            return false;
        }
        mark(slicer, step);
        define(slicer, &step->saved, live);
        need(slicer, step->saver);
        use_scratch(slicer, step);
        return true;
    }
    for (int i = 0; i < step->saved.count; i++) {
        set_add(live, step->saved.items[i]);
        use_scratch(slicer, step);
    }
    switch (step->kind) {
    case STEP_SPACE:
        return false;
    case STEP_IF:
        return slice_if(slicer, step, live);
    case STEP_FOR:
    case STEP_WHILE:
        return slice_thread_loop(slicer, step, live);
    case STEP_BREAK:
    case STEP_CONTINUE:
        return slice_jump(slicer, step, live);
    default:
        if (!matters(slicer, step, live)) {
            return false;
        }
        keep(slicer, step, live);
        return true;
    }
}

static bool slice_steps(Slicer *slicer, const Steps *steps, int count, VariableSet *live) {
    bool kept = false;
    for (int i = count - 1; i >= 0; i--) {
        kept |= slice_step(slicer, steps->items[i], live);
    }
    return kept;
}

/* What precedes the space's loop in one item of the enclosing space. */
static void slice_path(Slicer *slicer, const Space *space, VariableSet *live) {
    for (const Step *step = space->step; step != space->parent->step; step = step->parent) {
        const Step *parent = step->parent;
        const Steps *siblings = step_is_otherwise(step) ? &parent->otherwise : &parent->body;
        int before = 0;
        while (siblings->items[before] != step) {
            before++;
        }
        slice_steps(slicer, siblings, before, live);
        if (parent->kind == STEP_IF && !slicer->is_reached) {
            keep(slicer, parent, live);
        }
    }
}

void slice_stage(Planner *planner, Stage *stage) {
    Slice *slice = &stage->slice;
    const Space *space = stage->space;
    *slice = (Slice){.kept = workspace_allocate(planner->workspace,
                                                (size_t)planner->plan->steps.count, sizeof(bool))};
    stage->needs = (Stages){0};
    VariableSet outputs = {0};
    for (int i = 0; i < stage->outputs.count; i++) {
        set_add(&outputs, stage->outputs.items[i]);
    }
    Slicer slicer = {planner, stage, &slice->inside, .at_end = &outputs};
    if (space->depth > 1) {
        need(&slicer, space->parent->sizing);
    }
    if (stage->helper != NULL) {
        need(&slicer, stage->helper);
    }
    for (int i = 0; i < planner->stages.count && stage->kind == STAGE_COMMIT; i++) {
        Stage *other = planner->stages.items[i];
        if (other->kind == STAGE_TEMP && other->subject == stage->subject) {
            need(&slicer, other);
        }
    }
    if (stage->kind == STAGE_TEMP || stage->kind == STAGE_COMMIT) {
        return;
    }

    VariableSet live = outputs;
    slice->inside = outputs;
    slice_steps(&slicer, &space->step->body, space->step->body.count, &live);
    if (space->depth == 0) {
        return;
    }
    set_remove(&live, space->rank);
    slice->state = slice->outside = live;

    const VariableSet none = {0};
    slicer = (Slicer){planner, stage, &slice->outside, .at_end = &none};
    keep(&slicer, space->step, &live);
    for (; space->depth > 0; space = space->parent) {
        slice_path(&slicer, space, &live);
        slicer.is_reached = true;
        slice->on_device |= space->depth > 1 && set_has(&live, space->parent->rank);
    }
}
