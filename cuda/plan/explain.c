#include "cuda/plan/explain.h"

#include <string.h>

#include "specs/lang/types.h"

#define FORMAT(...) workspace_format(workspace, __VA_ARGS__)

/* The lines of the stage's own steps of one kind, as "line 4" or "lines 4, 7"; or NULL. */
static const char *lines_of(Workspace *workspace, const ParallelPlan *plan, const Stage *stage,
                            StepKind kind) {
    const char *list = NULL;
    int count = 0;
    int previous = 0;
    for (int i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (step->kind == kind && step->stage == stage && step->position.line != previous) {
            previous = step->position.line;
            list = count++ == 0 ? FORMAT("%d", previous) : FORMAT("%s, %d", list, previous);
        }
    }
    return list == NULL ? NULL : FORMAT("line%s %s", count > 1 ? "s" : "", list);
}

const char *stage_purpose(Workspace *workspace, const ParallelPlan *plan, const Stage *stage) {
    int line = stage->position.line;
    const char *subject = stage->subject != NULL ? stage->subject->name : "";
    bool is_named = stage->subject != NULL && !stage->subject->hidden;
    const char *stores = lines_of(workspace, plan, stage, STEP_STORE);
    switch (stage->kind) {
    case STAGE_SIZE:
        return stage->space->source->kind == STMT_NEW
                   ? FORMAT("find the length of the array at line %d", line)
                   : FORMAT("count the iterations of line %d", line);
    case STAGE_TEMP:
        return FORMAT("clear the array at line %d", line);
    case STAGE_COUNT:
        return !is_named ? FORMAT("count what the filter at line %d keeps", line)
                         : FORMAT("counter `%s` over line %d", subject, line);
    case STAGE_FOLD:
    case STAGE_SORT:
        return FORMAT("`%s` at line %d%s", fold_name(stage->fold), line,
                      stage->is_bounded ? ", with its filter on the winner alone" : "");
    case STAGE_KEYED:
        return FORMAT("keyed counter `%s` at line %d", subject, line);
    case STAGE_COMMIT:
        return FORMAT("add the totals to `%s`", subject);
    case STAGE_SAVE:
        return FORMAT("save what line %d gives", line);
    case STAGE_CHECK:
        return FORMAT("check %s%s%s", lines_of(workspace, plan, stage, STEP_FAIL),
                      stores != NULL ? " and store " : "", stores != NULL ? stores : "");
    default:
        return FORMAT("store %s", stores);
    }
}

static const char *sizing_method(const Space *space) {
    if (space->layout == LAYOUT_UNIFORM) {
        return "on the host";
    }
    return space->layout == LAYOUT_MEASURED ? "one thread; waits for the size"
                                            : "scan; waits for the size";
}

static const char *method_of(const Stage *stage) {
    bool is_flat = stage_is_flat(stage);
    if (stage->producer != NULL || stage->gate != NULL) {
        return "in the same pass";
    }
    if (stage->is_gate) {
        return "scan that stops at a failure; waits for an error";
    }
    if (stage_is_on_host(stage)) {
        return "on the host";
    }
    if (stage_reduces(stage)) {
        return is_flat ? "reduce" : "per-list reduce";
    }
    switch (stage->kind) {
    case STAGE_SIZE:
        return sizing_method(stage->space);
    case STAGE_TEMP:
        return "fill";
    case STAGE_COUNT:
        return is_flat ? "scan" : "expand, scan";
    case STAGE_SORT:
        if (stage_hands_over_lists(stage)) {
            return "per-list sort; waits to learn of long lists, and for their size";
        }
        return stage->filtered ? "waits for the size; expand, per-list sort"
                               : "expand, per-list sort";
    case STAGE_KEYED:
        return is_flat ? "map, sort, scan; waits for the size of many keys"
                       : "expand, sort, scan; waits for the size of many keys";
    case STAGE_COMMIT:
        return "map";
    case STAGE_CHECK:
        if (stage->space->depth == 0) {
            return "one thread; waits for an error";
        }
        return is_flat ? "reduce; waits for an error" : "per-list reduce; waits for an error";
    default:
        if (stage->space->depth == 0) {
            return "one thread";
        }
        return is_flat ? "map" : "expand";
    }
}

typedef struct Line {
    Position position;
    const char *text;
} Line;
typedef LIST(Line) Lines;

static void insert_line(Workspace *workspace, Lines *lines, Position position, const char *text) {
    APPEND(workspace, *lines, ((Line){position, text}));
    for (Line *at = &lines->items[lines->count - 1];
         at > lines->items && at[-1].position.line > position.line; at--) {
        at[0] = at[-1];
        at[-1] = (Line){position, text};
    }
}

