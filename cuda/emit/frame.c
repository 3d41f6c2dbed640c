/* The frame: a kernel's arguments, and the names and types of what its stages leave behind. */
#include "cuda/emit/emitter.h"

const char *layout_name(const Emitter *emitter, const Space *space) {
    return TEXT(emitter, "ls_layout_%d", space->sizing->number);
}

const char *results_name(const Emitter *emitter, const Stage *stage) {
    return TEXT(emitter, "ls_results_%d", stage->number);
}

const char *saved_name(const Emitter *emitter, const Step *step, const Variable *variable) {
    return TEXT(emitter, "ls_saved_%d_%s", step->ordinal, name_of(emitter, variable));
}

const char *flat_name(const Emitter *emitter, const Space *space) {
    if (space->depth == 0) {
        return "0";
    }
    return space->depth == 1 ? "ls_rank_1" : TEXT(emitter, "ls_flat_%d", space->depth);
}

const char *size_text(const Emitter *emitter, const Space *space) {
    return space->depth == 0 ? "1" : TEXT(emitter, "ls_frame.%s.size", layout_name(emitter, space));
}

const char *fold_type(const Emitter *emitter, const Stage *stage) {
    return TEXT(emitter, "ls_Fold%d", stage->number);
}

static const char *operation_of(const Emitter *emitter, const Stage *stage) {
    if (stage->kind == STAGE_COUNT) {
        return "Sum<int64_t>";
    }
    if (stage->kind == STAGE_SORT) {
        return TEXT(emitter, "Sorting<%s, %s>", type_c_name(stage->subject->type.element),
                    type_c_name(stage->operand));
    }
    if (stage->fold <= FOLD_PROD) {
        return TEXT(emitter, "%s<%s>", stage->fold == FOLD_SUM ? "Sum" : "Product",
                    type_c_name(stage->subject->type.element));
    }
    if (stage->fold <= FOLD_ALL) {
        return stage->fold == FOLD_ANY ? "Any" : "All";
    }
    const char *largest = stage->fold == FOLD_MAX ? "true" : "false";
    if (stage->is_bounded) {
        return TEXT(emitter, "BestBeyond<%s, %s>", type_c_name(stage->operand), largest);
    }
    return TEXT(emitter, "Best<%s, %s, %s%s>", type_c_name(stage->operand), largest,
                stage->filtered || stage->is_cut ? "true" : "false",
                stage->drops_nan ? ", false" : "");
}

/* NULL if the stage leaves nothing under its own name. */
static const char *results_type(const Emitter *emitter, const Stage *stage) {
    if (stage_reduces(stage)) {
        return stage->keeps ? TEXT(emitter, "%s::Value *", fold_type(emitter, stage)) : NULL;
    }
    if (stage_hands_over_lists(stage)) {
        return NULL;
    }
    switch (stage->kind) {
    case STAGE_COUNT:
        return "ls::Counter ";
    case STAGE_KEYED:
        return "ls::Keyed ";
    case STAGE_TEMP:
        return TEXT(emitter, "%s ", cxx_type(emitter, stage->subject->type, true));
    case STAGE_SORT:
        return TEXT(emitter, "ls::Sorted<%s, %s> ", type_c_name(stage->subject->type.element),
                    stage->descending != NULL ? "ls::Bytes" : type_c_name(stage->operand));
    default:
        return NULL;
    }
}

static void put_members(Emitter *emitter, const Stage *stage) {
    const char *type = results_type(emitter, stage);
    if (type != NULL) {
        PUT(emitter, "%s%s;", type, results_name(emitter, stage));
    }
    if (stage->kind == STAGE_SIZE) {
        PUT(emitter, "ls::%s %s;", stage->space->layout == LAYOUT_RAGGED ? "Ragged" : "Even",
            layout_name(emitter, stage->space));
    }
    for (int i = 0; i < emitter->plan->steps.count; i++) {
        const Step *step = emitter->plan->steps.items[i];
        for (int k = 0; k < step->saved.count && step->saver == stage; k++) {
            const Variable *variable = step->saved.items[k];
            PUT(emitter, "%s *%s;", cxx_type(emitter, variable->type, false),
                saved_name(emitter, step, variable));
        }
    }
}

void put_frame(Emitter *emitter) {
    const Stages *schedule = &emitter->plan->schedule;
    for (int i = 0; i < schedule->count; i++) {
        const Stage *stage = schedule->items[i];
        if (stage_reduces(stage) || stage_hands_over_lists(stage)) {
            PUT(emitter, "using %s = ls::%s;", fold_type(emitter, stage),
                operation_of(emitter, stage));
        }
    }
    PUT(emitter, "struct ls_Frame {");
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        PUT(emitter, "%s%s;", c_argument_type(emitter->workspace, &emitter->kernel->arguments[i]),
            emitter->names[i]);
    }
    for (int i = 0; i < schedule->count; i++) {
        put_members(emitter, schedule->items[i]);
    }
    PUT(emitter, "};");
}
