#include "cuda/plan/explain.h"

#include <string.h>

#include "cuda/plan/rewrite.h"
#include "specs/lang/types.h"

#define FORMAT(...) workspace_format(workspace, __VA_ARGS__)

/* The lines of the stage's own steps of one kind, as "line 4" or "lines 4, 7"; or NULL. */
static const char *lines_of(Workspace *workspace, const ParallelPlan *plan, const Stage *stage,
                            StepKind kind) {
    const char *list = NULL;
    int count = 0;
    int previous = 0;
    for (int i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (step->kind == kind && step->stage == stage && step->position.line != previous) {
            previous = step->position.line;
            list = count++ == 0 ? FORMAT("%d", previous) : FORMAT("%s, %d", list, previous);
        }
    }
    return list == NULL ? NULL : FORMAT("line%s %s", count > 1 ? "s" : "", list);
}

const char *stage_purpose(Workspace *workspace, const ParallelPlan *plan, const Stage *stage) {
    int line = stage->position.line;
    const char *subject = stage->subject != NULL ? stage->subject->name : "";

    const char *stores = lines_of(workspace, plan, stage, STEP_STORE);
    switch (stage->kind) {
    case STAGE_UNALIAS:
        return FORMAT("copy `%s` if it is also an output", subject);
    case STAGE_LOG:
        return FORMAT("make room for the stores to `%s` over line %d", subject, line);
    case STAGE_APPLY:
        return stage->primitive == PRIMITIVE_APPLY_LAST
                   ? FORMAT("store to `%s`, where the last iteration wins", subject)
                   : FORMAT("keyed fold of `%s`, in program order", subject);
    case STAGE_CARRY:
        return stage->op == OP_NONE ? FORMAT("the last value of `%s` over line %d", subject, line)
                                    : FORMAT("`%s` by `%s` over line %d", subject,
                                             operator_facts(stage->op)->spelling, line);
    case STAGE_SIZE:
        if (stage->space->source->kind == STMT_NEW && stage->space->source->variable == NULL) {
            return FORMAT("find how many elements line %d needs", line);
        }
        return stage->space->source->kind == STMT_NEW
                   ? FORMAT("find the length of the array at line %d", line)
                   : FORMAT("count the iterations of line %d", line);
    case STAGE_TEMP:
        return FORMAT("clear the array at line %d", line);
    case STAGE_COUNT:
        return stage->site == NULL ? FORMAT("count what the filter at line %d keeps", line)
                                   : FORMAT("counter `%s` over line %d", subject, line);
    case STAGE_FOLD:
    case STAGE_SORT:
        return FORMAT("`%s` at line %d%s", fold_name(stage->fold), line,
                      stage->is_bounded ? ", with its filter on the winner alone" : "");
    case STAGE_KEYED:
        return FORMAT("keyed counter `%s` at line %d", subject, line);
    case STAGE_COMMIT:
        return FORMAT("add the totals to `%s`", subject);
    case STAGE_SAVE:
        return FORMAT("save what line %d gives", line);
    case STAGE_CHECK:
        return FORMAT("check %s%s%s", lines_of(workspace, plan, stage, STEP_FAIL),
                      stores != NULL ? " and store " : "", stores != NULL ? stores : "");
    case STAGE_STORE:
        break;
    }
    bool is_atomic = false;
    bool is_logged = false;
    for (int i = 0; i < plan->steps.count; i++) {
        is_atomic |= plan->steps.items[i]->stage == stage && plan->steps.items[i]->is_atomic;
        is_logged |= plan->steps.items[i]->stage == stage && plan->steps.items[i]->log != NULL;
    }
    if (stage->counter != NULL) {
        stores = FORMAT("%s, counting `%s`", stores, stage->counter->subject->name);
    }
    return FORMAT("store %s%s%s", stores, is_atomic ? ", with a keyed fold by atomics" : "",
                  is_logged ? ", keeping those that may collide" : "");
}

static const char *method_of(const Stage *stage) {
#define WORDS(id, takes_lists, words) words,
    static const char *const methods[] = {PRIMITIVES(WORDS)};
#undef WORDS
    return methods[stage->follows ? PRIMITIVE_OF_PRODUCER : stage->primitive];
}

typedef struct Line {
    Position position;
    const char *text;
} Line;
typedef LIST(Line) Lines;

