/* The entry point: one short sequence of calls to the primitives. */
#include "cuda/emit/amounts.h"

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
    if (primitive_takes_lists(stage->primitive)) {
        return TEXT(emitter, "%s, %s", size_text(emitter, space->parent), functor);
    }
    if (space->depth > 1) {
        return TEXT(emitter, "%s, ls::grid(%s, ls_frame.%s.width)", size_text(emitter, space),
                    functor, layout_name(emitter, space));
    }
    return TEXT(emitter, "%s, ls::outer(%s)", size_text(emitter, space), functor);
}

static const char *sink_of(const Emitter *emitter, const Stage *stage, const char *kept) {
    const char *keep = saves_counts(emitter, stage) ? kept : TEXT(emitter, "ls::keep(%s)", kept);
    if (stage->consumer == NULL) {
        return stage->saves_results ? keep : "ls::Discard{}";
    }
    const char *stores = TEXT(emitter, "ls::outer(%s)", functor_of(emitter, stage->consumer));
    return stage->saves_results ? TEXT(emitter, "ls::both(%s, %s)", keep, stores) : stores;
}

static const char *gate_of(const Emitter *emitter, const Stage *stage) {
    return stage->gate == NULL
               ? "ls::NoGate{}"
               : TEXT(emitter, "ls::gate(ls_call, %s)", functor_of(emitter, stage->gate));
}

static const char *may_skip_items(const Emitter *emitter, const Stage *stage) {
    bool may_be_lost =
        emitter->plan->has_guards && (stage->is_speculative || stage->space->is_speculative);
    return stage->is_cut || may_be_lost ? "true" : "false";
}

static void put_visit(Emitter *emitter, const Stage *stage) {
    PUT(emitter, "ls::%s(ls_call, %s);", primitive_takes_lists(stage->primitive) ? "expand" : "map",
        items_of(emitter, stage));
}

static void put_reduction(Emitter *emitter, const Stage *stage, const char *primitive) {
    const char *results = results_of(emitter, stage);
    const char *fold = fold_type(emitter, stage);
    const char *lists = size_text(emitter, stage->space->parent);
    if (saves_counts(emitter, stage)) {
        PUT(emitter, "%s.reserve(ls_call, %s);", results, lists);
    } else if (stage->saves_results) {
        PUT(emitter, "%s = ls_call.scratch<%s::Value>(%s);", results, fold, lists);
    }
    PUT(emitter, "ls::%s<%s>(ls_call, %s, %s);", primitive, fold, items_of(emitter, stage),
        sink_of(emitter, stage, results));
}

static void put_shared_pass(Emitter *emitter, const Stage *stage) {
    const char *inputs = "";
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        const Variable *argument = emitter->plan->function->variables.items[i];
        if (argument->type.rank == 1 && !argument->written) {
            inputs = TEXT(emitter, "%s%s&ls_Frame::%s", inputs, inputs[0] != '\0' ? ", " : "",
                          emitter->names[i]);
        }
    }
    const char *lists = size_text(emitter, stage->space->parent);
    const char *parts = "";
    for (; stage->follower != NULL; stage = stage->follower) {
        parts = TEXT(emitter, "%sls::Keeps<%s, ls_Stage%d, &ls_Frame::%s>, ", parts,
                     fold_type(emitter, stage), stage->number, results_name(emitter, stage));
    }
    const char *last =
        stage->consumer == NULL
            ? TEXT(emitter, "ls::Visits<ls_Stage%d>", stage->number)
            : TEXT(emitter, "ls::Delivers<%s, ls_Stage%d, ls_Stage%d>", fold_type(emitter, stage),
                   stage->number, stage->consumer->number);
    if (keeps_order(stage)) {
        PUT(emitter, "ls::fold_abreast(ls_call, %s, ls_frame, ls::Pass<%s%s>{});", lists, parts,
            last);
    } else {
        PUT(emitter,
            "ls::pass_lists(ls_call, %s, ls_frame, ls::Unwritten<%s>{}, ls::Pass<%s%s>{});", lists,
            inputs, parts, last);
    }
}

