/* The entry point: one short sequence of calls to the primitives. */
#include "cuda/emit/emitter.h"

static const char *functor_of(const Emitter *emitter, const Stage *stage) {
    return TEXT(emitter, "ls_Stage%d{ls_frame%s}", stage->number,
                stage->is_cut ? ", ls_failure" : "");
}

static const char *results_of(const Emitter *emitter, const Stage *stage) {
    return TEXT(emitter, "ls_frame.%s", results_name(emitter, stage));
}

/* The count and the functor, for a primitive that takes a flat index or else for one that takes
 * lists. */
static const char *items_of(const Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    const char *functor = functor_of(emitter, stage);
    if (!stage_is_flat(stage)) {
        return TEXT(emitter, "%s, %s", size_text(emitter, space->parent), functor);
    }
    if (space->depth > 1) {
        return TEXT(emitter, "%s, ls::grid(%s, ls_frame.%s.width)", size_text(emitter, space),
                    functor, layout_name(emitter, space));
    }
    return TEXT(emitter, "%s, ls::outer(%s)", size_text(emitter, space), functor);
}

static const char *sink_of(const Emitter *emitter, const Stage *stage, const char *kept) {
    const char *keep = TEXT(emitter, "ls::keep(%s)", kept);
    if (stage->consumer == NULL) {
        return stage->keeps ? keep : "ls::Discard{}";
    }
    const char *stores = TEXT(emitter, "ls::outer(%s)", functor_of(emitter, stage->consumer));
    return stage->keeps ? TEXT(emitter, "ls::both(%s, %s)", keep, stores) : stores;
}

static const char *gate_of(const Emitter *emitter, const Stage *stage) {
    return stage->gate == NULL
               ? "ls::NoGate{}"
               : TEXT(emitter, "ls::gate(ls_call, %s)", functor_of(emitter, stage->gate));
}

static void put_visit(Emitter *emitter, const Stage *stage) {
    if (stage->gate != NULL) {
        PUT(emitter, "ls::stream(ls_call, %s, ls_failure, %s);", gate_of(emitter, stage),
            items_of(emitter, stage));
        return;
    }
    PUT(emitter, "ls::%s(ls_call, %s);", stage_is_flat(stage) ? "map" : "expand",
        items_of(emitter, stage));
}

static void put_sizing(Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    const char *layout = layout_name(emitter, space);
    const char *lists = size_text(emitter, space->parent);
    const char *functor = functor_of(emitter, stage);
    if (space->layout == LAYOUT_UNIFORM) {
        PUT(emitter, "ls_frame.%s.compute_on_host(%s, %s);", layout, lists, functor);
    } else if (space->layout == LAYOUT_MEASURED) {
        PUT(emitter, "ls_frame.%s.measure(ls_call, %s);", layout, functor);
    } else {
        PUT(emitter, "ls_frame.%s.measure(ls_call, %s, %s);", layout, lists, functor);
    }
}

static void put_reduction(Emitter *emitter, const Stage *stage) {
    const char *results = results_of(emitter, stage);
    const char *fold = fold_type(emitter, stage);
    if (stage->keeps) {
        PUT(emitter, "%s = ls_call.scratch<%s::Value>(%s);", results, fold,
            size_text(emitter, stage->space->parent));
    }
    PUT(emitter, "ls::%s<%s>(ls_call, %s, %s);", stage_is_flat(stage) ? "reduce" : "reduce_lists",
        fold, items_of(emitter, stage), sink_of(emitter, stage, results));
}

static void put_scan(Emitter *emitter, const Stage *stage) {
    const char *results = results_of(emitter, stage);
    const char *size = size_text(emitter, stage->space);
    if (!stage_is_flat(stage)) {
        PUT(emitter, "%s.count_lists(ls_call, %s, %s, %s);", results, size,
            items_of(emitter, stage), stage->is_cut ? "true" : "false");
        return;
    }
    PUT(emitter, "%s.reserve(ls_call, %s, %s);", results, size, stage->keeps ? "true" : "false");
    PUT(emitter, "ls::stream(ls_call, %s, ls_failure, %s, %s, %s.total%s%s);",
        gate_of(emitter, stage), items_of(emitter, stage),
        sink_of(emitter, stage, TEXT(emitter, "%s.before", results)), results,
        stage->expansion != NULL ? ", " : "",
        stage->expansion != NULL ? functor_of(emitter, stage->expansion) : "");
}

static void put_sort(Emitter *emitter, const Stage *stage) {
    if (stage_hands_over_lists(stage)) {
        PUT(emitter, "ls::sort_expand<%s>(ls_call, %s, %s);", fold_type(emitter, stage),
            items_of(emitter, stage), functor_of(emitter, stage->expansion));
        return;
    }
    const char *results = results_of(emitter, stage);
    const char *layout = layout_name(emitter, stage->space);
    PUT(emitter, "%s.reserve(ls_call, ls_frame.%s, %s, %s);", results, layout,
        stage->helper != NULL ? TEXT(emitter, "%s.before", results_of(emitter, stage->helper))
                              : "nullptr",
        stage->is_cut ? "true" : "false");
    put_visit(emitter, stage);
    PUT(emitter, "%s.sort(ls_call, %s);", results,
        stage->descending != NULL ? cxx_bare(emitter, stage->descending) : "false");
}

