/* Proves that two iterations of a loop touch different elements.
 *
 * A *ruler* is a number that only moves one way as the loop runs: its variable, a counter, or an
 * entry of an array of offsets. Each move, times a scale, is a *window*, and no two windows
 * overlap. So two accesses cannot meet if each lies in the window of a move of its own iteration.
 */
#include "cuda/plan/trace.h"

typedef struct Proof {
    const Trace *trace;
    const TracedLoop *loop;   /* whose ruler is tried */
    const TracedLoop *across; /* it, or a loop around it through which its variable runs on */
    const Event *events[2];   /* a store, and any access */
    Polynomial subscripts[2];
    int operand; /* which operand stands for a `min` or a `max`; -1 for neither */
} Proof;

typedef struct Window {
    Polynomial scale;
    Polynomial below; /* the least subscript, less where the window starts */
    Polynomial above; /* the greatest subscript, less where it ends */
} Window;

static bool is_nonnegative(const Trace *trace, const Context *context, Polynomial p) {
    bool all_are = !p.is_unknown;
    for (int i = 0; i < p.count; i++) {
        all_are &= p.terms[i].coefficient > 0;
    }
    FOR_ATOMS(id, p) {
        const Atom *atom = &trace->atoms.items[id];
        all_are &=
            atom->is_small || is_assumed(context, poly_atom(id)) ||
            (atom->expr != NULL && atom->expr->op == OP_MAX &&
             (is_assumed(context, atom->operands[0]) || is_assumed(context, atom->operands[1])));
    }
    return all_are || is_assumed(context, p);
}

static bool is_negative(const Proof *proof, const Event *event, Polynomial p) {
    return is_nonnegative(proof->trace, event->context, poly_subtract(poly_constant(-1), p));
}

/* The atom's greatest or least value, if it varies deeper than `depth` and that is known; else the
 * atom. */
static Polynomial limit_of(const Proof *proof, int side, int id, int depth, bool greatest) {
    const Atom *atom = &proof->trace->atoms.items[id];
    const TracedLoop *loop = atom->loop;
    int step = 0;
    if (loop != NULL && loop->depth > depth && poly_is_constant(loop->step, &step)) {
        return greatest == (step > 0)
                   ? poly_add(loop->stop, poly_constant(step > 0 ? -1 : 1))
                   : poly_add(loop->start, poly_constant(skips_first(proof->events[side], loop)));
    }
    if (greatest && atom->most != NULL && proof->operand == 0 &&
        is_assumed(proof->events[side]->context, poly_subtract(poly_atom(id), poly_constant(1)))) {
        return *atom->most;
    }
    bool is_bounded =
        proof->operand >= 0 && atom->expr != NULL && atom->expr->op == (greatest ? OP_MIN : OP_MAX);
    return is_bounded ? atom->operands[proof->operand] : poly_atom(id);
}

/* An atom is newer than those in its limits, so one pass from the newest down is enough. */
static Polynomial extreme(const Proof *proof, int side, int depth, bool greatest) {
    const Context *context = proof->events[side]->context;
    Polynomial p = proof->subscripts[side];
    FOR_ATOMS(id, p) {
        Polynomial coefficient = poly_coefficient(p, id);
        bool rises = is_nonnegative(proof->trace, context, coefficient);
        if (rises ||
            is_nonnegative(proof->trace, context, poly_subtract(poly_constant(0), coefficient))) {
            p = poly_substitute(p, id, limit_of(proof, side, id, depth, greatest == rises));
        }
    }
    return p;
}

/* For a ruler that moves from `before` to `after` in an iteration at this depth, and has this atom.
 */
static Window window_of(const Proof *proof, int side, int depth, int atom, Polynomial before,
                        Polynomial after) {
    Polynomial least = extreme(proof, side, depth, false);
    Polynomial scale = poly_coefficient(least, atom);
    return (Window){scale, poly_subtract(least, poly_multiply(scale, before)),
                    poly_subtract(extreme(proof, side, depth, true), poly_multiply(scale, after))};
}

/* That the first access fits its own window also shows that the scale is positive. */
static bool windows_hold(const Proof *proof, const Window windows[2]) {
    bool holds =
        poly_equal(windows[0].scale, windows[1].scale) &&
        is_invariant(proof->trace, windows[0].scale, proof->across) &&
        is_negative(proof, proof->events[0], poly_subtract(windows[0].above, windows[0].below));
    for (int side = 0; side < 2 && holds; side++) {
        holds = is_invariant(proof->trace, windows[side].below, proof->across) &&
                is_negative(proof, proof->events[side],
                            poly_subtract(windows[side].above, windows[!side].below));
    }
    return holds;
}

static bool fits_ruler(const Proof *proof, int atom, Polynomial next) {
    Window windows[2];
    for (int side = 0; side < 2; side++) {
        windows[side] = window_of(proof, side, proof->loop->depth, atom, poly_atom(atom), next);
    }
    return windows_hold(proof, windows);
}