static void put_scan(Emitter *emitter, const Stage *stage) {
    const char *results = results_of(emitter, stage);
    const char *size = size_text(emitter, stage->space);
    PUT(emitter, "%s.reserve(ls_call, %s, %s);", results, size,
        stage->saves_results ? "true" : "false");
    PUT(emitter, "ls::stream(ls_call, %s, ls_failure, %s, %s, %s.total%s%s);",
        gate_of(emitter, stage), items_of(emitter, stage),
        sink_of(emitter, stage, TEXT(emitter, "%s.before", results)), results,
        stage->expansion != NULL ? ", " : "",
        stage->expansion != NULL ? functor_of(emitter, stage->expansion) : "");
}

static void put_sort(Emitter *emitter, const Stage *stage) {
    const char *results = results_of(emitter, stage);
    const char *layout = layout_name(emitter, stage->space);
    PUT(emitter, "%s.reserve(ls_call, ls_frame.%s, %s, %s);", results, layout,
        stage->input != NULL ? TEXT(emitter, "%s.before", results_of(emitter, stage->input))
                             : "nullptr",
        may_skip_items(emitter, stage));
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

/* An argument, or the scratch memory behind a `temp`. A table has no one start. */
static const char *array_on_host(const Emitter *emitter, const Variable *array) {
    for (int i = 0; i < emitter->plan->schedule.count; i++) {
        const Stage *stage = emitter->plan->schedule.items[i];
        if (stage->kind == STAGE_TEMP && stage->subject == array) {
            return TEXT(emitter, "%s.data", results_of(emitter, stage));
        }
    }
    return array->type.rank == 1 ? name_of(emitter, array) : "nullptr";
}

static void put_unaliasing(Emitter *emitter, const Stage *stage) {
    const char *input = name_of(emitter, stage->subject);
    const char *outputs = "";
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        if ((emitter->kernel->arguments[i].aliases >> stage->subject->argument & 1) != 0) {
            outputs = TEXT(emitter, "%s, %s", outputs, emitter->names[i]);
        }
    }
    PUT(emitter, "ls_frame.%s = ls::unaliased(ls_call, %s, %s%s);", input, input,
        size_text(emitter, stage->space), outputs);
}

/* Stages further in must find the list of each of its items. */
static bool holds_loops(const ParallelPlan *plan, const Space *space) {
    bool found = false;
    for (int i = 0; i < plan->schedule.count; i++) {
        const Space *inner = plan->schedule.items[i]->space;
        found |= inner != space && step_contains(space->step, inner->step);
    }
    return found;
}

