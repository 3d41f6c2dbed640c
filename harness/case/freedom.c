#include "harness/case/freedom.h"

#include <stdio.h>

#include "specs/lang/evaluate.h"
#include "specs/lang/spec.h"
#include "specs/lang/types.h"

#define BYTES_FOR_BOUNDS ((size_t)1 << 30)

enum {
    COST_OF_A_WALKED_STEP = 16, /* in compiled ones */
    RULE_STEPS = 4              /* for each of the definition's, beside the usual budget */
};

typedef enum Ruling {
    BREAKS,
    IS_NOT_JUDGED,
    IS_WITHIN,
    IS_ALIKE, /* but for the sign of a zero or the bits of a NaN */
    IS_UNSPECIFIED
} Ruling;

typedef struct Judgement {
    Freedom *freedom;
    Case *c;
    unsigned char *const *contents;
    bool rounding;
    Breach *breach;
    /* Where it is, so that it can go on without the rules once they are over budget. */
    const Buffer *buffer;
    int64_t index;
    bool rules_are_spent;
    bool knows_tolerance; /* of this buffer, and it does not depend on the element */
    double tolerance;
    int64_t answered; /* of this buffer's elements */
    int64_t unjudged;
    Leeway leeway;
    bool compared_something;
    bool differs_in_value;
    unsigned char **specified; /* the contents, with the definition's where they are unspecified */
} Judgement;

void freedom_free(Freedom *freedom) {
    workspace_free(freedom->workspace);
    run_free(&freedom->run);
    *freedom = (Freedom){0};
}

static void load_spec(Workspace *workspace, void *data) {
    Judgement *j = data;
    const ls_kernel *kernel = j->c->target->kernel;
    const char *path = find_spec(workspace, kernel); /* the files that it uses lie beside it */
    const Spec *spec =
        spec_from_source(workspace, source_from_text(workspace, path ? path : kernel->file,
                                                     kernel->source, strlen(kernel->source)));
    j->freedom->typed = &spec->specializations.items[j->freedom->loaded - kernel->specializations];
}

static bool has_spec(Judgement *j) {
    Freedom *freedom = j->freedom;
    if (freedom->loaded != j->c->target->specialization) {
        workspace_free(freedom->workspace);
        freedom->workspace = workspace_new();
        freedom->loaded = j->c->target->specialization;
        freedom->typed = NULL;
        workspace_try(freedom->workspace, load_spec, j);
    }
    return freedom->typed;
}

static void derive(Run *run) {
    Judgement *j = run->context;
    bounds_derive(&j->freedom->bounds, j->freedom->typed->definition, &run->lent, j->c->before);
}

/* The bounds last for all of a case's answers. */
static void prepare(Judgement *j) {
    Freedom *freedom = j->freedom;
    Run *run = &freedom->run;
    Case *c = j->c;
    run->context = j;
    if (!c->has_bounds) {
        run_start(run, (Budget){c->run.budget.steps + RULE_STEPS * c->steps, BYTES_FOR_BOUNDS});
        freedom->bounds.failure_is_in_doubt = false;
        freedom->has_bounds = j->rounding && run_block(run, derive) == RUN_FINISHED;
        freedom->bytes_of_bounds = freedom->has_bounds ? run->used : 0;
        c->has_bounds = j->rounding;
        c->steps +=
            j->rounding ? COST_OF_A_WALKED_STEP * (run->budget.steps - run->lent.steps_left) : 0;
    }
    run->used = freedom->bytes_of_bounds;
}

static ls_value ask(const Judgement *j, const Function *rule) {
    Run *run = &j->freedom->run;
    size_t used = run->used;
    ls_value answer = evaluate_element_rule(rule, &run->lent, j->c->after, j->c->before,
                                            j->buffer->row, j->index);
    run->used = used;
    return answer;
}

static const ElementRules *rules_of(const Judgement *j) {
    return &j->freedom->typed->rules[j->buffer->argument_index];
}

static bool is_unspecified(const Judgement *j) {
    return rules_of(j)->unspecified && !j->rules_are_spent && ask(j, rules_of(j)->unspecified).i;
}

static long double number_at(const Judgement *j, const void *data) {
    ls_type type = j->buffer->argument->type;
    ls_value value = element_load(type, data, j->index);
    return type_is_float(type) ? value_to_double(type, value)
           : type == LS_UINT64 ? (long double)value.u
                               : (long double)value.i;
}

static Ruling rule_by_distance(Judgement *j, long double error, long double bound,
                               const char *name) {
    if (error <= bound) {
        j->leeway.bound_used = greater((double)(error / bound), j->leeway.bound_used);
        return IS_WITHIN;
    }
    snprintf(j->breach->reason, sizeof j->breach->reason, "; it is off by %.3Lg, and %s %.3Lg",
             error, name, bound);
    return BREAKS;
}

