/* The compiled definition is one of the implementations that its bounds must hold. This tries that
 * on each kernel of a suite, and so on all that the language has. */
#include "harness/case/case.h"
#include "harness/inputs/schedule.h"
#include "harness/rounding/bounds.h"
#include "specs/lang/spec.h"
#include "specs/lang/types.h"
#include "specs/tests/expect.h"
#include "suite/subjects.h"

enum {
    CASES = 300,
    SIZE_CAP = 100
};

static Case c;
static const Function *definition;
static int64_t known;
static int64_t in_doubt;

static bool element_holds(const Bounds *bounds, const Buffer *buffer, int64_t i) {
    ls_type type = buffer->argument->type;
    Enclosure set;
    ElementState state = bounds_at(bounds, buffer->argument_index, buffer->row, i, &set);
    in_doubt += state == ELEMENT_IN_DOUBT;
    known += state == ELEMENT_STORED;
    if (state == ELEMENT_UNTOUCHED)
        return same_element(buffer, buffer->before, buffer->after, i);
    return state == ELEMENT_IN_DOUBT ||
           enclosure_holds(set, value_to_double(type, element_load(type, buffer->after, i)));
}

static void check_case(Run *run) {
    Bounds bounds;
    bounds_derive(&bounds, definition, &run->lent, c.before);
    bool *holds = run->context;
    for (const Buffer *buffer = c.buffers; buffer < c.buffers + c.buffer_count; buffer++)
        for (int64_t i = 0; *holds && buffer_is_answer(buffer) && i < buffer->declared; i++)
            if (!(*holds = element_holds(&bounds, buffer, i)))
                fprintf(stderr, "%s: %s[%d]\n", c.target->specialization->symbol,
                        buffer->argument->name, (int)i);
}

static bool target_holds(const Target *target) {
    ls_schedule schedule = {1, target->specialization->symbol, .cases = CASES};
    bool holds = true;
    for (int i = 0; holds && i < CASES; i++) {
        ls_tape tape;
        Fault fault;
        ls_schedule_tape(&schedule, i, &tape);
        if (case_draw(&c, target, &tape, SIZE_CAP, EFFORT_USUAL, (uint64_t)i, &fault) !=
                CASE_SOLVED ||
            case_solve(&c, false, &fault) != CASE_SOLVED || c.error.str)
            continue;
        c.run.context = &holds;
        holds &= run_block(&c.run, check_case) == RUN_FINISHED;
    }
    return holds;
}

static void test_suite(Workspace *workspace, void *folder) {
    Targets targets = {0};
    suite_select(workspace, suite_open(workspace, folder), "*", &targets);
    Subjects subjects = load_subjects(workspace, targets);
    for (const Subject *subject = subjects.items; subject < subjects.items + subjects.count;
         subject++) {
        for (int i = 0; i < subject->targets.count; i++) {
            definition = subject->spec->specializations.items[i].definition;
            EXPECT(target_holds(&subject->targets.items[i]));
        }
    }
}

int main(int argc, char **argv) {
    Workspace *workspace = workspace_new();
    for (int i = 1; i < argc; i++)
        if (!EXPECT(workspace_try(workspace, test_suite, argv[i])))
            fputs(workspace_message(workspace), stderr);
    printf("%lld elements known, %lld in doubt\n", (long long)known, (long long)in_doubt);
    EXPECT(in_doubt > 0 && known > 10 * in_doubt);
    case_free(&c);
    workspace_free(workspace);
    return expect_summary();
}
