/* A stage as a list functor: `open` runs the kept steps on the way to its loop, and `item` those of
 * one iteration. Also the shared functions that steps call. */
#include "cuda/emit/emitter.h"
#include "cuda/plan/explain.h"

static bool is_local(const Emitter *emitter, const Variable *variable) {
    for (int i = 1; i < emitter->plan->spaces.count; i++) {
        if (emitter->plan->spaces.items[i]->rank == variable) {
            return false;
        }
    }
    return variable->id >= emitter->plan->function->parameter_count;
}

static VariableList locals_in(const Emitter *emitter, const VariableSet *set) {
    const VariableList *all = &emitter->plan->function->variables;
    VariableList locals = {0};
    for (int i = 0; i < all->count; i++) {
        if ((set == NULL || set_has(set, all->items[i])) && is_local(emitter, all->items[i])) {
            APPEND(emitter->workspace, locals, all->items[i]);
        }
    }
    return locals;
}

static const char *declare(const Emitter *emitter, const Variable *variable) {
    return TEXT(emitter, "%s %s", cxx_type(emitter, variable->type, variable->written),
                name_of(emitter, variable));
}

static void put_locals(Emitter *emitter, const VariableSet *set, const VariableSet *from_state) {
    const VariableList locals = locals_in(emitter, set);
    for (int i = 0; i < locals.count; i++) {
        const Variable *variable = locals.items[i];
        if (from_state != NULL && set_has(from_state, variable)) {
            PUT(emitter, "%s = ls_state.%s;", declare(emitter, variable),
                name_of(emitter, variable));
        } else {
            PUT(emitter, "%s{};", declare(emitter, variable));
        }
    }
}

/* Whether an item returns what it yields. */
static bool returns_yield(const Stage *stage) {
    return stage->kind == STAGE_FOLD || stage_hands_over_lists(stage);
}

static bool passes_first(const Stage *stage) {
    bool is_indexed = stage->slice.uses_flat ||
                      (stage->kind == STAGE_SORT && !returns_yield(stage)) ||
                      stage->kind == STAGE_KEYED || stage->scanned;
    return (stage->space->depth > 1 && is_indexed) || (stage->scanned && !stage_is_flat(stage));
}

/* From the flat index of a list, which is an item of the enclosing space, to every rank above. */
static void put_locating(Emitter *emitter, const Space *space) {
    const char *flat = "ls_list";
    for (; space->depth > 1; space = space->parent) {
        const char *layout = layout_name(emitter, space);
        PUT(emitter, "const int64_t ls_flat_%d = %s;", space->depth, flat);
        PUT(emitter, "const int64_t ls_list_%d = %s.list_of(ls_flat_%d);", space->depth, layout,
            space->depth);
        PUT(emitter, "const int64_t ls_rank_%d = ls_flat_%d - %s.start(ls_list_%d);", space->depth,
            space->depth, layout, space->depth);
        flat = TEXT(emitter, "ls_list_%d", space->depth);
    }
    if (space->depth == 1) {
        PUT(emitter, "const int64_t ls_rank_1 = %s;", flat);
    }
}

static void put_admission(Emitter *emitter, const Space *space) {
    if (emitter->stage->is_cut) {
        PUT(emitter, "if (!ls_failure.admits(ls_on_path, %d, %d, ls_rank_%d)) %s", space->depth - 1,
            place_of_step(space->step), space->depth, emitter->leave);
    }
}

/* All that comes before `step`. Only the stage's own loop may turn out not to be reached. */
static void put_path(Emitter *emitter, const Step *step, int *guarded) {
    const Step *parent = step->parent;
    if (parent->parent != NULL) {
        put_path(emitter, parent, guarded);
    }
    bool is_otherwise = step_is_otherwise(step);
    if (parent->kind == STEP_IF && emitter->stage->slice.kept[parent->ordinal]) {
        put_guard(emitter, parent, guarded);
        PUT(emitter, "if (%s%s) return 0;", is_otherwise ? "" : "!",
            cxx_expr(emitter, parent->values.items[0]));
    } else if (parent->kind == STEP_SPACE && parent->inner->depth > 0) {
        put_admission(emitter, parent->inner);
        *guarded = parent->ordinal;
    }
    const Steps *siblings = is_otherwise ? &parent->otherwise : &parent->body;
    int before = 0;
    while (siblings->items[before] != step) {
        before++;
    }
    put_steps(emitter, siblings, before, guarded);
}