static bool is_multiple(Polynomial p, Polynomial of) {
    bool found = poly_equal(p, of);
    FOR_ATOMS(id, p) {
        found |= poly_equal(p, poly_multiply(of, poly_atom(id)));
    }
    return found;
}

static bool by_variable(const Proof *proof) {
    const TracedLoop *loop = proof->loop;
    Polynomial scale = poly_coefficient(proof->subscripts[0], loop->atom);
    int factor = 0;
    if (poly_equal(proof->subscripts[0], proof->subscripts[1]) &&
        poly_is_constant(scale, &factor) && factor != 0 &&
        is_invariant(proof->trace,
                     poly_substitute(proof->subscripts[0], loop->atom, poly_constant(0)), loop)) {
        return true;
    }
    /* In `a[j * n + i]`, j moves the subscript by all of the windows of i at once. */
    Proof within = *proof;
    Polynomial period = poly_multiply(scale, poly_subtract(loop->stop, loop->start));
    for (int side = 0; side < 2 && poly_equal(loop->step, poly_constant(1)); side++) {
        FOR_ATOMS(id, proof->subscripts[side]) {
            if (id > loop->atom &&
                is_multiple(poly_coefficient(within.subscripts[side], id), period)) {
                within.subscripts[side] =
                    poly_substitute(within.subscripts[side], id, poly_constant(0));
            }
        }
    }
    return fits_ruler(&within, loop->atom, poly_add(poly_atom(loop->atom), loop->step));
}

/* Whether all of one access lies below all of the other. */
static bool by_range(const Proof *proof) {
    bool apart = false;
    for (int side = 0; side < 2; side++) {
        Polynomial least = extreme(proof, !side, proof->loop->depth - 1, false);
        apart |=
            is_invariant(proof->trace, least, proof->loop) &&
            is_negative(proof, proof->events[side],
                        poly_subtract(extreme(proof, side, proof->loop->depth - 1, true), least));
    }
    return apart;
}

static bool is_move(const Proof *proof, const Event *event, const Variable *counter) {
    return event->kind == EVENT_ASSIGN && event->variable == counter &&
           happens_in(event, proof->loop);
}

/* Moves that open no window must be small, or the counter might wrap round. */
static bool moves_one_way(const Proof *proof, const Event *const moves[2], int sign) {
    const Trace *trace = proof->trace;
    bool holds = true;
    for (const Event *move = trace->events.items;
         move < trace->events.items + trace->events.count && holds; move++) {
        if (is_move(proof, move, moves[0]->variable)) {
            Polynomial amount =
                poly_multiply(poly_subtract(move->after, move->before), poly_constant(sign));
            holds = is_nonnegative(trace, move->context, amount);
            FOR_ATOMS(id, amount) {
                holds &= trace->atoms.items[id].is_small || move == moves[0] || move == moves[1];
            }
        }
    }
    return holds;
}

/* The next move, after `from`, of a counter in whose window the access lies; or NULL. */
static const Event *find_move(const Proof *proof, int side, const Event *from,
                              const Variable *counter, Window *window) {
    const Event *event = proof->events[side];
    for (const Event *move = from + 1;
         move < proof->trace->events.items + proof->trace->events.count; move++) {
        if (!is_move(proof, move, counter != NULL ? counter : move->variable) ||
            move->variable->type.rank > 0) {
            continue;
        }
        FOR_ATOMS(id, move->before) {
            if (poly_coefficient(proof->subscripts[side], id).count == 0 ||
                !accompanies(move, event, true)) {
                continue;
            }
            *window = window_of(proof, side, move->loop->depth, id, move->before, move->after);
            if (is_invariant(proof->trace, window->below, proof->loop)) {
                return move;
            }
        }
    }
    return NULL;
}

static bool by_counter(const Proof *proof) {
    const Event *first = &proof->trace->events.items[proof->loop->entry];
    const Event *moves[2] = {first};
    Window windows[2];
    while ((moves[0] = find_move(proof, 0, moves[0], NULL, &windows[0])) != NULL) {
        moves[1] = first;
        while ((moves[1] = find_move(proof, 1, moves[1], moves[0]->variable, &windows[1])) !=
               NULL) {
            if (windows_hold(proof, windows) &&
                (moves_one_way(proof, moves, 1) || moves_one_way(proof, moves, -1))) {
                return true;
            }
        }
    }
    return false;
}

void make_promise(const Planner *planner, Promise promise) {
    Promises *promises = &planner->plan->promises;
    for (int i = 0; i < promises->count; i++) {
        const Promise *known = &promises->items[i];
        if (known->loop == promise.loop && known->array == promise.array &&
            known->shift == promise.shift) {
            return;
        }
    }
    APPEND(planner->workspace, *promises, promise);
}