static void insert_line(Workspace *workspace, Lines *lines, Position position, const char *text) {
    for (int i = 0; i < lines->count; i++) {
        const Line *line = &lines->items[i];
        if (line->position.line == position.line && line->position.column == position.column &&
            strcmp(line->text, text) == 0) {
            return;
        }
    }
    APPEND(workspace, *lines, ((Line){position, text}));
    for (Line *at = &lines->items[lines->count - 1];
         at > lines->items && at[-1].position.line > position.line; at--) {
        at[0] = at[-1];
        at[-1] = (Line){position, text};
    }
}

static const char *describe_space(Workspace *workspace, const Space *space) {
    const Stmt *source = space->source;
    if (notes_of(source)->is_exchanged) {
        return FORMAT("for %s: changes places with the loop around it, where that is short",
                      space->variable->name);
    }
    if (source->kind != STMT_FOLD) {
        return FORMAT("for %s: parallel%s", space->variable->name,
                      space->depth > 1 ? ", flattened into the loop around it" : "");
    }
    const char *how = space->depth > 1 ? "parallel within each list" : "parallel";
    if (fold_class(source->fold) == FOLD_ARITHMETIC &&
        type_is_float(source->variable->type.element)) {
        how = space->depth > 1 ? "ONE THREAD PER LIST: floats are taken from left to right"
                               : "ONE THREAD: floats are taken from left to right";
    }
    return FORMAT("%s: %s", fold_name(source->fold), how);
}

static const char *describe_serial(Workspace *workspace, const SerialLoop *serial) {
    const Stmt *loop = serial->loop;
    const char *name = "while";
    if (loop->kind != STMT_WHILE) {
        name = loop->kind == STMT_FOLD ? fold_name(loop->fold)
                                       : FORMAT("for %s", loop->variable->name);
    }
    const Space *around = serial->around;
    const char *how = around->depth == 0 ? "SERIAL" : "ONE THREAD PER LIST";
    if (around->depth > 1) {
        how = FORMAT("one thread for each iteration of line %d", around->step->position.line);
    }
    return FORMAT("%s: %s: %s", name, how, serial->why);
}

typedef struct Calls {
    Workspace *workspace;
    Lines *lines;
} Calls;

static void note_looping(const Calls *calls, const Function *function, Position position) {
    Workspace *workspace = calls->workspace;
    if (function == NULL || !function->loops) {
        return;
    }
    position.column = 0;
    insert_line(workspace, calls->lines, position,
                FORMAT("%s(): its loops run in the calling thread", function->name));
}

static void note_call(const Expr *expr, void *calls) {
    note_looping(calls, expr->function, expr->position);
}

static const char *describe_loops(Workspace *workspace, const ParallelPlan *plan) {
    Lines lines = {0};
    Calls calls = {workspace, &lines};
    for (int i = 1; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (step->kind == STEP_SPACE && step->inner->source->kind != STMT_NEW) {
            insert_line(workspace, &lines, step->position, describe_space(workspace, step->inner));
        }
        note_looping(&calls, step->function, step->position);
        for (int k = 0; k < step->values.count; k++) {
            expr_walk(step->values.items[k], note_call, &calls);
        }
    }
    for (int i = 0; i < plan->serial.count; i++) {
        const SerialLoop *serial = &plan->serial.items[i];
        insert_line(workspace, &lines, serial->loop->position, describe_serial(workspace, serial));
    }
    const char *text = lines.count > 0 ? "  loops\n" : "";
    for (int i = 0; i < lines.count; i++) {
        text =
            FORMAT("%s    line %d: %s\n", text, lines.items[i].position.line, lines.items[i].text);
    }
    return text;
}

const char *describe_stages(Workspace *workspace, const ParallelPlan *plan) {
    const char *text = "  stages\n";
    for (int i = 0; i < plan->schedule.count; i++) {
        const Stage *stage = plan->schedule.items[i];
        text = FORMAT("%s    %d. %s%s (%s)\n", text, stage->number,
                      stage_purpose(workspace, plan, stage),
                      stage->is_cut ? ", up to the first failure" : "", method_of(stage));
    }
    return plan->schedule.count > 0 ? text : FORMAT("%s    none\n", text);
}

Promises plan_promises(Workspace *workspace, const Specialization *kernel) {
    return plan_definition(workspace, kernel)->promises;
}

