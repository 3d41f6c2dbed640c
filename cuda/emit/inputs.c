#include "cuda/emit/inputs.h"

enum {
    REMEMBERED_SLOTS = 3, /* as in ls::Remembered */
    BYTES_OF_A_LOOP = 64
};

typedef struct Loaded {
    VariableSet arrays;
    int bytes;
} Loaded;

static void add_loaded(const Expr *expr, void *data) {
    Loaded *loaded = data;
    if (expr->kind == EXPR_VARIABLE && expr->type.rank > 0 &&
        !set_has(&loaded->arrays, expr->variable)) {
        set_add(&loaded->arrays, expr->variable);
        loaded->bytes += (int)type_size(expr->type.element);
    } else if (expr->kind == EXPR_CALL && expr->function->loops) {
        loaded->bytes += BYTES_OF_A_LOOP;
    }
}

/* The step `counter = counter + amount`, or with a minus, if the stage in hand is the sink of that
 * counter's scan, and its items do nothing else to the counter. */
static const Step *sole_increment(const Emitter *emitter) {
    const Stage *stage = emitter->stage;
    if (stage == NULL || stage->producer == NULL || !remembers_inputs(stage) || stage->is_cut) {
        return NULL;
    }
    const Variable *counter = stage->producer->subject;
    const Step *last = NULL;
    int assignments = 0;
    for (int i = stage->space->step->ordinal + 1; i <= stage->space->step->last; i++) {
        const Step *step = emitter->plan->steps.items[i];
        for (int k = 0; k < step->targets.count && step->space == stage->space; k++) {
            assignments += step->targets.items[k] == counter;
            last = step->targets.items[k] == counter ? step : last;
        }
    }
    /* The first adds what the earlier items did. */
    if (assignments != 2 || last->kind != STEP_ASSIGN || last->thread_loop != NULL ||
        counter->type.element != LS_INT64) {
        return NULL;
    }
    const Expr *sum = last->values.items[0];
    bool adds = sum->kind == EXPR_BINARY && (sum->op == OP_ADD || sum->op == OP_SUBTRACT) &&
                sum->operands.items[0]->kind == EXPR_VARIABLE &&
                sum->operands.items[0]->variable == counter;
    return adds ? last : NULL;
}

bool adds_remembered_amount(const Emitter *emitter, const Step *step) {
    return step == sole_increment(emitter) &&
           step->values.items[0]->operands.items[1]->kind != EXPR_CONSTANT;
}

bool tests_remembered_amount(const Emitter *emitter, const Step *step) {
    const Step *increment = step->kind == STEP_IF ? sole_increment(emitter) : NULL;
    if (increment == NULL || increment->parent != step || step_is_otherwise(increment) ||
        !expr_is_integer(increment->values.items[0]->operands.items[1], 1)) {
        return false;
    }
    for (int i = step->ordinal; i < increment->ordinal; i++) {
        StepKind kind = emitter->plan->steps.items[i]->kind;
        if (kind == STEP_CONTINUE || kind == STEP_RETURN) {
            return false;
        }
    }
    return true;
}

static Loaded loaded_by(const Emitter *emitter, const Stage *stage) {
    Loaded loaded = {0};
    for (int i = stage->space->step->ordinal + 1; i <= stage->space->step->last; i++) {
        const Step *step = emitter->plan->steps.items[i];
        if (!stage->kept.steps[i] ||
            (stage == emitter->stage && tests_remembered_amount(emitter, step))) {
            continue;
        }
        if (step->kind == STEP_STORE && step->op == OP_NONE) {
            set_add(&loaded.arrays, expr_base(step->values.items[0]));
        }
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], add_loaded, &loaded);
        }
        if (step->thread_loop != NULL || (step->kind == STEP_CALL && step->function->loops)) {
            loaded.bytes += BYTES_OF_A_LOOP;
        } else if (step->kind == STEP_FETCH && step->stage != stage->producer) {
            loaded.bytes += (int)sizeof(int64_t);
        }
    }
    return loaded;
}

int input_bytes(const Emitter *emitter) {
    return loaded_by(emitter, emitter->stage).bytes;
}

bool recalls_inputs(const Emitter *emitter) {
    const Stage *scan = emitter->stage->producer;
    const Loaded own = loaded_by(emitter, emitter->stage);
    Loaded earlier = loaded_by(emitter, scan);
    if (scan->gate != NULL) {
        const Loaded checked = loaded_by(emitter, scan->gate);
        set_merge(&earlier.arrays, &checked.arrays);
    }
    bool recalls = false;
    for (int i = 0; i < emitter->spec->argument_count; i++) {
        const Variable *array = emitter->plan->function->variables.items[i];
        recalls |=
            !array->written && set_has(&own.arrays, array) && set_has(&earlier.arrays, array);
    }
    return recalls;
}

bool remembers_inputs(const Stage *stage) {
    const Stage *pass = stage->producer != NULL ? stage->producer : stage;
    return stage->space->depth == 1 &&
           (pass->primitive == PRIMITIVE_GATE || pass->primitive == PRIMITIVE_GATED_MAP ||
            pass->primitive == PRIMITIVE_GATED_SCAN || pass->primitive == PRIMITIVE_SCAN);
}

int remembered_slot(const Emitter *emitter, const Expr *element) {
    const Expr *array = element->operands.items[0];
    if (emitter->stage == NULL || !remembers_inputs(emitter->stage) || emitter->step == NULL ||
        emitter->step->space->depth != 1 || emitter->step->thread_loop != NULL ||
        array->kind != EXPR_VARIABLE || array->variable->kind != VARIABLE_ARGUMENT ||
        array->variable->written || type_is_float(array->type.element)) {
        return -1;
    }
    int slot = 0;
    for (int i = 0; i < array->variable->argument; i++) {
        const Variable *earlier = emitter->plan->function->variables.items[i];
        slot += earlier->type.rank == 1 && !earlier->written;
    }
    return slot < REMEMBERED_SLOTS ? slot : -1;
}