static void add_promise(const Proof *proof, int entry, int shift) {
    const Planner *planner = proof->trace->planner;
    const Variable *array = expr_base(proof->trace->atoms.items[entry].expr);
    const Stmt *loop = proof->loop->stmt;
    make_promise(planner, (Promise){loop->variable, array, shift, loop->position,
                                    workspace_format(planner->workspace, "`%s` must not decrease",
                                                     array->name)});
}

/* Whether the atom is `array[i + shift]`, for an array that the loop leaves as it is. */
static bool is_entry(const Proof *proof, const Atom *atom, int *shift) {
    const Expr *array = atom->expr != NULL && atom->expr->kind == EXPR_ELEMENT
                            ? atom->expr->operands.items[0]
                            : NULL;
    return array != NULL && array->kind == EXPR_VARIABLE && array->type.rank == 1 &&
           (array->variable->kind == VARIABLE_ARGUMENT || array->variable->written) &&
           is_invariant(proof->trace, atom->operands[0], proof->across) &&
           poly_is_constant(poly_subtract(atom->operands[1], poly_atom(proof->loop->atom)), shift);
}

/* Whether the two atoms are `array[i + shift]` and the entry after it. */
static bool are_neighbours(const Proof *proof, int id, int next, int *shift) {
    const Atom *start = &proof->trace->atoms.items[id];
    const Atom *stop = &proof->trace->atoms.items[next];
    int next_shift = 0;
    return is_entry(proof, start, shift) && is_entry(proof, stop, &next_shift) &&
           next_shift == *shift + 1 && poly_equal(start->operands[0], stop->operands[0]) &&
           poly_equal(proof->loop->step, poly_constant(1));
}

static bool by_offsets(const Proof *proof) {
    const Polynomial least = extreme(proof, 0, proof->loop->depth, false);
    int shift = 0;
    FOR_ATOMS(id, least) {
        for (int next = proof->loop->atom; next < proof->trace->atoms.count; next++) {
            if (are_neighbours(proof, id, next, &shift) && fits_ruler(proof, id, poly_atom(next))) {
                add_promise(proof, id, shift);
                return true;
            }
        }
    }
    return false;
}

/* Lists of lists: an inner loop that goes on, in each iteration, from where it stopped in the last.
 */
static bool by_inner_offsets(const Proof *proof) {
    const Event *events = proof->trace->events.items;
    Proof inner = *proof;
    inner.loop = proof->events[0]->loop;
    while (inner.loop != NULL && inner.loop->parent != proof->loop) {
        inner.loop = inner.loop->parent;
    }
    if (inner.loop == NULL || !happens_in(proof->events[1], inner.loop)) {
        return false;
    }
    const Event *entry = &events[inner.loop->entry];
    const Event *outer = &events[proof->loop->entry];
    int id = poly_atom_below(inner.loop->start, INT32_MAX);
    int next = poly_atom_below(inner.loop->stop, INT32_MAX);
    int shift = 0;
    bool holds = entry->scope->outer == outer->scope && accompanies(entry, outer + 1, true) &&
                 poly_equal(inner.loop->start, poly_atom(id)) &&
                 poly_equal(inner.loop->stop, poly_atom(next)) &&
                 are_neighbours(proof, id, next, &shift) &&
                 (by_offsets(&inner) || by_inner_offsets(&inner));
    if (holds) {
        add_promise(proof, id, shift);
    }
    return holds;
}

/* Tries each proof on the subscripts and on the rows, going up and going down. */
static bool prove(Proof *proof, bool (*by)(const Proof *)) {
    bool has_rows = proof->events[0]->variable->type.rank > 1;
    for (int way = 0; way < (has_rows ? 4 : 2); way++) {
        for (int side = 0; side < 2; side++) {
            const Event *event = proof->events[side];
            proof->subscripts[side] = poly_multiply(way < 2 ? event->subscript : event->row,
                                                    poly_constant(way % 2 == 0 ? 1 : -1));
        }
        for (proof->operand = -1; proof->operand < 2; proof->operand++) {
            if (by(proof)) {
                return true;
            }
        }
    }
    return false;
}

/* A load is covered by the promise of a store that it always comes with. */
static bool is_promised(const Trace *trace, const Event *event) {
    bool found = false;
    for (const Event *store = trace->events.items;
         store < trace->events.items + trace->events.count && !found; store++) {
        found =
            store->kind == EVENT_STORE && store->stmt->distinct &&
            store->variable == event->variable && store->loop == event->loop &&
            (store == event || (same_subscripts(store, event) && accompanies(store, event, false)));
    }
    return found;
}

bool are_disjoint(const Trace *trace, const TracedLoop *loop, const Event *store,
                  const Event *other) {
    if (is_promised(trace, other) || (other->kind == EVENT_STORE && is_promised(trace, store))) {
        return true;
    }
    Proof proof = {trace, loop, loop, .events = {store, other}};
    return prove(&proof, by_variable) || prove(&proof, by_range) || prove(&proof, by_counter) ||
           prove(&proof, by_offsets) || prove(&proof, by_inner_offsets);
}
