/* Puts the stages in order. The root's statements run in program order. Within a nest of loops the
 * checks come first, then the stores, and each stage comes after those whose results it reads. */
#include "cuda/plan/rewrite.h"

typedef struct Scheduler {
    Planner *planner;
    Stages stages; /* of the nest in hand */
    Stages open;   /* those waiting for what they need, outermost first */
    int checks_left;
    bool has_checked;
} Scheduler;

/* Prunes a stage and all that it needs. */
static void want(Planner *planner, Stage *stage) {
    if (stage->state != STAGE_UNUSED) {
        return;
    }
    stage->state = STAGE_WANTED;
    prune_stage(planner, stage);
    for (int i = 0; i < stage->needs.count; i++) {
        want(planner, stage->needs.items[i]);
    }
}

static bool needs_layout(const Stage *stage) {
    return stage->kind == STAGE_TEMP || stage->kind == STAGE_LOG || stage->kind == STAGE_UNALIAS ||
           stage->kind == STAGE_SORT || stage->kind == STAGE_KEYED || stage->scanned ||
           (stage->kind == STAGE_SAVE && stage->space->depth > 0);
}

static void want_effects(Planner *planner) {
    const Steps *steps = &planner->plan->steps;
    const Stages *stages = &planner->stages;
    for (int i = 0; i < steps->count; i++) {
        if (steps->items[i]->kind == STEP_STORE || steps->items[i]->kind == STEP_FAIL) {
            want(planner, steps->items[i]->stage);
        }
    }
    for (int i = 0; i < stages->count; i++) {
        StageKind kind = stages->items[i]->kind;
        if (kind == STAGE_COMMIT || kind == STAGE_APPLY || kind == STAGE_UNALIAS) {
            want(planner, stages->items[i]);
        }
    }
    /* Only now is it known which variables are read inside their loops, and a layout may read more.
     */
    bool *is_laid_out =
        workspace_allocate(planner->workspace, (size_t)stages->count + 1, sizeof(bool));
    for (int i = 0; i < stages->count; i++) {
        Stage *stage = stages->items[i];
        if (stage->state == STAGE_WANTED && needs_layout(stage) && !is_laid_out[i]) {
            want(planner, stage->space->sizing);
            APPEND(planner->workspace, stage->needs, stage->space->sizing);
            is_laid_out[i] = true;
            i = -1;
        }
    }
}

static bool waits_for_open(const Stage *stage, bool *seen, const Stages *all) {
    if (stage->state != STAGE_WANTED) {
        return stage->state == STAGE_SCHEDULING;
    }
    int index = 0;
    while (index < all->count && all->items[index] != stage) {
        index++;
    }
    if (seen[index]) {
        return false;
    }
    seen[index] = true;
    for (int i = 0; i < stage->needs.count; i++) {
        if (waits_for_open(stage->needs.items[i], seen, all)) {
            return true;
        }
    }
    return false;
}

static bool is_carried(const Stage *stage) {
    return (stage->kind == STAGE_COUNT || stage->kind == STAGE_CARRY ||
            stage->kind == STAGE_KEYED) &&
           stage->site != NULL;
}

/* Some variable of the cycle depends on itself. The innermost loop that carries one is dealt with.
 */
static bool break_cycle(const Scheduler *scheduler, const Stage *again) {
    Planner *planner = scheduler->planner;
    const Stage *carry = NULL;
    int i = scheduler->open.count;
    do {
        const Stage *stage = scheduler->open.items[--i];
        carry = is_carried(stage) && (carry == NULL || stage->space->depth > carry->space->depth)
                    ? stage
                    : carry;
    } while (scheduler->open.items[i] != again);
    assert(carry != NULL);
    Stmt *loop = carry->space->source;
    if (rewrite_selection(planner, loop) || rewrite_extremes(planner, loop) ||
        rewrite_reloads(planner, loop)) {
        return false;
    }
    bool is_float = type_is_float(carry->subject->type.element);
    return refuse(
        planner, carry->space,
        workspace_format(
            planner->workspace, "`%s`, set at line %d, %s", carry->subject->name,
            carry->site->position.line,
            is_float
                ? "is a float that depends on its own earlier value, and floats keep their order"
                : "depends on its own earlier value"),
        is_float ? "use `sum` or `prod` for a total, or change it only as in `m = max(m, x)`"
                 : "change it only by assignment and by one of + * min max & | ^, with operands "
                   "and conditions that do not read it");
}

/* An inner loop is a grid only once no check can cut it short: a failing call may name a width that
 * nothing could be allocated for. */
static Layout choose_layout(const Scheduler *scheduler, const Space *space) {
    if (space->source->kind == STMT_FOLD && space->source->fold == FOLD_SORTED) {
        return LAYOUT_RAGGED;
    }
    if (!space->sizing->kept.on_device && (space->depth == 1 || scheduler->checks_left == 0)) {
        return LAYOUT_UNIFORM;
    }
    return space->depth == 1 ? LAYOUT_MEASURED : LAYOUT_RAGGED;
}

static bool schedule(Scheduler *scheduler, Stage *stage);

