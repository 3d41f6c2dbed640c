/* Names the primitive that runs each stage. The emitter and `explain` only read the choice. */
#include "cuda/plan/planner.h"

bool primitive_takes_lists(Primitive primitive) {
#define TAKES_LISTS(id, takes_lists, words) takes_lists,
    static const bool takes_lists[] = {PRIMITIVES(TAKES_LISTS)};
#undef TAKES_LISTS
    return takes_lists[primitive];
}

bool stage_is_on_host(const Stage *stage) {
    return stage->space->depth == 0 && !stage->kept.on_device;
}

bool stage_is_flat(const Stage *stage) {
    const Space *space = stage->space;
    if (space->depth == 0) {
        return true;
    }
    bool is_even = space->layout == LAYOUT_UNIFORM || space->layout == LAYOUT_MEASURED;
    bool by_list = stage_reduces(stage) || stage->kind == STAGE_CHECK;
    return is_even && space->sizing->number < stage->number && (space->depth == 1 || !by_list);
}

static Primitive primitive_of(const Stage *stage) {
    const Space *space = stage->space;
    bool is_flat = stage_is_flat(stage);
    if (stage->producer != NULL) {
        return PRIMITIVE_OF_PRODUCER;
    }
    if (stage->gate != NULL) {
        return stage->scanned ? PRIMITIVE_GATED_SCAN : PRIMITIVE_GATED_MAP;
    }
    switch (stage->kind) {
    case STAGE_SIZE:
        return space->layout == LAYOUT_UNIFORM    ? PRIMITIVE_SIZE_ON_HOST
               : space->layout == LAYOUT_MEASURED ? PRIMITIVE_READ_SIZE
                                                  : PRIMITIVE_SCAN_SIZES;
    case STAGE_TEMP:
        return PRIMITIVE_FILL;
    case STAGE_UNALIAS:
        return PRIMITIVE_UNALIAS;
    case STAGE_LOG:
        return PRIMITIVE_RESERVE_LOG;
    case STAGE_APPLY:
        return !stage->log->is_mixed && stage->log->ops.items[0] == OP_NONE ? PRIMITIVE_APPLY_LAST
                                                                            : PRIMITIVE_APPLY_FOLD;
    case STAGE_COUNT:
    case STAGE_CARRY:
    case STAGE_FOLD:
        if (stage->scanned && stage->kind == STAGE_CARRY) {
            return space->depth == 1 ? PRIMITIVE_CARRY : PRIMITIVE_CARRY_LISTS;
        }
        if (stage->scanned) {
            return is_flat ? PRIMITIVE_SCAN : PRIMITIVE_SCAN_LISTS;
        }
        if (stage->is_running && !stage->saves_results && stage->consumer == NULL) {
            return PRIMITIVE_OF_READER;
        }
        return is_flat ? PRIMITIVE_REDUCE : PRIMITIVE_REDUCE_LISTS;
    case STAGE_SORT:
        return stage->expansion != NULL ? PRIMITIVE_SORT_EXPAND
               : stage->filtered        ? PRIMITIVE_SORT_FILTERED
                                        : PRIMITIVE_SORT;
    case STAGE_KEYED:
        return is_flat ? PRIMITIVE_KEYED : PRIMITIVE_KEYED_LISTS;
    case STAGE_COMMIT:
        return PRIMITIVE_COMMIT;
    case STAGE_CHECK:
        if (space->depth == 0) {
            return stage_is_on_host(stage) ? PRIMITIVE_CHECK_ON_HOST : PRIMITIVE_CHECK_ONCE;
        }
        return is_flat ? PRIMITIVE_CHECK_LOOP : PRIMITIVE_CHECK_LISTS;
    case STAGE_SAVE:
    case STAGE_STORE:
        break;
    }
    return space->depth == 0 ? PRIMITIVE_ONE_THREAD : is_flat ? PRIMITIVE_MAP : PRIMITIVE_EXPAND;
}

void choose_primitives(const ParallelPlan *plan) {
    for (int i = 0; i < plan->schedule.count; i++) {
        Stage *stage = plan->schedule.items[i];
        stage->primitive = primitive_of(stage);
        if (stage->gate != NULL) {
            stage->gate->primitive = PRIMITIVE_GATE;
        }
    }
}
