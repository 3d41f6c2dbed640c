/* Steps as C++ statements. */
#include "cuda/emit/amounts.h"
#include "cuda/emit/held.h"
#include "cuda/emit/inputs.h"

int order_of_step(const Step *step) {
    return 2 * step->ordinal;
}

static const char *target_of(const Emitter *emitter, const Step *step) {
    return name_of(emitter, step->targets.items[0]);
}

static const char *operand(const Emitter *emitter, const Step *step, int index) {
    return cxx_bare(emitter, step->values.items[index]);
}

bool has_guards(const Emitter *emitter) {
    bool found = false;
    for (int i = 1; i < emitter->plan->steps.count && emitter->plan->has_guards; i++) {
        found |= emitter->stage->kept.steps[i] &&
                 step_is_guarded(emitter->stage, emitter->plan->steps.items[i]);
    }
    return found;
}

void begin_step(Emitter *emitter, const Step *step, int *passed) {
    const Stage *stage = emitter->stage;
    emitter->step = step;
    emitter->guards =
        stage != NULL ? emitter->plan->has_guards && step_is_guarded(stage, step) : emitter->guards;
    if (stage == NULL || !stage->is_cut || step->space->depth == 0 || step->thread_loop != NULL) {
        return;
    }
    for (int ordinal = *passed + 1; ordinal <= step->last; ordinal++) {
        const Step *site = emitter->plan->steps.items[ordinal];
        const Step *start = site->thread_loop != NULL ? site->thread_loop : site;
        if (site->kind == STEP_FAIL && site->stage->number < stage->number &&
            start->ordinal <= step->ordinal) {
            PUT(emitter, "if (ls_failure.precedes(ls_on_path, %d, %d)) %s", step->space->depth,
                order_of_step(step), emitter->leave);
            *passed = step->ordinal;
            return;
        }
    }
}

static bool is_on_heap(const Emitter *emitter, const Variable *array) {
    bool found = false;
    for (int i = 0; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        found |= step->kind == STEP_TEMP && step->targets.items[0] == array;
    }
    return found;
}

static void put_store(Emitter *emitter, const Step *step) {
    const Expr *place = step->values.items[0];
    const char *site = cxx_site(emitter, place, step->position);
    const char *element = TEXT(emitter, "%s, %s", cxx_pointer(emitter, place->operands.items[0]),
                               cxx_bare(emitter, place->operands.items[1]));
    const char *value = cxx_expr(emitter, step->values.items[1]);
    bool is_held = holds_stores(emitter);
    if (step->is_atomic && is_held) {
        PUT(emitter, "ls_stores.%s.hold(%s, %s, %s);", held_name(emitter, step), element, value,
            site);
        return;
    }
    if (step->is_atomic) {
        PUT(emitter, "ls::update<%s>(%s, %s, %s);", cxx_op(emitter, step->op, place->type.element),
            element, value, site);
        return;
    }
    if (step->log != NULL) {
        const Stage *log = step->log->stage;
        const char *results = results_name(emitter, log);
        PUT(emitter, "%s%s, %s, %s::make(%s%s), %s);",
            is_held ? TEXT(emitter, "ls_stores.%s.hold(%s, ", held_name(emitter, step), results)
                    : TEXT(emitter, "%s.record(", results),
            operand(emitter, step, 2), element, fold_type(emitter, log), value,
            step->log->is_mixed ? TEXT(emitter, ", %d", step->op) : "", site);
        return;
    }
    if (step->op != OP_NONE) {
        value =
            cxx_operation(emitter, step->op, place->type.element, cxx_expr(emitter, place), value);
    }
    const char *conversion = type_c_name(expr_narrow_type(place));
    ls_type stored = expr_base(place)->type.element;
    if (type_is_half(stored) && step->op == OP_NONE && is_float_arithmetic(step->values.items[1])) {
        conversion = TEXT(emitter, "%s::of_unsettled", type_c_name(stored));
        value = cxx_unsettled(emitter, step->values.items[1]);
    }
    const char *arguments = TEXT(emitter, "%s, %s(%s), %s", element, conversion,
                                 c_unbracketed(emitter->workspace, value), site);
    if (is_held) {
        PUT(emitter, "ls_stores.%s.hold(%s);", held_name(emitter, step), arguments);
    } else if (emitter->stage && emitter->stage->kept.uses_heap &&
               !is_on_heap(emitter, expr_base(place))) {
        PUT(emitter, "if (!ls_heap.store(%s)) %s", arguments, emitter->leave);
    } else {
        PUT(emitter, "ls::store(%s);", arguments);
    }
}