/* A check that stands before a stage's steps may be what makes them safe. */
static bool schedule_guards(Scheduler *scheduler, const Stage *stage) {
    const Stages *stages = &scheduler->stages;
    for (int i = 0; i < stages->count; i++) {
        Stage *check = stages->items[i];
        if (check->kind != STAGE_CHECK || check->state != STAGE_WANTED ||
            check->site->ordinal >= stage->kept.last) {
            continue;
        }
        bool *seen =
            workspace_allocate(scheduler->planner->workspace, (size_t)stages->count + 1, 1);
        if (!waits_for_open(check, seen, stages) && !schedule(scheduler, check)) {
            return false;
        }
    }
    return true;
}

/* A layout that costs nothing lets the stage run over flat indexes. */
static bool schedule_free_layout(Scheduler *scheduler, const Stage *stage) {
    Space *space = stage->space;
    if (space->depth == 0 || stage->kind == STAGE_SIZE ||
        (space->depth > 1 && stage->kind != STAGE_STORE)) {
        return true;
    }
    if (space->sizing->state == STAGE_UNUSED) {
        prune_stage(scheduler->planner, space->sizing);
    }
    return choose_layout(scheduler, space) != LAYOUT_UNIFORM || schedule(scheduler, space->sizing);
}

static bool schedule(Scheduler *scheduler, Stage *stage) {
    Planner *planner = scheduler->planner;
    if (stage->state == STAGE_SCHEDULED) {
        return true;
    }
    if (stage->state == STAGE_SCHEDULING) {
        return break_cycle(scheduler, stage);
    }
    stage->state = STAGE_SCHEDULING;
    APPEND(planner->workspace, scheduler->open, stage);
    bool fine = (stage->harmless || schedule_guards(scheduler, stage)) &&
                schedule_free_layout(scheduler, stage);
    for (int i = stage->needs.count - 1; i >= 0 && fine; i--) {
        fine = schedule(scheduler, stage->needs.items[i]);
    }
    if (!fine) {
        return false;
    }
    scheduler->open.count--;
    if (stage->kind == STAGE_SIZE) {
        stage->space->layout = choose_layout(scheduler, stage->space);
    }
    stage->precedes_check = scheduler->checks_left > 0;
    stage->is_speculative |= stage->precedes_check;
    stage->is_cut = scheduler->has_checked && scheduler->checks_left > 0;
    if (stage->kind == STAGE_CHECK) {
        scheduler->has_checked = true;
        stage->ends_checks = --scheduler->checks_left == 0;
    }
    stage->state = STAGE_SCHEDULED;
    APPEND(planner->workspace, planner->plan->schedule, stage);
    stage->number = planner->plan->schedule.count;
    return true;
}

typedef enum Priority {
    PRIORITY_HARMLESS_CHECKS,
    PRIORITY_CHECKS,
    PRIORITY_EARLY_VALUES, /* those that must not see the nest's stores */
    PRIORITY_STORES,
    PRIORITY_VALUES,
    PRIORITY_COMMITS,
    PRIORITY_COUNT
} Priority;

static Priority priority_of(const Stage *stage) {
    switch (stage->kind) {
    case STAGE_CHECK:
        return stage->harmless ? PRIORITY_HARMLESS_CHECKS : PRIORITY_CHECKS;
    case STAGE_STORE:
        return PRIORITY_STORES;
    case STAGE_COMMIT:
    case STAGE_APPLY:
        return PRIORITY_COMMITS;
    default:
        return stage->kept.reads_written ? PRIORITY_EARLY_VALUES : PRIORITY_VALUES;
    }
}

static bool schedule_nest(Planner *planner, const Space *nest) {
    Scheduler scheduler = {.planner = planner};
    for (int i = 0; i < planner->stages.count; i++) {
        Stage *stage = planner->stages.items[i];
        if (stage->state == STAGE_WANTED && outermost(stage->space) == nest) {
            APPEND(planner->workspace, scheduler.stages, stage);
            scheduler.checks_left += stage->kind == STAGE_CHECK;
            stage->harmless = stage->kind == STAGE_CHECK && is_harmless(planner, stage);
        }
    }
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++) {
        for (int i = 0; i < scheduler.stages.count; i++) {
            Stage *stage = scheduler.stages.items[i];
            if (priority_of(stage) == priority && !schedule(&scheduler, stage)) {
                return false;
            }
        }
    }
    return verify_order(planner, nest);
}

bool schedule_stages(Planner *planner) {
    want_effects(planner);
    const Steps *steps = &planner->plan->steps;
    for (int i = 1; i < steps->count; i++) {
        const Step *step = steps->items[i];
        if (step->space->depth > 0) {
            continue;
        }
        if (step->kind == STEP_SPACE && !schedule_nest(planner, step->inner)) {
            return false;
        }
        Stage *stage = step->kind == STEP_FETCH || step->stage == NULL ? step->saver : step->stage;
        if (stage != NULL && stage->state == STAGE_WANTED) {
            schedule(&(Scheduler){.planner = planner, .checks_left = 1}, stage);
        }
    }
    return true;
}
