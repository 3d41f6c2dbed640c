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

int input_bytes(const Emitter *emitter) {
    const Stage *stage = emitter->stage;
    Loaded loaded = {0};
    for (int i = stage->space->step->ordinal + 1; i <= stage->space->step->last; i++) {
        const Step *step = emitter->plan->steps.items[i];
        if (!stage->kept.steps[i]) {
            continue;
        }
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], add_loaded, &loaded);
        }
        if (step->thread_loop != NULL || (step->kind == STEP_CALL && step->function->loops)) {
            loaded.bytes += BYTES_OF_A_LOOP;
        } else if (step->kind == STEP_FETCH) {
            loaded.bytes += (int)sizeof(int64_t);
        }
    }
    return loaded.bytes;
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
