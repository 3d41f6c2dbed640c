/* The frame: a kernel's arguments, and the names and types of what its stages leave behind. */
#include "cuda/emit/amounts.h"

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
        return "ls::Sum<int64_t>";
    }
    if (stage->kind == STAGE_LOG) {
        return cxx_op(emitter, stage->log->ops.items[0], stage->subject->type.element);
    }
    if (stage->kind == STAGE_CARRY) {
        const char *op = cxx_op(emitter, stage->op, stage->subject->type.element);
        return stage->outputs.count > 1 && stage->op != OP_NONE
                   ? TEXT(emitter, "ls::Resetting<%s>", op)
                   : op;
    }
    const char *element = type_c_name(stage->subject->type.element);
    const char *operand = type_c_name(stage->operand);
    const char *largest = stage->fold == FOLD_MAX ? "true" : "false";
    switch (stage->fold) {
    case FOLD_SUM:
        return TEXT(emitter, "ls::Sum<%s>", element);
    case FOLD_TREE_SUM:
        return TEXT(emitter, "ls::TreeSum<%s>", element);
    case FOLD_PROD:
        return TEXT(emitter, "ls::Product<%s>", element);
    case FOLD_ANY:
        return "ls::Any";
    case FOLD_ALL:
        return "ls::All";
    case FOLD_MIN:
    case FOLD_MAX:
        if (!stage->is_bounded && (stage->filtered || stage->is_cut || !stage->is_key_alone)) {
            return TEXT(emitter, "ls::Best<%s, %s, %s>", operand, largest,
                        stage->filtered || stage->is_cut ? "true" : "false");
        }
        return TEXT(emitter, "ls::%s<%s, %s>", stage->is_bounded ? "BestBeyond" : "BestKey",
                    operand, largest);
    case FOLD_SORTED:
    case FOLD_LIST:
        break;
    }
    return TEXT(emitter, "ls::Sorting<%s, %s>", element, operand);
}

/* NULL if the stage leaves nothing under its own name. */
static const char *results_type(const Emitter *emitter, const Stage *stage) {
    if (stage->follower != NULL) {
        return TEXT(emitter, "ls::Results<%s::Value> ", fold_type(emitter, stage));
    }
    if (saves_counts(emitter, stage)) {
        return "ls::Counts ";
    }
    if (stage_reduces(stage)) {
        return stage->saves_results ? TEXT(emitter, "%s::Value *", fold_type(emitter, stage))
                                    : NULL;
    }
    if (stage->primitive == PRIMITIVE_SORT_EXPAND) {
        return NULL;
    }
    switch (stage->kind) {
    case STAGE_COUNT:
        return "ls::Counter ";
    case STAGE_CARRY:
        return TEXT(emitter, "ls::Carried<%s> ", fold_type(emitter, stage));
    case STAGE_LOG:
        return TEXT(emitter, "ls::Updates<%s, %s> ", type_c_name(stage->subject->type.element),
                    fold_type(emitter, stage));
    case STAGE_KEYED:
        return "ls::Keyed ";
    case STAGE_TEMP:
        return TEXT(emitter, "%s ", cxx_type(emitter, stage->subject->type, true));
    case STAGE_SORT:
        return TEXT(emitter, "ls::Sorted<%s, %s> ", type_c_name(stage->subject->type.element),
                    stage->descending != NULL ? "ls::Bytes" : type_c_name(stage->operand));
    case STAGE_SIZE:
    case STAGE_UNALIAS:
    case STAGE_APPLY:
    case STAGE_FOLD:
    case STAGE_COMMIT:
    case STAGE_SAVE:
    case STAGE_CHECK:
    case STAGE_STORE:
        break;
    }
    return NULL;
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

/* An Op whose values each say which operator they are for. */
static void put_mixed_op(Emitter *emitter, const Stage *stage) {
    Type type = scalar_type(stage->subject->type.element);
    const char *widened = cxx_type(emitter, type, false);
    PUT(emitter, "struct %s {", fold_type(emitter, stage));
    PUT(emitter,
        "struct Value { %s operand; std::conditional_t<sizeof(%s) < 8, int32_t, int64_t> op; };",
        type.element == LS_BOOL ? "int32_t" : widened, widened);
    PUT(emitter, "static constexpr bool ordered = true;");
    PUT(emitter, "static LS_FN Value make(%s operand, int op) { return {operand, op}; }", widened);
    PUT(emitter, "static LS_FN %s apply(%s old, Value update) {", widened, widened);
    PUT(emitter, "const %s operand = update.operand;", widened);
    for (int i = 0; i < stage->log->ops.count; i++) {
        Operator op = stage->log->ops.items[i];
        if (op != OP_NONE) {
            PUT(emitter, "if (update.op == %d) return %s;", op,
                cxx_operation(emitter, op, type.element, "old", "operand"));
        }
    }
    PUT(emitter, "return operand;");
    PUT(emitter, "}");
    PUT(emitter, "};");
}

static void put_byte_inputs(Emitter *emitter) {
    const char *visits = "";
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        const Variable *argument = emitter->plan->function->variables.items[i];
        if (argument->type.rank == 1 && !argument->written &&
            type_size(argument->type.element) == 1) {
            visits = TEXT(emitter, "%s ls_visit(%s);", visits, emitter->names[i]);
        }
    }
    if (visits[0] != '\0') {
        PUT(emitter, "template <class ls_Visit> LS_FN void ls_byte_inputs(ls_Visit ls_visit) {%s }",
            visits);
    }
}

void put_frame(Emitter *emitter) {
    bool uses_heap = false;
    const Stages *schedule = &emitter->plan->schedule;
    for (int i = 0; i < schedule->count; i++) {
        const Stage *stage = schedule->items[i];
        uses_heap |= stage->kept.uses_heap;
        if (stage->kind == STAGE_LOG && stage->log->is_mixed) {
            put_mixed_op(emitter, stage);
        } else if (stage_reduces(stage) || stage->primitive == PRIMITIVE_SORT_EXPAND ||
                   stage->kind == STAGE_CARRY || stage->kind == STAGE_LOG) {
            PUT(emitter, "using %s = %s;", fold_type(emitter, stage), operation_of(emitter, stage));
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
    if (uses_heap) {
        PUT(emitter, "ls::Heap ls_heap;");
    }
    put_byte_inputs(emitter);
    PUT(emitter, "};");
}