static void put_state(Emitter *emitter, const Stage *stage, const VariableList *state) {
    PUT(emitter, "struct State {");
    for (int i = 0; i < state->count; i++) {
        PUT(emitter, "%s;", declare(emitter, state->items[i]));
    }
    if (passes_first(stage)) {
        PUT(emitter, "int64_t ls_first;");
    }
    if (stage->is_cut) {
        PUT(emitter, "bool ls_on_path;");
    }
    PUT(emitter, "};");
}

/* The parameter by which `open` gets a list's result from a stage in the same pass. */
static const char *handed_to_open(const Emitter *emitter, const Stage *stage) {
    const Stage *producer = stage->producer;
    if (producer == NULL || producer->expansion != stage) {
        return "";
    }
    return TEXT(emitter, ", %s ls_value",
                producer->scanned ? "int64_t" : cxx_type(emitter, producer->subject->type, false));
}

static void put_open(Emitter *emitter, const Stage *stage, const VariableList *state) {
    const Space *space = stage->space;
    PUT(emitter, "LS_FN int64_t open(int64_t ls_list, State &ls_state%s) const {",
        handed_to_open(emitter, stage));
    if (space->depth == 0) {
        PUT(emitter, "return 1;");
        PUT(emitter, "}");
        return;
    }
    put_locals(emitter, &stage->slice.outside, NULL);
    if (stage->slice.on_device || stage->is_cut || stage->kind != STAGE_SIZE) {
        put_locating(emitter, space->parent);
    }
    if (stage->is_cut) {
        PUT(emitter, "bool ls_on_path = ls_failure.found();");
    }
    emitter->leave = "return 0;";
    int guarded = 0;
    put_path(emitter, space->step, &guarded);
    put_guard(emitter, space->step, &guarded);
    for (int i = 0; i < state->count; i++) {
        const char *name = name_of(emitter, state->items[i]);
        PUT(emitter, "ls_state.%s = %s;", name, name);
    }
    if (passes_first(stage)) {
        PUT(emitter, "ls_state.ls_first = %s.start(ls_list);", layout_name(emitter, space));
    }
    const char *trips = cxx_bare(emitter, space->step->values.items[0]);
    if (stage->is_cut) {
        PUT(emitter, "ls_state.ls_on_path = ls_on_path;");
        trips = TEXT(emitter, "ls_failure.clamp(ls_on_path, %d, %d, %s)", space->depth - 1,
                     place_of_step(space->step), trips);
    }
    PUT(emitter, "return %s;", trips);
    PUT(emitter, "}");
}

static void put_item_header(Emitter *emitter, const Stage *stage) {
    const char *result = "void";
    const char *more = "";
    if (stage->kind == STAGE_CHECK) {
        result = "bool";
        more = ", ls::Failure *ls_details";
    } else if (stage->kind == STAGE_COUNT) {
        result = "int64_t";
    } else if (returns_yield(stage)) {
        result = TEXT(emitter, "%s::Value", fold_type(emitter, stage));
    } else if (stage->producer != NULL && stage->producer->consumer == stage) {
        more = stage->producer->scanned
                   ? ", int64_t ls_value"
                   : TEXT(emitter, ", %s::Value ls_value", fold_type(emitter, stage->producer));
    }
    PUT(emitter, "LS_FN %s item(const State &ls_state, int64_t ls_rank_%d%s) const {", result,
        stage->space->depth, more);
}

