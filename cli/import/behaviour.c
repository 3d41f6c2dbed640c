/* The file's definition is evaluated, not compiled, so a whole release takes seconds. */
#include "cli/import/behaviour.h"

#include <inttypes.h>
#include <math.h>

#include "harness/case/case.h"
#include "harness/inputs/schedule.h"
#include "specs/lang/c_text.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/evaluate.h"
#include "specs/lang/types.h"

enum {
    CASES = 1000,
    LARGEST_SIZE = 40,
    MOST_SHOWN = 8, /* elements of an array */
    SLOWEST = 1000  /* times the spec's work; beyond that a definition is taken never to end */
};

#define FORMAT(...) workspace_format(workspace, __VA_ARGS__)

typedef struct Comparison {
    Case c;
    const Target *target;
    const Node *code;
    const Function *definition;
    const char *failure;
    unsigned char **answers; /* one for each buffer */
} Comparison;

static void compile(Workspace *workspace, void *data) {
    Comparison *comparison = data;
    const Target *target = comparison->target;
    comparison->definition = definition_compile(workspace, comparison->code, target->specialization,
                                                target->kernel->argument_count);
}

static void run_definition(Run *run) {
    Comparison *comparison = (Comparison *)run;
    const Case *c = &comparison->c;
    ls_value args[LS_MAX_ARGUMENTS];
    copy_views(c, run, args, c->before);
    comparison->answers = run_take(run, c->buffer_count, sizeof *comparison->answers);
    for (int64_t i = 0; i < c->buffer_count; i++) {
        const Buffer *buffer = &c->buffers[i];
        comparison->answers[i] = memcpy(run_take(run, buffer->length, buffer->element_size),
                                        buffer->before, buffer_bytes(buffer));
        view_of(args, buffer)->data = comparison->answers[i];
    }
    comparison->failure = evaluate_definition(comparison->definition, &run->lent, args);
}

static const char *buffer_name(Workspace *workspace, const Buffer *buffer) {
    return buffer->row < 0 ? buffer->argument->name
                           : FORMAT("%s[%" PRId64 "]", buffer->argument->name, buffer->row);
}

static const char *show_element(Workspace *workspace, const Buffer *buffer, const void *data,
                                int64_t index) {
    ls_type type = buffer->argument->type;
    ls_value value = element_load(type, data, index);
    return buffer->argument->role == LS_OUT &&
                   value.u == element_load(type, buffer->before, index).u
               ? "nothing"
               : FORMAT("%s", number_format(type, value).text);
}

static const char *show_inputs(Workspace *workspace, const Case *c) {
    const char *text = "";
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (argument->rank == 0)
            text = FORMAT("%s, %s = %s", text, argument->name,
                          number_format(argument->type, c->before[i]).text);
    }
    for (const Buffer *buffer = c->buffers; buffer < c->buffers + c->buffer_count; buffer++) {
        if (!argument_is_given(buffer->argument) || buffer->row >= MOST_SHOWN)
            continue;
        text = FORMAT("%s, %s = [", text, buffer_name(workspace, buffer));
        for (int64_t k = 0; k < buffer->length && k <= MOST_SHOWN; k++)
            text =
                FORMAT("%s%s%s", text, k > 0 ? ", " : "",
                       k < MOST_SHOWN ? show_element(workspace, buffer, buffer->before, k) : "...");
        text = FORMAT("%s]", text);
    }
    return text + strspn(text, ", ");
}

static const char *compare_buffer(Workspace *workspace, const Case *c, const Buffer *buffer,
                                  const unsigned char *answer) {
    ls_type type = buffer->argument->type;
    for (int64_t k = 0; k < buffer->length && buffer_is_answer(buffer); k++) {
        ls_value theirs = element_load(type, answer, k);
        ls_value ours = element_load(type, buffer->after, k);
        bool is_free = c->target->kernel->nan_bits_are_free &&
                       isnan(value_to_double(type, theirs)) && isnan(value_to_double(type, ours));
        if (theirs.u != ours.u && !is_free)
            return FORMAT("it writes %s to %s[%" PRId64 "], where the spec writes %s",
                          show_element(workspace, buffer, answer, k),
                          buffer_name(workspace, buffer), k,
                          show_element(workspace, buffer, buffer->after, k));
    }
    return NULL;
}