static const char *describe_space(Workspace *workspace, const Space *space) {
    const Stmt *source = space->source;
    if (source->kind != STMT_FOLD) {
        return FORMAT("for %s: parallel%s", space->variable->name,
                      space->depth > 1 ? ", flattened into the loop around it" : "");
    }
    const char *how = space->depth > 1 ? "parallel within each list" : "parallel";
    if (source->fold <= FOLD_PROD && type_is_float(source->variable->type.element)) {
        how = space->depth > 1 ? "ONE THREAD PER LIST: floats are taken from left to right"
                               : "ONE THREAD: floats are taken from left to right";
    }
    return FORMAT("%s: %s", fold_name(source->fold), how);
}

static const char *describe_confined(Workspace *workspace, const Confined *confined) {
    const Stmt *loop = confined->loop;
    const char *name = "while";
    if (loop->kind != STMT_WHILE) {
        name = loop->kind == STMT_FOLD ? fold_name(loop->fold)
                                       : FORMAT("for %s", loop->variable->name);
    }
    const Space *around = confined->around;
    const char *how = around->depth == 0 ? "SERIAL" : "ONE THREAD PER LIST";
    if (around->depth > 1) {
        how = FORMAT("one thread for each iteration of line %d", around->step->position.line);
    }
    return FORMAT("%s: %s: %s", name, how, confined->why);
}

typedef struct Calls {
    Workspace *workspace;
    Lines *lines;
} Calls;

static void note_looping(const Calls *calls, const Function *function, Position position) {
    Workspace *workspace = calls->workspace;
    if (function == NULL || !function->loops) {
        return;
    }
    const char *text = FORMAT("%s(): its loops run in the calling thread", function->name);
    for (int i = 0; i < calls->lines->count; i++) {
        const Line *line = &calls->lines->items[i];
        if (line->position.line == position.line && strcmp(line->text, text) == 0) {
            return;
        }
    }
    insert_line(workspace, calls->lines, position, text);
}

static void note_call(const Expr *expr, void *calls) {
    note_looping(calls, expr->function, expr->position);
}

static const char *describe_loops(Workspace *workspace, const ParallelPlan *plan) {
    Lines lines = {0};
    Calls calls = {workspace, &lines};
    for (int i = 1; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (step->kind == STEP_SPACE && step->inner->source->kind != STMT_NEW) {
            insert_line(workspace, &lines, step->position, describe_space(workspace, step->inner));
        }
        note_looping(&calls, step->function, step->position);
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], note_call, &calls);
        }
    }
    for (int i = 0; i < plan->confined.count; i++) {
        const Confined *confined = &plan->confined.items[i];
        insert_line(workspace, &lines, confined->loop->position,
                    describe_confined(workspace, confined));
    }
    const char *text = lines.count > 0 ? "  loops\n" : "";
    for (int i = 0; i < lines.count; i++) {
        text =
            FORMAT("%s    line %d: %s\n", text, lines.items[i].position.line, lines.items[i].text);
    }
    return text;
}

static const char *describe_plan(Workspace *workspace, const ParallelPlan *plan) {
    const char *text = FORMAT("%s  stages\n", describe_loops(workspace, plan));
    for (int i = 0; i < plan->schedule.count; i++) {
        const Stage *stage = plan->schedule.items[i];
        text = FORMAT("%s    %d. %s%s (%s)\n", text, stage->number,
                      stage_purpose(workspace, plan, stage),
                      stage->is_cut ? ", up to the first failure" : "", method_of(stage));
    }
    return plan->schedule.count > 0 ? text : FORMAT("%s    none\n", text);
}

const char *explain_spec(Workspace *workspace, const Spec *spec) {
    int count = spec->specializations.count;
    const char **plans = workspace_allocate(workspace, (size_t)count, sizeof *plans);
    for (int i = 0; i < count; i++) {
        plans[i] =
            describe_plan(workspace, plan_definition(workspace, &spec->specializations.items[i]));
    }
    const char *text =
        FORMAT("%s%s%s\n", spec->name, spec->summary[0] != '\0' ? ": " : "", spec->summary);
    for (int i = 0; i < count; i++) {
        const char *plan = plans[i];
        const char *heading = "";
        int sharing = 0;
        for (int k = i; k < count && plan != NULL; k++) {
            if (plans[k] != NULL && strcmp(plans[k], plan) == 0) {
                heading = FORMAT("%s%s:\n", heading, spec->specializations.items[k].symbol);
                plans[k] = NULL;
                sharing++;
            }
        }
        if (plan != NULL) {
            text = FORMAT("%s%s%s", text, sharing < count ? heading : "", plan);
        }
    }
    return text;
}
