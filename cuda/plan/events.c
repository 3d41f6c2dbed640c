/* Questions about a trace. */
#include "cuda/plan/trace.h"

int depth_of(const Trace *trace, Polynomial p) {
    int depth = 0;
    FOR_ATOMS(atom, p) {
        depth = trace->atoms.items[atom].depth > depth ? trace->atoms.items[atom].depth : depth;
    }
    return depth;
}

const TracedLoop *traced_loop(const Trace *trace, const Stmt *loop) {
    int i = 0;
    while (trace->loops.items[i]->stmt != loop) {
        i++;
        assert(i < trace->loops.count);
    }
    return trace->loops.items[i];
}

bool happens_in(const Event *event, const TracedLoop *loop) {
    const TracedLoop *around = event->loop;
    while (around != NULL && around != loop) {
        around = around->parent;
    }
    return around != NULL;
}

static bool touches(const Event *event, const TracedLoop *loop, const Variable *array) {
    return (event->kind == EVENT_LOAD || event->kind == EVENT_STORE) && event->variable == array &&
           happens_in(event, loop);
}

bool is_invariant(const Trace *trace, Polynomial p, const TracedLoop *loop) {
    return !p.is_unknown && depth_of(trace, p) < loop->depth;
}

bool same_subscripts(const Event *a, const Event *b) {
    return poly_equal(a->subscript, b->subscript) && poly_equal(a->row, b->row);
}

bool accompanies(const Event *partner, const Event *event, bool may_fail) {
    const Scope *scope = event->scope;
    while (scope != NULL && scope != partner->scope) {
        scope = scope->outer;
    }
    bool is_sure = scope == partner->scope;
    for (const Event *between = event; between < partner && is_sure; between++) {
        is_sure = between->kind == EVENT_FAIL
                      ? may_fail
                      : between->kind != EVENT_JUMP || between->loop != partner->loop;
    }
    return is_sure;
}

Events accesses_in(const Trace *trace, const Stmt *loop, const Variable *array) {
    const TracedLoop *traced = traced_loop(trace, loop);
    Events found = {0};
    for (int i = traced->entry; i < trace->events.count; i++) {
        if (touches(&trace->events.items[i], traced, array)) {
            APPEND(trace->planner->workspace, found, &trace->events.items[i]);
        }
    }
    return found;
}

bool is_plain_load(const Event *event) {
    return event->kind == EVENT_LOAD && event->stmt->kind == STMT_ASSIGN &&
           event->stmt->value == event->place;
}

bool is_assumed(const Context *context, Polynomial p) {
    int slack = 0;
    bool found = poly_is_constant(p, &slack) && slack >= 0;
    for (; context != NULL && !found; context = context->outer) {
        found = poly_is_constant(poly_subtract(p, context->nonnegative), &slack) && slack >= 0;
    }
    return found;
}

bool skips_first(const Event *event, const TracedLoop *loop) {
    Polynomial passed = poly_subtract(poly_atom(loop->atom), loop->start);
    return poly_equal(loop->step, poly_constant(1)) &&
           is_assumed(event->context, poly_subtract(passed, poly_constant(1)));
}