/* A message is the file's text, so it is quoted with its control characters escaped. */
static const char *show_result(Workspace *workspace, const char *failure) {
    return failure ? FORMAT("fails with %s", c_string(workspace, c_comment(workspace, failure)))
                   : "succeeds";
}

/* A Python exception has no position, so only the message is compared. */
static const char *find_difference(Workspace *workspace, Comparison *comparison, RunEnd end) {
    Case *c = &comparison->c;
    if (end != RUN_FINISHED) {
        char cause[1024];
        run_describe_stop(&c->run, cause, sizeof cause);
        return end == RUN_STOPPED ? FORMAT("%s", cause) : "it does not end within its budget";
    }
    const char *theirs = comparison->failure;
    if (theirs || c->error.str)
        return theirs && c->error.str && strcmp(theirs, c->error.str) == 0
                   ? NULL
                   : FORMAT("it %s, where the spec %s", show_result(workspace, theirs),
                            show_result(workspace, c->error.str));
    const char *difference = NULL;
    for (int64_t i = 0; i < c->buffer_count && !difference; i++)
        difference = compare_buffer(workspace, c, &c->buffers[i], comparison->answers[i]);
    Fault fault;
    bool is_free = difference && case_ties_are_free(c) &&
                   case_admits(c, comparison->answers, &fault) == CASE_SOLVED;
    return is_free ? NULL : difference;
}

/* Whether the case says nothing of the definition: it is too large, or the spec refuses it and so
 * declares no room for what the definition writes before it would refuse it too. */
static bool is_unfair(const Case *c, RunEnd end) {
    if (end == RUN_OVER_BUDGET)
        return c->work > c->run.budget.steps / SLOWEST;
    bool lacks_room = false;
    for (int64_t i = 0; end == RUN_STOPPED && c->error.str && i < c->buffer_count; i++)
        lacks_room |= !argument_is_given(c->buffers[i].argument) &&
                      strcmp(c->buffers[i].argument->name, c->run.stop.place.subject) == 0;
    return lacks_room;
}

static Behaviour run_cases(Workspace *workspace, Comparison *comparison) {
    Case *c = &comparison->c;
    const ls_schedule schedule = {1, comparison->target->specialization->symbol, .cases = CASES};
    Behaviour behaviour = {NOT_COMPARED, "the spec draws no case that it can solve", NULL};
    for (int64_t i = 0; i < CASES; i++) {
        ls_tape tape;
        Fault fault;
        ls_schedule_tape(&schedule, i, &tape);
        if (case_draw(c, comparison->target, &tape, LARGEST_SIZE, EFFORT_USUAL, (uint64_t)i,
                      &fault) != CASE_SOLVED ||
            case_solve(c, false, &fault) != CASE_SOLVED)
            continue;
        RunEnd end = run_block(&c->run, run_definition);
        if (is_unfair(c, end))
            continue;
        const char *difference = find_difference(workspace, comparison, end);
        if (difference)
            return (Behaviour){BEHAVES_DIFFERENTLY, difference, show_inputs(workspace, c)};
        behaviour = (Behaviour){BEHAVES_ALIKE, NULL, NULL};
    }
    return behaviour;
}

Behaviour compare_behaviour(Workspace *workspace, const Target *target, const Node *definition) {
    Comparison comparison = {.target = target, .code = definition};
    if (!workspace_try(workspace, compile, &comparison)) {
        const char *message = workspace_message(workspace);
        return (Behaviour){NOT_COMPARED, workspace_copy(workspace, message, strcspn(message, "\n")),
                           NULL};
    }
    Behaviour behaviour = run_cases(workspace, &comparison);
    case_free(&comparison.c);
    return behaviour;
}