const char *describe_promises(Workspace *workspace, const ParallelPlan *plan, const char *prefix) {
    Lines lines = {0};
    for (int i = 0; i < plan->promises.count; i++) {
        insert_line(workspace, &lines, plan->promises.items[i].position,
                    plan->promises.items[i].text);
    }
    for (int i = 0; i < plan->steps.count; i++) {
        const Step *step = plan->steps.items[i];
        if (step->kind == STEP_STORE && step->source->distinct && step->space->depth > 0) {
            insert_line(workspace, &lines, (Position){.line = step->position.line},
                        FORMAT("no other iteration stores to this element of `%s`",
                               expr_base(step->values.items[0])->name));
        }
    }
    const char *text = "";
    for (int i = 0; i < lines.count; i++) {
        text = FORMAT("%s%sline %d: %s\n", text, prefix, lines.items[i].position.line,
                      lines.items[i].text);
    }
    return text;
}

static const char warning_prefix[] = "  warning: ";

static const char *describe_warnings(Workspace *workspace, const ParallelPlan *plan) {
    const char *text = "";
    for (int i = 0; i < plan->serial.count; i++) {
        const SerialLoop *serial = &plan->serial.items[i];
        const Stmt *loop = serial->loop;
        if (serial->remedy == NULL) {
            continue;
        }
        const char *mark = loop->kind == STMT_FOLD ? ""
                           : loop->kind == STMT_FOR
                               ? " To accept it, write `serial(range(...), \"why\")`."
                               : " To accept it, write `while serial(test, \"why\")`.";
        const char *line =
            FORMAT("%s%s:%d: this loop runs in one thread%s: %s. To run it in parallel, %s.%s\n",
                   warning_prefix, loop->position.source->path, loop->position.line,
                   serial->around->depth > 0 ? " for each iteration around it" : "", serial->why,
                   serial->remedy, mark);
        text = strstr(text, line) == NULL ? FORMAT("%s%s", text, line) : text;
    }
    return text;
}

void print_warnings(FILE *out, const char *explanation) {
    for (const char *line = explanation; *line != '\0';) {
        size_t length = strcspn(line, "\n") + 1;
        if (strncmp(line, warning_prefix, sizeof warning_prefix - 1) == 0 &&
            memmem(explanation, (size_t)(line - explanation), line, length) == NULL) {
            fprintf(out, "%.*s", (int)length - 2, line + 2);
        }
        line += length;
    }
}

const char *explain_spec(Workspace *workspace, const Spec *spec) {
    int count = spec->specializations.count;
    const char **plans = workspace_allocate(workspace, (size_t)count, sizeof *plans);
    for (int i = 0; i < count; i++) {
        const ParallelPlan *plan = plan_definition(workspace, &spec->specializations.items[i]);
        const char *promises = describe_promises(workspace, plan, "    ");
        plans[i] =
            FORMAT("%s%s%s%s%s", describe_loops(workspace, plan), describe_stages(workspace, plan),
                   promises[0] != '\0' ? "  promises, checked on each case\n" : "", promises,
                   describe_warnings(workspace, plan));
    }
    const char *text =
        FORMAT("%s%s%s\n", spec->name, spec->summary[0] != '\0' ? ": " : "", spec->summary);
    for (int i = 0; i < count; i++) {
        const char *plan = plans[i];
        const char *heading = "";
        int sharing = 0;
        for (int k = i; k < count && plan != NULL; k++) {
            if (plans[k] != NULL && strcmp(plans[k], plan) == 0) {
                heading = FORMAT("%s%s:\n", heading, spec->specializations.items[k].symbol);
                plans[k] = NULL;
                sharing++;
            }
        }
        if (plan != NULL) {
            text = FORMAT("%s%s%s", text, sharing < count ? heading : "", plan);
        }
    }
    return text;
}

const char *explain_only(Workspace *workspace, const char *explanation, const char *const *symbols,
                         int count) {
    size_t title = strcspn(explanation, "\n") + 1;
    const char *text = workspace_copy(workspace, explanation, title);
    bool is_wanted = true;
    bool in_heading = false;
    for (const char *line = explanation + title; *line != '\0';) {
        size_t length = strcspn(line, "\n") + 1;
        bool is_heading = *line != ' ';
        bool is_named = false;
        for (int i = 0; i < count && is_heading; i++) {
            is_named |=
                strlen(symbols[i]) + 2 == length && memcmp(line, symbols[i], length - 2) == 0;
        }
        is_wanted = is_named || (is_wanted && (in_heading || !is_heading));
        in_heading = is_heading;
        if (is_heading ? is_named : is_wanted) {
            text = FORMAT("%s%.*s", text, (int)length, line);
        }
        line += length;
    }
    return text;
}
