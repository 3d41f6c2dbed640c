/* Steps as C++ statements. */
#include "cuda/emit/emitter.h"

int place_of_step(const Step *step) {
    return 2 * step->ordinal;
}

static const char *target_of(const Emitter *emitter, const Step *step) {
    return name_of(emitter, step->targets.items[0]);
}

static const char *operand(const Emitter *emitter, const Step *step, int index) {
    return cxx_bare(emitter, step->values.items[index]);
}

void put_guard(Emitter *emitter, const Step *step, int *guarded) {
    const Stage *stage = emitter->stage;
    if (stage == NULL || !stage->is_cut || step->space->depth == 0 || step->thread_loop != NULL) {
        return;
    }
    for (int ordinal = *guarded + 1; ordinal <= step->last; ordinal++) {
        const Step *site = emitter->plan->steps.items[ordinal];
        const Step *start = site->thread_loop != NULL ? site->thread_loop : site;
        if (site->kind == STEP_FAIL && site->stage->number < stage->number &&
            start->ordinal <= step->ordinal) {
            PUT(emitter, "if (ls_failure.precedes(ls_on_path, %d, %d)) %s", step->space->depth,
                place_of_step(step), emitter->leave);
            *guarded = step->ordinal;
            return;
        }
    }
}

static void put_store(Emitter *emitter, const Step *step) {
    const Expr *place = step->values.items[0];
    const char *value = cxx_expr(emitter, step->values.items[1]);
    if (step->op != OP_NONE) {
        value =
            cxx_operation(emitter, step->op, place->type.element, cxx_expr(emitter, place), value);
    }
    PUT(emitter, "ls::store(%s, %s, %s(%s));", cxx_pointer(emitter, place->operands.items[0]),
        cxx_bare(emitter, place->operands.items[1]), type_c_name(expr_narrow_type(place)),
        c_unbracketed(emitter->workspace, value));
}

static void put_call(Emitter *emitter, const Step *step) {
    const char *name = cxx_function_name(emitter, step->function);
    const char *list = cxx_list(emitter, &step->values);
    if (step->targets.count == 1) {
        PUT(emitter, "%s = %s(%s);", target_of(emitter, step), name, list);
        return;
    }
    for (int i = 0; i < step->targets.count; i++) {
        list = TEXT(emitter, "%s%s%s", list, list[0] != '\0' ? ", " : "",
                    name_of(emitter, step->targets.items[i]));
    }
    PUT(emitter, "%s(%s);", name, list);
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
        place_of_step(site) - 1, cxx_list(emitter, &step->values));
}

static void put_yield(Emitter *emitter, const Step *step) {
    const Stage *stage = step->stage;
    const char *flat = flat_name(emitter, step->space);
    if (stage->kind == STAGE_FOLD) {
        bool selects = stage->fold == FOLD_MIN || stage->fold == FOLD_MAX;
        PUT(emitter, "ls_result = %s::make(%s(%s), ls_rank_%d);", fold_type(emitter, stage),
            selects ? type_c_name(stage->operand) : "", operand(emitter, step, 0),
            step->space->depth);
        return;
    }
    if (stage_hands_over_lists(stage)) {
        PUT(emitter, "ls_result = %s::make(%s);", fold_type(emitter, stage),
            cxx_list(emitter, &step->values));
        return;
    }
    if (stage->helper != NULL) {
        flat = TEXT(emitter, "%s.before[%s]", results_name(emitter, stage->helper), flat);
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
        return own;
    }
    if (step->fetch == FETCH_PREFIX && counted->depth == 1) {
        return is_handed_over(emitter, step) ? own : TEXT(emitter, "%s.before[%s]", results, flat);
    }
    if (step->fetch == FETCH_PREFIX) {
        return TEXT(emitter, "%s.between(%s - ls_rank_%d, %s)", results, flat, counted->depth,
                    flat);
    }
    if (counted->depth == 1) {
        return TEXT(emitter, "*%s.total", results);
    }
    const char *layout = layout_name(emitter, counted);
    return TEXT(emitter, "%s.between(%s.start(%s), %s.start(%s + 1))", results, layout, flat,
                layout, flat);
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
        return TEXT(emitter, "%s.before[%s]", results, flat);
    case FETCH_ARRAY:
        if (source->kind == STAGE_TEMP) {
            return results;
        }
        return is_handed_over(emitter, step) ? own : TEXT(emitter, "%s.list(%s)", results, flat);
    default:
        return TEXT(emitter, "%s::%s(%s)", fold_type(emitter, source), readers[step->fetch], own);
    }
}

static void put_inner(Emitter *emitter, const Steps *steps, int guarded) {
    put_steps(emitter, steps, steps->count, &guarded);
}

static bool keeps_any(const Emitter *emitter, const Steps *steps) {
    bool keeps = false;
    for (int i = 0; i < steps->count; i++) {
        keeps |= emitter->stage == NULL || emitter->stage->slice.kept[steps->items[i]->ordinal];
    }
    return keeps;
}

static void put_compound(Emitter *emitter, const Step *step, int guarded) {
    if (step->kind == STEP_FOR) {
        PUT(emitter, "for (ls::Range ls_range_%d(%s); ls_range_%d.next(%s);) {", step->ordinal,
            cxx_list(emitter, &step->values), step->ordinal, target_of(emitter, step));
    } else {
        PUT(emitter, "%s (%s) {", step->kind == STEP_IF ? "if" : "while",
            operand(emitter, step, 0));
    }
    if (step->kind != STEP_IF) {
        put_probe(&emitter->writer, emitter->spec, VISIT_ITERATION, step->position);
    }
    put_inner(emitter, &step->body, guarded);
    if (keeps_any(emitter, &step->otherwise)) {
        PUT(emitter, "} else {");
        put_inner(emitter, &step->otherwise, guarded);
    }
    PUT(emitter, "}");
}

static void put_step(Emitter *emitter, const Step *step, int guarded) {
    put_probe(&emitter->writer, emitter->spec, VISIT_STATEMENT, step->position);
    switch (step->kind) {
    case STEP_ASSIGN:
        PUT(emitter, "%s = %s;", target_of(emitter, step), operand(emitter, step, 0));
        break;
    case STEP_FETCH:
        PUT(emitter, "%s = %s;", target_of(emitter, step), fetched(emitter, step));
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
    default:
        put_compound(emitter, step, guarded);
    }
}

void put_steps(Emitter *emitter, const Steps *steps, int count, int *guarded) {
    const Stage *stage = emitter->stage;
    for (int i = 0; i < count; i++) {
        const Step *step = steps->items[i];
        if (stage != NULL && !stage->slice.kept[step->ordinal]) {
            continue;
        }
        put_guard(emitter, step, guarded);
        bool restores = stage != NULL && stage_restores(stage, step);
        if (!restores) {
            put_step(emitter, step, *guarded);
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