static Ruling rule_by_rounding(Judgement *j, double expected, double actual) {
    const Buffer *buffer = j->buffer;
    Enclosure set = NO_FLOAT;
    ElementState state =
        j->freedom->has_bounds
            ? bounds_at(&j->freedom->bounds, buffer->argument_index, buffer->row, j->index, &set)
            : ELEMENT_IN_DOUBT;
    if (state == ELEMENT_IN_DOUBT)
        return IS_NOT_JUDGED;
    if (state == ELEMENT_UNTOUCHED || !type_is_float(buffer->argument->type))
        return BREAKS;
    if (!enclosure_holds(set, expected)) /* a file that the spec uses has changed since its build */
        return IS_NOT_JUDGED;
    if (enclosure_holds(set, actual)) {
        /* A set that is as wide as the answer is large pins down none of its digits. */
        double size = greater(fabs(expected), float_format(buffer->argument->type)->least_normal);
        if (!isfinite(expected) || !isfinite(actual) || set.high - set.low >= size)
            return IS_NOT_JUDGED;
    } else if (!isfinite(expected) || !isfinite(actual)) {
        snprintf(j->breach->reason, sizeof j->breach->reason, "; no other rounding gives that");
        return BREAKS;
    }
    long double end = actual > expected ? set.high : set.low;
    long double bound = fabsl(end - expected);
    long double error = fabsl((long double)actual - expected);
    /* The two may round to one long double. */
    return rule_by_distance(
        j, enclosure_holds(set, actual) || error > bound ? error : nextafterl(bound, INFINITY),
        bound, "rounding allows");
}

static Ruling rule_by_tolerance(Judgement *j, long double expected, long double actual) {
    if (!isfinite(expected)) {
        snprintf(j->breach->reason, sizeof j->breach->reason,
                 "; a tolerance is for finite answers");
        return BREAKS;
    }
    if (j->rules_are_spent)
        return IS_NOT_JUDGED;
    if (!j->knows_tolerance)
        j->tolerance = ask(j, rules_of(j)->tolerance).f64;
    j->knows_tolerance = !element_rule_varies(rules_of(j)->tolerance);
    if (isnan(j->tolerance) || j->tolerance == INFINITY)
        return IS_NOT_JUDGED;
    return rule_by_distance(j, fabsl(actual - expected), j->tolerance, "its tolerance is");
}

static Ruling rule_on_difference(Judgement *j, const void *contents) {
    const Buffer *buffer = j->buffer;
    const ElementRules *rules = rules_of(j);
    j->breach->reason[0] = '\0';
    if (j->index >= buffer->declared)
        return BREAKS;
    if (is_unspecified(j))
        return IS_UNSPECIFIED;
    long double expected = number_at(j, buffer->after);
    long double actual = number_at(j, contents);
    bool is_written = !buffer->written || buffer->written[j->index];
    bool is_bounded = j->rounding || rules->tolerance;
    if (is_written && type_is_float(buffer->argument->type) &&
        (isnan(expected) && isnan(actual) ? is_bounded || j->c->target->kernel->nan_bits_are_free
                                          : is_bounded && expected == actual))
        return IS_ALIKE;
    Ruling ruling = j->rounding ? rule_by_rounding(j, (double)expected, (double)actual) : BREAKS;
    bool is_bad_bool = buffer->argument->type == LS_BOOL && actual > 1;
    if (ruling != IS_WITHIN && rules->tolerance && is_written) {
        Ruling stated = rule_by_tolerance(j, expected, actual);
        ruling = stated == BREAKS ? ruling : stated; /* one freedom is enough */
    }
    return is_bad_bool                                                    ? BREAKS
           : ruling == BREAKS && rules->unspecified && j->rules_are_spent ? IS_NOT_JUDGED
                                                                          : ruling;
}

static void restore_element(Judgement *j, int64_t which) {
    const Buffer *buffer = j->buffer;
    size_t at = (size_t)j->index * buffer->element_size;
    if (j->specified[which] != j->contents[which])
        memcpy(j->specified[which] + at, buffer->after + at, buffer->element_size);
}