static void put_assignment(Emitter *emitter, const Step *step) {
    const char *target = target_of(emitter, step);
    if (adds_remembered_amount(emitter, step)) {
        PUT(emitter, "%s = ls_state.ls_memory ? ls::add(%s, ls_state.ls_memory->amount) : %s;",
            target, target, operand(emitter, step, 0));
    } else {
        PUT(emitter, "%s = %s;", target, operand(emitter, step, 0));
    }
}

static void put_call(Emitter *emitter, const Step *step) {
    const char *start = cxx_call_start(emitter, step->function);
    const char *list = cxx_list(emitter, &step->values);
    if (step->targets.count == 1) {
        PUT(emitter, "%s = %s%s);", target_of(emitter, step), start, list);
        return;
    }
    for (int i = 0; i < step->targets.count; i++) {
        list = TEXT(emitter, "%s%s%s", list, list[0] != '\0' ? ", " : "",
                    name_of(emitter, step->targets.items[i]));
    }
    PUT(emitter, "%s%s);", start, list);
}

static void put_return(Emitter *emitter, const Step *step) {
    if (step->values.count == 1) {
        PUT(emitter, "return %s;", operand(emitter, step, 0));
        return;
    }
    for (int i = 0; i < step->values.count; i++) {
        PUT(emitter, "ls_result_%d = %s;", i, operand(emitter, step, i));
    }
    PUT(emitter, "return;");
}

/* A failure in a loop that one thread runs cuts off that whole loop. */
static void put_fail(Emitter *emitter, const Step *step) {
    const Step *site = step->thread_loop != NULL ? step->thread_loop : step;
    PUT(emitter, "return ls::fails(ls_details, %d, %d, %d, %s);", step->ordinal, step->space->depth,
        order_of_step(site) - 1, cxx_list(emitter, &step->values));
}

static void put_yield(Emitter *emitter, const Step *step) {
    const Stage *stage = step->stage;
    const char *flat = flat_name(emitter, step->space);
    if (stage->kind == STAGE_FOLD) {
        bool selects = fold_class(stage->fold) == FOLD_EXTREME;
        bool joins = fold_class(stage->fold) == FOLD_ARITHMETIC || stage->fold == FOLD_TREE_SUM;
        const char *value = joins ? cxx_unsettled(emitter, step->values.items[0])
                                  : cxx_expr(emitter, step->values.items[0]);
        PUT(emitter, "ls_result = %s::make(%s(%s), ls_rank_%d);", fold_type(emitter, stage),
            selects ? type_c_name(stage->operand) : "", c_unbracketed(emitter->workspace, value),
            step->space->depth);
        return;
    }
    if (stage->primitive == PRIMITIVE_SORT_EXPAND) {
        PUT(emitter, "ls_result = %s::make(%s);", fold_type(emitter, stage),
            cxx_list(emitter, &step->values));
        return;
    }
    if (stage->input != NULL) {
        flat = TEXT(emitter, "%s.before[%s]", results_name(emitter, stage->input), flat);
    }
    PUT(emitter, "%s.put(%s, %s);", results_name(emitter, stage), flat,
        cxx_list(emitter, &step->values));
}

/* Whether the value comes as a parameter, from a stage in the same pass. */
static bool is_handed_over(const Emitter *emitter, const Step *fetch) {
    return emitter->stage != NULL && emitter->stage->producer == fetch->stage;
}

static const char *fetch_count(const Emitter *emitter, const Step *step, const char *own) {
    const Space *counted = step->stage->space;
    const char *results = results_name(emitter, step->stage);
    const char *flat = flat_name(emitter, step->space);
    if (!step->stage->scanned) {
        return step->fetch == FETCH_PREFIX ? "ls_value" : own;
    }
    if (step->fetch == FETCH_PREFIX && counted->depth == 1) {
        return is_handed_over(emitter, step) ? own : TEXT(emitter, "%s.before[%s]", results, flat);
    }
    const char *between = counts_by_marks(emitter, step->stage) ? "marks_between" : "between";
    if (step->fetch == FETCH_PREFIX) {
        return TEXT(emitter, "%s.%s(%s - ls_rank_%d, %s)", results, between, flat, counted->depth,
                    flat);
    }
    if (counted->depth == 1) {
        return TEXT(emitter, "*%s.total", results);
    }
    const char *layout = layout_name(emitter, counted);
    return TEXT(emitter, "%s.%s(%s.start(%s), %s.start(%s + 1))", results, between, layout, flat,
                layout, flat);
}

