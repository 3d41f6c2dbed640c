/* A stage as a list functor: `open` runs the kept steps on the way to its loop, and `item` those of
 * one iteration. Also the shared functions that steps call. */
#include "cuda/emit/amounts.h"
#include "cuda/emit/held.h"
#include "cuda/emit/inputs.h"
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
    return TEXT(emitter, variable->is_tree ? "ls::Tree<%s> %s" : "%s %s",
                cxx_type(emitter, variable->type, variable->written), name_of(emitter, variable));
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
    return stage->kind == STAGE_FOLD || stage->primitive == PRIMITIVE_SORT_EXPAND;
}

static bool passes_first(const Stage *stage) {
    bool is_indexed = stage->kept.uses_flat ||
                      (stage->kind == STAGE_SORT && !returns_yield(stage)) ||
                      stage->kind == STAGE_KEYED || stage->scanned;
    return (stage->space->depth > 1 && is_indexed) || stage->primitive == PRIMITIVE_SCAN_LISTS;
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
            order_of_step(space->step), space->depth, emitter->leave);
    }
}

/* All that comes before `step`. Only the stage's own loop may turn out not to be reached. */
static void put_path(Emitter *emitter, const Step *step, int *passed) {
    const Step *parent = step->parent;
    if (parent->parent != NULL) {
        put_path(emitter, parent, passed);
    }
    bool is_otherwise = step_is_otherwise(step);
    if (parent->kind == STEP_IF && emitter->stage->kept.steps[parent->ordinal]) {
        begin_step(emitter, parent, passed);
        PUT(emitter, "if (%s%s) return 0;", is_otherwise ? "" : "!",
            cxx_expr(emitter, parent->values.items[0]));
    } else if (parent->kind == STEP_SPACE && parent->inner->depth > 0) {
        put_admission(emitter, parent->inner);
        *passed = parent->ordinal;
    }
    const Steps *siblings = is_otherwise ? &parent->otherwise : &parent->body;
    int before = 0;
    while (siblings->items[before] != step) {
        before++;
    }
    put_steps(emitter, siblings, before, passed);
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
    if (remembers_inputs(stage)) {
        PUT(emitter, "ls::Remembered *ls_memory;");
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
    put_locals(emitter, &stage->kept.outside, NULL);
    if (stage->kept.on_device || stage->is_cut || stage->kind != STAGE_SIZE) {
        put_locating(emitter, space->parent);
    }
    if (stage->is_cut) {
        PUT(emitter, "bool ls_on_path = ls_failure.found();");
    }
    if (has_guards(emitter)) {
        PUT(emitter, "bool ls_lost = false;");
    }
    emitter->leave = "return 0;";
    int passed = 0;
    put_path(emitter, space->step, &passed);
    begin_step(emitter, space->step, &passed);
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
                     order_of_step(space->step), trips);
    }
    if (has_guards(emitter)) {
        PUT(emitter, "const int64_t ls_trips = %s;", trips);
        trips = "ls_lost ? 0 : ls_trips";
    }
    PUT(emitter, "return %s;", trips);
    PUT(emitter, "}");
}

/* The parameter by which an item gets its result from a stage in the same pass. */
static const char *handed_to_item(const Emitter *emitter, const Stage *stage) {
    if (stage->counter != NULL) {
        return ", int64_t ls_value";
    }
    if (stage->producer == NULL || stage->producer->consumer != stage) {
        return "";
    }
    return stage->producer->scanned
               ? ", int64_t ls_value"
               : TEXT(emitter, ", %s::Value ls_value", fold_type(emitter, stage->producer));
}

static void put_item_header(Emitter *emitter, const Stage *stage, const char *name) {
    const char *result = "void";
    const char *more = handed_to_item(emitter, stage);
    int depth = stage->space->depth;
    if (stage->kind == STAGE_CHECK) {
        result = "bool";
        more = ", ls::Failure *ls_details";
    } else if (stage->kind == STAGE_COUNT) {
        result = counts_by_ones(emitter, stage) ? "bool" : "int64_t";
    } else if (returns_yield(stage) || stage->kind == STAGE_CARRY) {
        result = TEXT(emitter, "%s::Value", fold_type(emitter, stage));
    }
    bool holds = holds_stores(emitter);
    if (holds) {
        put_stores_type(emitter);
    }
    const char *parameters =
        TEXT(emitter, "const State &ls_state, int64_t ls_rank_%d%s", depth, more);
    PUT(emitter, "LS_FN %s %s(%s) const {", result, name, parameters);
    if (holds) {
        PUT(emitter, "ls::make_stores(ls_hold(ls_state, ls_rank_%d%s));", depth,
            more[0] != '\0' ? ", ls_value" : "");
        PUT(emitter, "}");
        PUT(emitter, "LS_FN ls_Stores ls_hold(%s) const {", parameters);
    }
    if (holds && stage->kind == STAGE_STORE) {
        PUT(emitter, "ls_Stores ls_stores;");
    }
}

