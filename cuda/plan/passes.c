/* Finds folds of the same lists, and the stores after them, that can share one pass over memory. */
#include "cuda/plan/trace.h"
#include "specs/lang/types.h"

enum {
    MOST_ABREAST = 4 /* a warp loads a tile of each ahead */
};

static bool is_atom(const Trace *trace, Polynomial p, const Atom **atom) {
    int highest = poly_atom_below(p, INT32_MAX);
    *atom = &trace->atoms.items[highest];
    return highest > 0 && poly_equal(p, poly_atom(highest));
}

/* The space's trip count, wherever that is not 0. */
static Polynomial length_of(const Trace *trace, const Space *space) {
    const Stmt *source = space->source;
    const Stmt *stmt = source->kind == STMT_FOLD ? source->body.items[0] : source;
    for (int i = 0; i < trace->loops.count && !notes_of(source)->stops_at_end; i++) {
        const TracedLoop *loop = trace->loops.items[i];
        if (loop->stmt == stmt && poly_equal(loop->step, poly_constant(1))) {
            Polynomial length = poly_subtract(loop->stop, loop->start);
            const Atom *len = NULL;
            const Atom *array = NULL;
            bool is_of_slice = is_atom(trace, length, &len) && len->expr != NULL &&
                               len->expr->kind == EXPR_LENGTH &&
                               is_atom(trace, len->operands[0], &array) && array->is_slice;
            return is_of_slice ? *array->most : length;
        }
    }
    return (Polynomial){.is_unknown = true};
}

static bool is_plain(const ParallelPlan *plan, const Stage *stage) {
    bool saves = false;
    for (int i = 0; i < plan->steps.count; i++) {
        saves |= plan->steps.items[i]->saver == stage;
    }
    return !saves && !stage->is_cut && !stage->kept.uses_heap && !stage->is_running &&
           stage->counter == NULL;
}

/* One list's stores will come before another's loads, so a fold may read no written array. */
static bool is_list_fold(const ParallelPlan *plan, const Stage *stage) {
    return stage->primitive == PRIMITIVE_REDUCE_LISTS && stage->kind != STAGE_CARRY &&
           !stage->kept.reads_written && is_plain(plan, stage) &&
           (stage->consumer == NULL || is_plain(plan, stage->consumer));
}

static bool is_list_store(const ParallelPlan *plan, const Stage *stage) {
    return stage->kind == STAGE_STORE && stage->space->depth > 1 && is_plain(plan, stage) &&
           (stage->primitive == PRIMITIVE_EXPAND || stage->primitive == PRIMITIVE_MAP);
}

bool keeps_order(const Stage *stage) {
    return stage->kind == STAGE_FOLD && stage->fold != FOLD_TREE_SUM &&
           fold_class(stage->fold) == FOLD_ARITHMETIC &&
           type_is_float(stage->subject->type.element);
}

/* Folds from left to right share a pass only as one fold, of all their items side by side. */
static bool can_join_pass(const ParallelPlan *plan, const Stage *first, const Stage *stage) {
    if (stage->space->parent != first->space->parent || keeps_order(stage) != keeps_order(first)) {
        return false;
    }
    if (!keeps_order(first)) {
        return is_list_fold(plan, stage) || is_list_store(plan, stage);
    }
    bool fits = is_list_fold(plan, stage) && stage->fold == first->fold &&
                stage->subject->type.element == first->subject->type.element &&
                stage->number - first->number < MOST_ABREAST;
    for (int i = first->number; i < stage->number; i++) {
        fits &= !reads_each(plan, stage, plan->schedule.items[i - 1]);
    }
    return fits;
}

/* Results that are passed on in registers are not there for a later stage. */
static bool keeps_results_within(const ParallelPlan *plan, int first, int last) {
    Stage *const *stages = plan->schedule.items;
    for (int later = last + 1; later < plan->schedule.count; later++) {
        for (int i = first; i <= last && stages[later] != stages[last]->consumer; i++) {
            if (reads_each(plan, stages[later], stages[i])) {
                return false;
            }
        }
    }
    return true;
}

/* The index of the last stage that can share the pass of the fold at `first`. */
static int last_in_pass(const Planner *planner, int first, const Trace **trace) {
    const ParallelPlan *plan = planner->plan;
    Stage *const *stages = plan->schedule.items;
    for (int next = first + 1; next < plan->schedule.count; next++) {
        const Stage *stage = stages[next];
        if (!can_join_pass(plan, stages[first], stage)) {
            break;
        }
        *trace = *trace != NULL ? *trace : trace_definition(planner);
        if (!poly_equal(length_of(*trace, stage->space), length_of(*trace, stages[first]->space))) {
            break;
        }
        if (stage->kind == STAGE_STORE || stage->consumer != NULL) {
            return keeps_results_within(plan, first, next) ? next : first;
        }
    }
    return first;
}

void share_passes(const Planner *planner) {
    const Stages *schedule = &planner->plan->schedule;
    const Trace *trace = NULL;
    for (int i = 0; i < schedule->count; i++) {
        if (is_list_fold(planner->plan, schedule->items[i])) {
            for (int last = last_in_pass(planner, i, &trace); i < last; i++) {
                schedule->items[i]->follower = schedule->items[i + 1];
                schedule->items[i + 1]->follows = true;
            }
        }
    }
}