static void put_effect(Emitter *emitter, const Step *step) {
    const Stage *source = step->stage;
    const char *results = results_name(emitter, source);
    const char *flat = flat_name(emitter, step->space);
    const char *op = fold_type(emitter, source);
    const char *effect =
        is_handed_over(emitter, step) ? "ls_value" : TEXT(emitter, "%s[%s]", results, flat);
    if (step->fetch == FETCH_PREFIX) {
        effect = TEXT(emitter, "%s.before(%s, ls_rank_%d)", results, flat, step->space->depth);
    } else if (source->scanned) {
        const char *layout = layout_name(emitter, source->space);
        effect = TEXT(emitter, "%s.total(%s.start(%s), %s.start(%s + 1))", results, layout, flat,
                      layout, flat);
    }
    if (step->targets.count > 1) {
        PUT(emitter, "%s = %s::replaces(%s);", name_of(emitter, step->targets.items[1]), op,
            effect);
        effect = TEXT(emitter, "%s::value(%s)", op, effect);
    }
    PUT(emitter, "%s = %s;", target_of(emitter, step), effect);
}

static const char *fetched(const Emitter *emitter, const Step *step) {
    static const char *const readers[] = {
        [FETCH_RESULT] = "result", [FETCH_RANK] = "rank", [FETCH_KEY] = "key"};
    const Stage *source = step->stage;
    const char *results = results_name(emitter, source);
    const char *flat = flat_name(emitter, step->space);
    const char *own =
        is_handed_over(emitter, step) ? "ls_value" : TEXT(emitter, "%s[%s]", results, flat);
    switch (step->fetch) {
    case FETCH_PREFIX:
    case FETCH_TOTAL:
        return fetch_count(emitter, step, own);
    case FETCH_BEFORE:
        return TEXT(emitter, "%s.before(%s)", results, flat);
    case FETCH_ARRAY:
        if (source->kind == STAGE_TEMP) {
            const char *layout = layout_name(emitter, source->space);
            return step->space->depth == 0
                       ? results
                       : TEXT(emitter, "ls::slice(%s.data, %s.start(%s), %s.start(%s + 1))",
                              results, layout, flat, layout, flat);
        }
        return is_handed_over(emitter, step) ? own : TEXT(emitter, "%s.list(%s)", results, flat);
    case FETCH_RESULT:
    case FETCH_RANK:
    case FETCH_KEY:
        break;
    }
    return TEXT(emitter, "%s::%s(%s)", fold_type(emitter, source), readers[step->fetch], own);
}

static void put_inner(Emitter *emitter, const Steps *steps, int passed) {
    put_steps(emitter, steps, steps->count, &passed);
}

static bool keeps_any(const Emitter *emitter, const Steps *steps) {
    bool keeps = false;
    for (int i = 0; i < steps->count; i++) {
        keeps |= emitter->stage == NULL || emitter->stage->kept.steps[steps->items[i]->ordinal];
    }
    return keeps;
}

static bool ends_by_test(const Emitter *emitter, const Step *loop) {
    bool found = loop->kind == STEP_WHILE;
    for (int i = loop->ordinal; i <= loop->last && loop->kind == STEP_FOR; i++) {
        StepKind kind = emitter->plan->steps.items[i]->kind;
        found |= kind == STEP_BREAK || kind == STEP_RETURN || kind == STEP_FAIL;
    }
    return found;
}

