/* Finds what each loop carries from one iteration to the next. */
#include "cuda/plan/rewrite.h"

typedef struct Flow {
    Planner *planner;
    bool records;
    const VariableSet *at_break;
    const VariableSet *at_continue;
} Flow;

static void flow_back(const Flow *flow, const Block *block, VariableSet *live);

static void flow_through_loop(const Flow *flow, const Stmt *loop, VariableSet *live) {
    const VariableSet after = *live;
    VariableSet exposed = {0};
    flow_back(&(Flow){flow->planner, false, &after, &after}, &loop->body, &exposed);
    set_merge(live, &exposed);
    set_add_uses(live, loop->value);
    if (loop->variable != NULL) {
        set_remove(live, loop->variable);
    }
    if (!flow->records) {
        return;
    }
    VariableSet inside = *live;
    flow_back(&(Flow){flow->planner, true, &after, live}, &loop->body, &inside);
    Carried carried = {loop, assigned_in(&loop->body)};
    for (size_t i = 0; i < sizeof live->words / sizeof *live->words; i++) {
        carried.variables.words[i] &= live->words[i];
    }
    APPEND(flow->planner->workspace, flow->planner->carried, carried);
}

static void flow_back(const Flow *flow, const Block *block, VariableSet *live) {
    for (int i = block->count - 1; i >= 0; i--) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) {
            flow_through_loop(flow, stmt, live);
        } else if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE) {
            *live = stmt->kind == STMT_BREAK ? *flow->at_break : *flow->at_continue;
        } else if (is_room(stmt)) {
            flow_back(flow, &stmt->body, live);
        } else if (stmt->kind == STMT_FAIL) {
            *live = (VariableSet){0};
        } else {
            if (stmt->variable != NULL) {
                set_remove(live, stmt->variable);
            }
            for (int r = 0; r < stmt->results.count; r++) {
                set_remove(live, stmt->results.items[r]);
            }
            VariableSet otherwise = *live;
            flow_back(flow, &stmt->otherwise, &otherwise);
            flow_back(flow, &stmt->body, live);
            set_merge(live, &otherwise);
        }
        set_add_statement(live, stmt);
    }
}

void find_carried(Planner *planner, const Function *definition) {
    const VariableSet none = {0};
    VariableSet live = {0};
    planner->carried.count = 0;
    flow_back(&(Flow){planner, true, &none, &none}, &definition->body, &live);
}

const VariableSet *carried_by(const Planner *planner, const Stmt *loop) {
    const Carried *carried = planner->carried.items;
    while (carried->loop != loop) {
        carried++;
        assert(carried < planner->carried.items + planner->carried.count);
    }
    return &carried->variables;
}