static const char *item_ending(const Emitter *emitter, const Stage *stage) {
    Variable *const *outputs = stage->outputs.items;
    switch (stage->kind) {
    case STAGE_CHECK:
        return "return false;";
    case STAGE_COUNT:
        return TEXT(emitter, "return int64_t(%s);", name_of(emitter, outputs[0]));
    case STAGE_CARRY: {
        const char *op = fold_type(emitter, stage);
        const char *operand = name_of(emitter, outputs[0]);
        const char *made = stage->op == OP_NONE ? TEXT(emitter, "%s::identity()", op)
                                                : TEXT(emitter, "%s::make(%s)", op, operand);
        return stage->outputs.count == 1 ? TEXT(emitter, "return %s;", made)
                                         : TEXT(emitter, "return %s ? %s::set(%s) : %s;",
                                                name_of(emitter, outputs[1]), op, operand, made);
    }
    case STAGE_KEYED:
        return TEXT(emitter, "return %s.record(%s, %s, %s)%s;", results_name(emitter, stage),
                    flat_name(emitter, stage->space), name_of(emitter, outputs[0]),
                    name_of(emitter, outputs[1]), holds_stores(emitter) ? "" : ".make()");
    default:
        return returns_yield(stage)    ? "return ls_result;"
               : holds_stores(emitter) ? "return ls_stores;"
                                       : "return;";
    }
}

static void put_heap_arrays(Emitter *emitter, const Stage *stage) {
    for (int i = 0; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        if (step->kind == STEP_TEMP && stage->kept.steps[i]) {
            PUT(emitter, "ls::Temp<%s> ls_temp_%d{};",
                type_c_name(step->targets.items[0]->type.element), i);
        } else if (step->kind == STEP_START_SORT && stage->kept.steps[i]) {
            const Stmt *yield = fold_yield(step->source);
            const Expr *key = yield->key != NULL ? yield->key : yield->value;
            PUT(emitter, "ls::Sorter<%s, %s> ls_sorter_%d{};",
                type_c_name(yield->value->type.element),
                key->type.rank > 0 ? "ls::Bytes" : type_c_name(key_type(key)),
                step->targets.items[0]->id);
        }
    }
}

static void put_item(Emitter *emitter, const Stage *stage, const char *name) {
    const Space *space = stage->space;
    put_item_header(emitter, stage, name);
    put_locals(emitter, &stage->kept.inside, &stage->kept.state);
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
    if (has_guards(emitter)) {
        PUT(emitter, "bool ls_lost = false;");
    }
    put_heap_arrays(emitter, stage);
    emitter->leave = item_ending(emitter, stage);
    put_admission(emitter, space);
    if (space->depth > 0) {
        put_probe(&emitter->writer, emitter->spec, VISIT_ITERATION, space->step->position);
    }
    int passed = space->step->ordinal;
    put_steps(emitter, &space->step->body, space->step->body.count, &passed);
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
        PUT(emitter, "ls_to.places[%d] = %d;", space->depth - 1, order_of_step(space->step));
        PUT(emitter, "ls_to.ranks[%d] = ls_rank_%d;", space->depth - 1, space->depth);
    }
    PUT(emitter, "}");
}

void put_functor(Emitter *emitter, const Stage *stage) {
    if (!stage_has_steps(stage) || stage->primitive == PRIMITIVE_OF_READER) {
        return;
    }
    emitter->stage = stage;
    const VariableList state = locals_in(emitter, &stage->kept.state);
    PUT(emitter, "/* %s */",
        c_comment(emitter->workspace, stage_purpose(emitter->workspace, emitter->plan, stage)));
    PUT(emitter, "struct ls_Stage%d : ls_Frame {", stage->number);
    if (stage->is_cut) {
        PUT(emitter, "ls::Failure ls_failure;");
    }
    if (stage->space->depth > 0 && stage->kind != STAGE_SIZE) {
        PUT(emitter, "static constexpr int ls_input_bytes = %d;", input_bytes(emitter));
    }
    if (stage->producer != NULL && remembers_inputs(stage) && !recalls_inputs(emitter)) {
        PUT(emitter, "static constexpr bool ls_recalls = false;");
    }
    /* Coverage must see the other items too. */
    if (emitter->spec->probes == NULL && stores_only_marked(emitter, stage)) {
        PUT(emitter, "static constexpr bool ls_skips_unmarked = true;");
    }
    put_state(emitter, stage, &state);
    put_open(emitter, stage, &state);
    if (stage->kind != STAGE_SIZE) {
        put_item(emitter, stage, "item");
    }
    if (stage->counter != NULL) {
        emitter->stage = stage->counter;
        put_item(emitter, stage->counter, "ls_amount");
    }
    if (stage->kind == STAGE_CHECK) {
        put_trace(emitter, stage);
    }
    PUT(emitter, "};");
}

static void put_function(Emitter *emitter, const Function *function, bool is_guarded) {
    begin_plan(emitter, plan_function(emitter->workspace, function));
    const char *start = cxx_call_start(emitter, function);
    const char *list = "";
    emitter->guards = is_guarded;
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
    PUT(emitter, "static LS_FN %s %s%s%s) {", result, start, is_guarded ? "bool &ls_lost, " : "",
        list);
    put_locals(emitter, NULL, NULL);
    const Steps *body = &emitter->plan->root->step->body;
    put_steps(emitter, body, body->count, &(int){0});
    PUT(emitter, "}");
}

void put_shared_function(const Function *function, void *data) {
    put_function(data, function, false);
}

void put_guarded_function(const Function *function, void *data) {
    if (takes_arrays(function)) {
        put_function(data, function, true);
    }
}