/* Returns false at a breach. */
static bool judge_buffer(Judgement *j) {
    const Buffer *buffer = j->buffer;
    int64_t which = buffer - j->c->buffers;
    for (; j->index < buffer->length; j->index++) {
        bool is_changed = !same_element(buffer, buffer->before, buffer->after, j->index);
        if (same_element(buffer, buffer->after, j->contents[which], j->index)) {
            j->compared_something = j->compared_something || (is_changed && !is_unspecified(j));
            j->answered += is_changed;
            continue;
        }
        Ruling ruling = rule_on_difference(j, j->contents[which]);
        if (ruling == BREAKS)
            return false;
        if (ruling == IS_UNSPECIFIED)
            restore_element(j, which);
        j->answered += ruling != IS_UNSPECIFIED;
        j->unjudged += ruling == IS_NOT_JUDGED;
        j->leeway.is_within |= ruling == IS_WITHIN || ruling == IS_ALIKE;
        j->leeway.is_unspecified |= ruling == IS_UNSPECIFIED;
        j->compared_something |= ruling == IS_WITHIN || ruling == IS_ALIKE;
        j->differs_in_value |= ruling == IS_WITHIN || ruling == IS_NOT_JUDGED;
    }
    j->leeway.unjudged += j->unjudged;
    j->leeway.unjudged_share =
        greater((double)j->unjudged / (double)j->answered, j->leeway.unjudged_share);
    return true;
}

static void judge_buffers(Run *run) {
    Judgement *j = run->context;
    for (; j->buffer < j->c->buffers + j->c->buffer_count; j->buffer++) {
        if (buffer_is_answer(j->buffer) && !judge_buffer(j)) {
            j->breach->buffer = j->buffer;
            j->breach->index = j->index;
            return;
        }
        j->index = j->answered = j->unjudged = 0;
        j->knows_tolerance = false;
    }
}

static void copy_unspecified(Run *run) {
    Judgement *j = run->context;
    j->specified = run_take(run, j->c->buffer_count, sizeof *j->specified);
    for (int64_t i = 0; i < j->c->buffer_count; i++) {
        const Buffer *buffer = &j->c->buffers[i];
        j->specified[i] = j->contents[i];
        if (j->freedom->typed->rules[buffer->argument_index].unspecified &&
            j->freedom->typed->ensures->body.count > 0)
            j->specified[i] = memcpy(run_take(run, buffer->length, buffer->element_size),
                                     j->contents[i], buffer_bytes(buffer));
    }
}

static void add_leeway(Leeway *sum, const Leeway *more) {
    sum->is_within |= more->is_within;
    sum->is_unspecified |= more->is_unspecified;
    sum->shows_nothing |= more->shows_nothing;
    sum->unjudged = more->unjudged > sum->unjudged ? more->unjudged : sum->unjudged;
    sum->unjudged_share = greater(more->unjudged_share, sum->unjudged_share);
    sum->bound_used = greater(more->bound_used, sum->bound_used);
}

static void leave_unjudged(Case *c) {
    add_leeway(&c->leeway, &(Leeway){.shows_nothing = true, .unjudged = 1, .unjudged_share = 1});
}

bool freedom_allows(Freedom *freedom, Case *c, unsigned char *const *contents, bool rounding,
                    Breach *breach, Fault *fault) {
    Judgement j = {freedom, c, contents, rounding, breach, .buffer = c->buffers};
    Run *run = &freedom->run;
    Fault cause;
    breach->buffer = NULL;
    if (!has_spec(&j)) {
        const char *message = workspace_message(freedom->workspace);
        fault_set(fault, FAULT_FREEDOM,
                  "its answer differs, and judging that needs the spec's files: %.*s",
                  (int)strcspn(message, "\n"), message);
        return false;
    }
    prepare(&j);
    if (case_mark_written(c, &cause) != CASE_SOLVED ||
        run_block(run, copy_unspecified) != RUN_FINISHED) {
        leave_unjudged(c);
        return true;
    }
    RunEnd end = run_block(run, judge_buffers);
    j.rules_are_spent = end == RUN_OVER_BUDGET;
    if (j.rules_are_spent)
        run_block(run, judge_buffers);
    if (end == RUN_STOPPED) {
        run_describe_stop(run, cause.detail, sizeof cause.detail);
        fault_set(fault, FAULT_FREEDOM,
                  "its answer differs, and the spec's `freedom` cannot judge that: %.900s",
                  cause.detail);
        return false;
    }
    if (breach->buffer)
        return false;
    /* Without the rules, nobody knows which elements `ensures` must not see. */
    if (j.differs_in_value && !j.rules_are_spent &&
        case_admits(c, j.specified, &cause) == CASE_FAULTY) {
        fault_set(fault, FAULT_OUTPUT, "each element is within its freedom, but at %.900s",
                  cause.detail);
        return false;
    }
    j.leeway.shows_nothing = !j.compared_something || j.leeway.unjudged_share > 0.5;
    add_leeway(&c->leeway, &j.leeway);
    return true;
}

bool freedom_doubts_status(Freedom *freedom, Case *c) {
    Judgement j = {freedom, c, .rounding = true};
    if (!c->target->kernel->rounding_is_free || !has_spec(&j))
        return false;
    prepare(&j);
    if (freedom->bounds.failure_is_in_doubt)
        leave_unjudged(c);
    return freedom->bounds.failure_is_in_doubt;
}