static void put_compound(Emitter *emitter, const Step *step, int passed) {
    const char *unless_lost = emitter->guards ? " && !ls_lost" : "";
    /* To unroll `while t < bound`, ptxas 13.0 takes bound - t, and never ends if that overflows. */
    if (ends_by_test(emitter, step)) {
        fputs("#ifdef __CUDA_ARCH__\n#pragma unroll 1\n#endif\n", emitter->writer.out);
    }
    if (step->kind == STEP_FOR) {
        PUT(emitter, "for (ls::Range ls_range_%d(%s); ls_range_%d.next(%s)%s;) {", step->ordinal,
            cxx_list(emitter, &step->values), step->ordinal, target_of(emitter, step), unless_lost);
    } else if (step->kind == STEP_WHILE) {
        PUT(emitter, "while (%s%s) {", cxx_expr(emitter, step->values.items[0]), unless_lost);
    } else if (tests_remembered_amount(emitter, step)) {
        PUT(emitter, "if (ls_state.ls_memory ? ls_state.ls_memory->amount != 0 : %s) {",
            cxx_expr(emitter, step->values.items[0]));
    } else {
        PUT(emitter, "if (%s) {", operand(emitter, step, 0));
    }
    if (step->kind != STEP_IF) {
        put_probe(&emitter->writer, emitter->spec, VISIT_ITERATION, step->position);
    }
    put_inner(emitter, &step->body, passed);
    if (keeps_any(emitter, &step->otherwise)) {
        PUT(emitter, "} else {");
        put_inner(emitter, &step->otherwise, passed);
    }
    PUT(emitter, "}");
}

static void put_step(Emitter *emitter, const Step *step, int passed) {
    put_probe(&emitter->writer, emitter->spec, VISIT_STATEMENT, step->position);
    switch (step->kind) {
    case STEP_ASSIGN:
        put_assignment(emitter, step);
        break;
    case STEP_FETCH:
        if (step->stage->kind == STAGE_CARRY) {
            put_effect(emitter, step);
        } else {
            PUT(emitter, "%s = %s;", target_of(emitter, step), fetched(emitter, step));
        }
        break;
    case STEP_TEMP:
        PUT(emitter, "if (!ls_temp_%d.make(ls_heap, %s)) %s", step->ordinal,
            operand(emitter, step, 0), emitter->leave);
        PUT(emitter, "%s = ls_temp_%d.view;", target_of(emitter, step), step->ordinal);
        break;
    case STEP_START_SORT:
        PUT(emitter, "if (!ls_sorter_%d.start(ls_heap, %s)) %s", step->targets.items[0]->id,
            operand(emitter, step, 0), emitter->leave);
        break;
    case STEP_PUT:
        PUT(emitter, "ls_sorter_%d.put(%s);", step->targets.items[0]->id,
            cxx_list(emitter, &(ExprList){step->values.items, 3}));
        break;
    case STEP_END_SORT:
        PUT(emitter, "%s = ls_sorter_%d.sort(%s);", target_of(emitter, step),
            step->values.items[1]->variable->id, operand(emitter, step, 0));
        break;
    case STEP_CALL:
        put_call(emitter, step);
        break;
    case STEP_STORE:
        put_store(emitter, step);
        break;
    case STEP_BREAK:
        PUT(emitter, "break;");
        break;
    case STEP_CONTINUE:
        PUT(emitter, "%s", step->thread_loop != NULL ? "continue;" : emitter->leave);
        break;
    case STEP_RETURN:
        put_return(emitter, step);
        break;
    case STEP_FAIL:
        put_fail(emitter, step);
        break;
    case STEP_YIELD:
        put_yield(emitter, step);
        break;
    case STEP_IF:
    case STEP_FOR:
    case STEP_WHILE:
        put_compound(emitter, step, passed);
        break;
    case STEP_SPACE: /* other stages visit its items */
        break;
    }
}

void put_steps(Emitter *emitter, const Steps *steps, int count, int *passed) {
    const Stage *stage = emitter->stage;
    for (int i = 0; i < count; i++) {
        const Step *step = steps->items[i];
        if (stage != NULL && !stage->kept.steps[step->ordinal]) {
            continue;
        }
        begin_step(emitter, step, passed);
        bool restores = stage != NULL && stage_restores(stage, step);
        if (!restores) {
            put_step(emitter, step, *passed);
        }
        for (int k = 0; k < step->saved.count; k++) {
            const char *name = name_of(emitter, step->saved.items[k]);
            const char *cell =
                TEXT(emitter, "%s[%s]", saved_name(emitter, step, step->saved.items[k]),
                     flat_name(emitter, step->space));
            PUT(emitter, "%s = %s;", restores ? name : cell, restores ? cell : name);
        }
    }
}
