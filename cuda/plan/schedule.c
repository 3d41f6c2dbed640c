/* Puts the stages in order. The root's statements run in program order. Within a nest of loops the
 * checks come first, then the stores, and each stage comes after those whose results it reads. */
#include "cuda/plan/planner.h"

typedef struct Scheduler {
    Planner *planner;
    Stages stages; /* of the nest in hand */
    Stages open;   /* those waiting for what they need, outermost first */
    int checks_left;
    bool has_checked;
} Scheduler;

/* Slices a stage and all that it needs. */
static void want(Planner *planner, Stage *stage) {
    if (stage->progress != STAGE_UNUSED) {
        return;
    }
    stage->progress = STAGE_WANTED;
    slice_stage(planner, stage);
    for (int i = 0; i < stage->needs.count; i++) {
        want(planner, stage->needs.items[i]);
    }
}

static bool needs_layout(const Stage *stage) {
    return stage->kind == STAGE_TEMP || stage->kind == STAGE_SORT || stage->kind == STAGE_KEYED ||
           stage->scanned || (stage->kind == STAGE_SAVE && stage->space->depth > 0);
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
        if (stages->items[i]->kind == STAGE_COMMIT) {
            want(planner, stages->items[i]);
        }
    }
    /* Only now is it known which counters are read inside their loops. */
    for (int i = 0; i < stages->count; i++) {
        Stage *stage = stages->items[i];
        if (stage->progress == STAGE_WANTED && needs_layout(stage)) {
            want(planner, stage->space->sizing);
            APPEND(planner->workspace, stage->needs, stage->space->sizing);
        }
    }
}

static bool waits_for_open(const Stage *stage, bool *seen, const Stages *all) {
    if (stage->progress != STAGE_WANTED) {
        return stage->progress == STAGE_SCHEDULING;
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

static bool refuse_cycle(const Scheduler *scheduler, const Stage *again) {
    const Stage *counter = again;
    bool found = false;
    for (int i = scheduler->open.count - 1; i >= 0; i--) {
        const Stage *stage = scheduler->open.items[i];
        if ((stage->kind == STAGE_COUNT || stage->kind == STAGE_KEYED) && !stage->subject->hidden &&
            (!found || stage->space->depth > counter->space->depth)) {
            counter = stage;
            found = true;
        }
        if (stage == again) {
            break;
        }
    }
    return refuse(scheduler->planner, counter->space, counter->position,
                  workspace_format(scheduler->planner->workspace,
                                   "how much `%s` changes depends on its own value",
                                   found ? counter->subject->name : "a counter"));
}

/* An inner loop is a grid only once no check can cut it short: a failing call may name a width that
 * nothing could be allocated for. */
static Layout choose_layout(const Scheduler *scheduler, const Space *space) {
    if (space->source->kind == STMT_FOLD && space->source->fold == FOLD_SORTED) {
        return LAYOUT_RAGGED;
    }
    if (!space->sizing->slice.on_device && (space->depth == 1 || scheduler->checks_left == 0)) {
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
        if (check->kind != STAGE_CHECK || check->progress != STAGE_WANTED ||
            check->site->ordinal >= stage->slice.last) {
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
    if (space->sizing->progress == STAGE_UNUSED) {
        slice_stage(scheduler->planner, space->sizing);
    }
    return choose_layout(scheduler, space) != LAYOUT_UNIFORM || schedule(scheduler, space->sizing);
}

static bool schedule(Scheduler *scheduler, Stage *stage) {
    Planner *planner = scheduler->planner;
    if (stage->progress == STAGE_SCHEDULED) {
        return true;
    }
    if (stage->progress == STAGE_SCHEDULING) {
        return refuse_cycle(scheduler, stage);
    }
    stage->progress = STAGE_SCHEDULING;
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
    stage->is_cut = scheduler->has_checked && scheduler->checks_left > 0;
    if (stage->kind == STAGE_CHECK) {
        scheduler->has_checked = true;
        stage->ends_checks = --scheduler->checks_left == 0;
    }
    stage->progress = STAGE_SCHEDULED;
    APPEND(planner->workspace, planner->plan->schedule, stage);
    stage->number = planner->plan->schedule.count;
    return true;
}

typedef enum Round {
    ROUND_HARMLESS_CHECKS,
    ROUND_CHECKS,
    ROUND_EARLY_VALUES, /* those that must not see the nest's stores */
    ROUND_STORES,
    ROUND_VALUES,
    ROUND_COMMITS,
    ROUND_COUNT
} Round;

static Round round_of(const Stage *stage) {
    switch (stage->kind) {
    case STAGE_CHECK:
        return stage->harmless ? ROUND_HARMLESS_CHECKS : ROUND_CHECKS;
    case STAGE_STORE:
        return ROUND_STORES;
    case STAGE_COMMIT:
        return ROUND_COMMITS;
    default:
        return stage->slice.reads_written ? ROUND_EARLY_VALUES : ROUND_VALUES;
    }
}

static bool schedule_nest(Planner *planner, const Space *nest) {
    Scheduler scheduler = {.planner = planner};
    for (int i = 0; i < planner->stages.count; i++) {
        Stage *stage = planner->stages.items[i];
        if (stage->progress == STAGE_WANTED && outermost(stage->space) == nest) {
            APPEND(planner->workspace, scheduler.stages, stage);
            scheduler.checks_left += stage->kind == STAGE_CHECK;
            stage->harmless = stage->kind == STAGE_CHECK && is_harmless(planner, stage);
        }
    }
    for (Round round = 0; round < ROUND_COUNT; round++) {
        for (int i = 0; i < scheduler.stages.count; i++) {
            Stage *stage = scheduler.stages.items[i];
            if (round_of(stage) == round && !schedule(&scheduler, stage)) {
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
        if (stage != NULL && stage->progress == STAGE_WANTED) {
            schedule(&(Scheduler){.planner = planner, .checks_left = 1}, stage);
        }
    }
    return true;
}