static const char *item_ending(const Emitter *emitter, const Stage *stage) {
    Variable *const *outputs = stage->outputs.items;
    switch (stage->kind) {
    case STAGE_CHECK:
        return "return false;";
    case STAGE_COUNT:
        return TEXT(emitter, "return int64_t(%s);", name_of(emitter, outputs[0]));
    case STAGE_KEYED:
        return TEXT(emitter, "return %s.record(%s, %s, %s);", results_name(emitter, stage),
                    flat_name(emitter, stage->space), name_of(emitter, outputs[0]),
                    name_of(emitter, outputs[1]));
    default:
        return returns_yield(stage) ? "return ls_result;" : "return;";
    }
}

static void put_item(Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    put_item_header(emitter, stage);
    put_locals(emitter, &stage->slice.inside, &stage->slice.state);
    if (passes_first(stage)) {
        PUT(emitter, "const int64_t ls_flat_%d = ls_state.ls_first + ls_rank_%d;", space->depth,
            space->depth);
    }
    if (returns_yield(stage)) {
        PUT(emitter, "auto ls_result = %s::identity();", fold_type(emitter, stage));
    }
    if (stage->is_cut) {
        PUT(emitter, "bool ls_on_path = ls_state.ls_on_path;");
    }
    emitter->leave = item_ending(emitter, stage);
    put_admission(emitter, space);
    if (space->depth > 0) {
        put_probe(&emitter->writer, emitter->spec, VISIT_ITERATION, space->step->position);
    }
    int guarded = space->step->ordinal;
    put_steps(emitter, &space->step->body, space->step->body.count, &guarded);
    PUT(emitter, "%s", emitter->leave);
    PUT(emitter, "}");
}

/* Records the iterations that an item lies in. */
static void put_trace(Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    PUT(emitter,
        "LS_FN void trace(int64_t ls_list, int64_t ls_rank_%d, ls::Failure &ls_to) const {",
        space->depth);
    if (space->depth > 0) {
        put_locating(emitter, space->parent);
    }
    for (; space->depth > 0; space = space->parent) {
        PUT(emitter, "ls_to.places[%d] = %d;", space->depth - 1, place_of_step(space->step));
        PUT(emitter, "ls_to.ranks[%d] = ls_rank_%d;", space->depth - 1, space->depth);
    }
    PUT(emitter, "}");
}

void put_functor(Emitter *emitter, const Stage *stage) {
    if (stage->kind == STAGE_TEMP || stage->kind == STAGE_COMMIT) {
        return;
    }
    emitter->stage = stage;
    const VariableList state = locals_in(emitter, &stage->slice.state);
    PUT(emitter, "/* %s */",
        c_comment(emitter->workspace, stage_purpose(emitter->workspace, emitter->plan, stage)));
    PUT(emitter, "struct ls_Stage%d : ls_Frame {", stage->number);
    if (stage->is_cut) {
        PUT(emitter, "ls::Failure ls_failure;");
    }
    put_state(emitter, stage, &state);
    put_open(emitter, stage, &state);
    if (stage->kind != STAGE_SIZE) {
        put_item(emitter, stage);
    }
    if (stage->kind == STAGE_CHECK) {
        put_trace(emitter, stage);
    }
    PUT(emitter, "};");
}

void put_shared_function(const Function *function, void *data) {
    Emitter *emitter = data;
    begin_plan(emitter, plan_function(emitter->workspace, function));
    const char *list = "";
    for (int i = 0; i < function->parameter_count; i++) {
        list = TEXT(emitter, "%s%s%s", list, i > 0 ? ", " : "",
                    declare(emitter, function->variables.items[i]));
    }
    const char *result = "void";
    for (int i = 0; i < function->results.count; i++) {
        const char *type = cxx_type(emitter, function->results.items[i], false);
        if (function->results.count == 1) {
            result = type;
        } else {
            list =
                TEXT(emitter, "%s%s%s &ls_result_%d", list, list[0] != '\0' ? ", " : "", type, i);
        }
    }
    put_blank(&emitter->writer);
    PUT(emitter, "static LS_FN %s %s(%s) {", result, cxx_function_name(emitter, function), list);
    put_locals(emitter, NULL, NULL);
    const Steps *body = &emitter->plan->root->step->body;
    put_steps(emitter, body, body->count, &(int){0});
    PUT(emitter, "}");
}