static void put_refusals(Emitter *emitter, const Stage *last) {
    PUT(emitter, "switch (ls_failure.site) {");
    for (int i = 0; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        if (step->kind == STEP_FAIL &&
            (step->stage == last || (last->space->depth > 0 && step->space->depth > 0 &&
                                     outermost(step->space) == outermost(last->space)))) {
            PUT(emitter, "case %d: return ls::refusal(ls_call, ls_failure, %s, %s);", step->ordinal,
                c_string(emitter->workspace, step->text),
                c_origin(emitter->workspace, step->position));
        }
    }
    PUT(emitter, "}");
}

static void put_check(Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    const char *functor = functor_of(emitter, stage);
    if (stage_is_on_host(stage)) {
        PUT(emitter, "ls::check_on_host(%s, ls_failure);", functor);
    } else if (space->depth == 0) {
        PUT(emitter, "ls::check_once(ls_call, %s, ls_failure);", functor);
    } else if (stage_is_flat(stage)) {
        PUT(emitter, "ls::check_loop(ls_call, %s, %s, ls_failure);", size_text(emitter, space),
            functor);
    } else {
        PUT(emitter, "ls::check_lists(ls_call, %s, ls_failure);", items_of(emitter, stage));
    }
    if (stage->ends_checks) {
        put_refusals(emitter, stage);
    }
}

static void put_room_for_saves(Emitter *emitter, const Stage *stage) {
    for (int i = 0; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        for (int k = 0; k < step->saved.count && step->saver == stage; k++) {
            const Variable *variable = step->saved.items[k];
            PUT(emitter, "ls_frame.%s = ls_call.scratch<%s>(%s);",
                saved_name(emitter, step, variable), cxx_type(emitter, variable->type, false),
                size_text(emitter, stage->space));
        }
    }
}

/* An argument, or the scratch memory behind a `temp`. */
static const char *array_on_host(const Emitter *emitter, const Variable *array) {
    for (int i = 0; i < emitter->plan->schedule.count; i++) {
        const Stage *stage = emitter->plan->schedule.items[i];
        if (stage->kind == STAGE_TEMP && stage->subject == array) {
            return TEXT(emitter, "%s.data", results_of(emitter, stage));
        }
    }
    return name_of(emitter, array);
}

static void put_stage(Emitter *emitter, const Stage *stage) {
    const char *results = results_of(emitter, stage);
    const char *size = size_text(emitter, stage->space);
    switch (stage->kind) {
    case STAGE_SIZE:
        put_sizing(emitter, stage);
        break;
    case STAGE_TEMP:
        PUT(emitter, "%s = {ls_call.zeros<%s>(%s), %s};", results,
            type_c_name(stage->subject->type.element), size, size);
        break;
    case STAGE_COUNT:
    case STAGE_FOLD:
        (stage->scanned ? put_scan : put_reduction)(emitter, stage);
        break;
    case STAGE_SORT:
        put_sort(emitter, stage);
        break;
    case STAGE_KEYED:
        PUT(emitter, "%s.reserve(ls_call, %s);", results, size);
        put_visit(emitter, stage);
        PUT(emitter, "%s.sum(ls_call);", results);
        break;
    case STAGE_COMMIT:
        PUT(emitter, "ls::commit(ls_call, %s, %s);", results_of(emitter, stage->helper),
            array_on_host(emitter, stage->subject));
        break;
    case STAGE_CHECK:
        put_check(emitter, stage);
        break;
    default:
        put_visit(emitter, stage);
    }
}

void put_entry(Emitter *emitter) {
    const Specialization *kernel = emitter->kernel;
    const Stages *schedule = &emitter->plan->schedule;
    const char *parameters = "";
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        parameters =
            TEXT(emitter, "%s, %s%s", parameters,
                 c_argument_type(emitter->workspace, &kernel->arguments[i]), emitter->names[i]);
    }
    PUT(emitter, "LS_EXPORT lockstep_error LS_ENTRY(%s)(lockstep_cuda_context *ls_context%s) {",
        kernel->symbol, parameters);
    PUT(emitter, "using namespace ls_%s;", kernel->symbol);
    PUT(emitter, "ls::Call ls_call(ls_context);");
    PUT(emitter, "ls::Failure ls_failure{};");
    PUT(emitter, "ls_Frame ls_frame{};");
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        const ls_argument *argument = &kernel->arguments[i];
        PUT(emitter, "ls_frame.%s = %s;", emitter->names[i], emitter->names[i]);
        if (argument->rank > 0) {
            PUT(emitter, "ls_call.device_pointer(%s, %s);", emitter->names[i],
                c_string(emitter->workspace, argument->name));
        }
    }
    for (int i = 0; i < schedule->count; i++) {
        const Stage *stage = schedule->items[i];
        if (stage->producer != NULL || stage->is_gate) {
            continue;
        }
        put_room_for_saves(emitter, stage);
        if (stage->consumer != NULL) {
            put_room_for_saves(emitter, stage->consumer);
        }
        put_stage(emitter, stage);
        if (stage->gate != NULL) {
            put_refusals(emitter, stage->gate);
        }
    }
    PUT(emitter, "return ls_call.finish();");
    PUT(emitter, "}");
}
