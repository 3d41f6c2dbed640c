#include "cli/counting.h"

#include "cli/checking.h"
#include "cli/compile/batches.h"
#include "cli/compile/render.h"
#include "fuzz/corpus.h"
#include "fuzz/guidance.h"
#include "fuzz/store.h"
#include "harness/lanes.h"
#include "reports/coverage/measure.h"
#include "reports/text.h"

/* The model and CUDA are one file, compiled twice. */
typedef struct Instrumented {
    Counters reference;
    Counters parallel;
    int first_job;
    int end_job;
} Instrumented;

typedef struct Counting {
    Plan *plan;
    LIST(Instrumented *) groups;
    LIST(Meter) meters;
} Counting;

static void add_target(Workspace *workspace, Counting *counting, const Spec *spec, Target target) {
    Plan *plan = counting->plan;
    if (counting->groups.count == 0 || plan->jobs.count % SPECIALIZATIONS_IN_A_BATCH == 0) {
        Instrumented *fresh = NEW(workspace, Instrumented);
        fresh->first_job = plan->jobs.count;
        APPEND(workspace, counting->groups, fresh);
    }
    Instrumented *group = counting->groups.items[counting->groups.count - 1];
    const Specialization *kernel =
        spec->specializations.items + (target.specialization - target.kernel->specializations);
    Meter meter = {.counted[PARTY_REFERENCE] =
                       counters_add(workspace, &group->reference, spec, kernel)};
    meter.counted[PARTY_MODEL] = meter.counted[PARTY_CUDA] =
        counters_add(workspace, &group->parallel, spec, kernel);
    APPEND(workspace, counting->meters, meter);
    APPEND(workspace, plan->jobs, ((Job){.target = target}));
    group->end_job = plan->jobs.count;
}

static void render_counting(Workspace *workspace, const Counters *counters, Part part,
                            TextFiles *files) {
    render_part(workspace, &counters->unit, part, files);
    prefix_last_file(workspace, files, counters_prelude(workspace, counters));
}

static void attach_libraries(Workspace *workspace, Counting *counting, const Instrumented *group,
                             const Batch *first, const Batch *own) {
    uint64_t *totals[PARTY_OTHER];
    for (Party party = 0; party < PARTY_OTHER; party++) {
        int count = party == PARTY_REFERENCE ? group->reference.count : group->parallel.count;
        totals[party] = shared_memory((size_t)(count + 1) * sizeof(uint64_t));
    }
    const Suite *original = NULL;
    Suite *suite = NULL;
    for (int job = group->first_job; job < group->end_job; job++) {
        Target *target = &counting->plan->jobs.items[job].target;
        if (!suite || target->suite != original) {
            original = target->suite;
            suite = NEW(workspace, Suite);
            *suite = *original;
            suite->folder = first->folder; /* the GPU is tried once for each of these */
            suite->instrumented = own->folder;
            suite->cuda_is_instrumented = true;
            suite->was_chosen = false; /* this folder has no catalogue to replay with */
        }
        target->suite = suite;
        for (Party party = 0; party < PARTY_OTHER; party++)
            counting->meters.items[job].totals[party] = totals[party];
    }
}

static void build(Workspace *workspace, Counting *counting) {
    const Plan *plan = counting->plan;
    Parties cuda = PARTY_BIT(PARTY_CUDA);
    const SuiteRequest request = {.cuda = plan->required & cuda ? CUDA_REQUIRED
                                          : plan->wanted & cuda ? CUDA_IF_GPU
                                                                : CUDA_NEVER,
                                  .without_model = !(plan->wanted & PARTY_BIT(PARTY_MODEL)),
                                  .without_reference = !(plan->wanted & PARTY_BIT(PARTY_REFERENCE)),
                                  .without_catalogue = true};
    int count = counting->groups.count;
    Batch *batches = workspace_allocate(workspace, (size_t)count, sizeof *batches);
    for (int i = 0; i < count; i++) {
        const Instrumented *group = counting->groups.items[i];
        render_counting(workspace, &group->reference, PART_REFERENCE, &batches[i].sources);
        render_counting(workspace, &group->parallel, PART_CUDA, &batches[i].sources);
    }
    compile_batches(workspace, batches, count, request,
                    plan->processes > 0 ? plan->processes : core_count());
    for (int i = 0; i < count; i++)
        attach_libraries(workspace, counting, counting->groups.items[i], batches, &batches[i]);
}

static Recipes stored_cases(Workspace *workspace, const char *symbol, const void *corpora) {
    Corpus corpus = corpus_load(workspace, path_join(workspace, corpora, symbol));
    Recipes recipes = {0};
    for (int i = 0; i < corpus.entries.count; i++) {
        Recipe recipe = {.tape = corpus.entries.items[i].tape};
        recipe.seed = tape_seed(&recipe.tape);
        if (ls_tape_size(&recipe.tape) > FUZZ_SIZE_CAP)
            ls_tape_set_size(&recipe.tape, FUZZ_SIZE_CAP);
        APPEND(workspace, recipes, recipe);
    }
    return recipes;
}

json_t *check_and_count(Workspace *workspace, Plan *plan, Subjects subjects, const char *campaign,
                        Tracefile *records) {
    if (campaign)
        store_expect_format(workspace, campaign);
    Counting counting = {.plan = plan};
    for (int i = 0; i < subjects.count; i++)
        for (int k = 0; k < subjects.items[i].targets.count; k++)
            add_target(workspace, &counting, subjects.items[i].spec,
                       subjects.items[i].targets.items[k]);
    build(workspace, &counting);
    const Measuring measuring = {plan, counting.meters.items, campaign ? stored_cases : NULL,
                                 campaign ? path_join(workspace, campaign, "corpus") : NULL};
    const Observer observer = terminal_observer(workspace);
    json_t *report = measure_coverage(workspace, &measuring, &observer, records);
    print_summary(stdout, report);
    return report;
}