static void put_stage(Emitter *emitter, const Stage *stage) {
    const Space *space = stage->space;
    const char *results = results_of(emitter, stage);
    const char *size = size_text(emitter, space);
    const char *functor = functor_of(emitter, stage);
    const char *items = items_of(emitter, stage);
    switch (stage->primitive) {
    case PRIMITIVE_SIZE_ON_HOST:
        PUT(emitter, "ls_frame.%s.compute_on_host(%s, %s);", layout_name(emitter, space),
            size_text(emitter, space->parent), functor);
        break;
    case PRIMITIVE_READ_SIZE:
    case PRIMITIVE_SCAN_SIZES:
        PUT(emitter, "ls_frame.%s.measure(ls_call, %s);", layout_name(emitter, space),
            stage->primitive == PRIMITIVE_READ_SIZE ? functor : items);
        if (stage->primitive == PRIMITIVE_SCAN_SIZES && holds_loops(emitter->plan, space)) {
            PUT(emitter, "ls_frame.%s.post_signs(ls_call);", layout_name(emitter, space));
        }
        break;
    case PRIMITIVE_FILL:
        PUT(emitter, "%s = {ls_call.zeros<%s>(%s), %s};", results,
            type_c_name(stage->subject->type.element), size, size);
        break;
    case PRIMITIVE_UNALIAS:
        put_unaliasing(emitter, stage);
        break;
    case PRIMITIVE_RESERVE_LOG:
        PUT(emitter, "%s.reserve(ls_call, %s, %s);", results, size,
            array_on_host(emitter, stage->subject));
        break;
    case PRIMITIVE_APPLY_LAST:
    case PRIMITIVE_APPLY_FOLD:
        PUT(emitter, "%s.commit(ls_call);", results_of(emitter, stage->input));
        break;
    case PRIMITIVE_CARRY:
        PUT(emitter, "%s.scan(ls_call, %s);", results, items);
        break;
    case PRIMITIVE_CARRY_LISTS:
        PUT(emitter, "%s.scan_lists(ls_call, %s, %s, %s);", results, size, items,
            may_skip_items(emitter, stage));
        break;
    case PRIMITIVE_ONE_THREAD:
    case PRIMITIVE_MAP:
    case PRIMITIVE_EXPAND:
        put_visit(emitter, stage);
        break;
    case PRIMITIVE_GATED_MAP:
        PUT(emitter, "ls::stream(ls_call, %s, ls_failure, %s);", gate_of(emitter, stage), items);
        break;
    case PRIMITIVE_REDUCE:
        put_reduction(emitter, stage, "reduce");
        break;
    case PRIMITIVE_REDUCE_LISTS:
        if (stage->follower != NULL) {
            put_shared_pass(emitter, stage);
        } else {
            put_reduction(emitter, stage, "reduce_lists");
        }
        break;
    case PRIMITIVE_SCAN:
    case PRIMITIVE_GATED_SCAN:
        put_scan(emitter, stage);
        break;
    case PRIMITIVE_SCAN_LISTS:
        PUT(emitter, "%s.count_lists(ls_call, %s, %s, %s);", results, size, items,
            may_skip_items(emitter, stage));
        break;
    case PRIMITIVE_SORT:
    case PRIMITIVE_SORT_FILTERED:
        put_sort(emitter, stage);
        break;
    case PRIMITIVE_SORT_EXPAND:
        PUT(emitter, "ls::sort_expand<%s>(ls_call, %s, %s);", fold_type(emitter, stage), items,
            functor_of(emitter, stage->expansion));
        break;
    case PRIMITIVE_KEYED:
    case PRIMITIVE_KEYED_LISTS:
        PUT(emitter, "%s.reserve(ls_call, %s, %s);", results, size, may_skip_items(emitter, stage));
        if (stage->primitive == PRIMITIVE_KEYED) {
            PUT(emitter, "%s.sum(ls_call, %s);", results, items);
        } else {
            put_visit(emitter, stage);
            PUT(emitter, "%s.sum(ls_call);", results);
        }
        break;
    case PRIMITIVE_COMMIT:
        PUT(emitter, "ls::commit(ls_call, %s, %s);", results_of(emitter, stage->input),
            array_on_host(emitter, stage->subject));
        break;
    case PRIMITIVE_CHECK_ON_HOST:
        PUT(emitter, "ls::check_on_host(%s, ls_failure);", functor);
        break;
    case PRIMITIVE_CHECK_ONCE:
        PUT(emitter, "ls::check_once(ls_call, %s, ls_failure);", functor);
        break;
    case PRIMITIVE_CHECK_LOOP:
        PUT(emitter, "ls::check_loop(ls_call, %s, %s, ls_failure);", size, functor);
        break;
    case PRIMITIVE_CHECK_LISTS:
        PUT(emitter, "ls::check_lists(ls_call, %s, ls_failure);", items);
        break;
    case PRIMITIVE_GATE:
    case PRIMITIVE_OF_PRODUCER:
    case PRIMITIVE_OF_READER:
        break;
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
        if (stage->primitive == PRIMITIVE_OF_PRODUCER || stage->primitive == PRIMITIVE_GATE ||
            stage->follows) {
            continue;
        }
        put_room_for_saves(emitter, stage);
        if (stage->consumer != NULL) {
            put_room_for_saves(emitter, stage->consumer);
        }
        if (stage->kept.uses_heap) {
            PUT(emitter, "ls::with_heap(ls_call, ls_frame.ls_heap, [&] {");
            PUT(emitter, "ls_failure = {};");
        }
        put_stage(emitter, stage);
        if (stage->kept.uses_heap) {
            PUT(emitter, "});");
        }
        const Stage *check = stage->gate != NULL ? stage->gate : stage;
        if (check->ends_checks) {
            put_refusals(emitter, check);
        }
    }
    PUT(emitter, "return ls_call.finish();");
    PUT(emitter, "}");
}
