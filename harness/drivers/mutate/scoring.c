/* Mutants are checked code, which cannot harm its process, so they run in the pool's own. */
#include "harness/drivers/mutate/scoring.h"

#include <stdio.h>

#include "base/pool.h"
#include "base/terminal.h"
#include "harness/drivers/mutate/mutants.h"
#include "harness/supervise/worker.h"
#include "harness/trial/range.h"
#include "suite/batches.h"
#include "suite/render.h"

typedef struct MutatedKernel {
    const Subject *subject;
    Mutants mutants;
    int first_job;       /* one follows for each of the subject's targets */
    const Death *deaths; /* one for each mutant; a survivor's has no kind */
} MutatedKernel;

typedef struct Scoring {
    Settings *settings;
    Runner runner;
    LIST(MutatedKernel) kernels;
    int done;
} Scoring;

typedef struct MutantTrial {
    Trial trial;
    Runner runner;
    const MutatedKernel *kernel;
    Death *deaths;
    int alive;
} MutantTrial;

/* Each is taken with the chance that makes every sample of this size as likely. */
static void choose_sample(Workspace *workspace, Scoring *scoring, Subjects subjects,
                          uint64_t count) {
    LIST(Mutants) all = {0};
    uint64_t left = 0;
    for (int i = 0; i < subjects.count; i++) {
        APPEND(workspace, all, list_mutants(workspace, subjects.items[i].spec));
        left += (uint64_t)all.items[i].count;
    }
    for (int i = 0; i < all.count; i++) {
        Mutants mutants = all.items[i];
        uint64_t before = count;
        for (int k = 0; k < mutants.count && left > 0; k++, left--) {
            mutants.items[k].is_chosen = mix_seed(scoring->settings->seed, left) % left < count;
            count -= mutants.items[k].is_chosen;
        }
        if (count < before)
            APPEND(workspace, scoring->kernels,
                   ((MutatedKernel){&subjects.items[i], .mutants = mutants}));
    }
}

/* Takes kernels from `*next` on, and adds their jobs. */
static Batch render_batch(Workspace *workspace, Scoring *scoring, int *next) {
    LIST(const Spec *) specs = {0};
    for (int size = 0; *next < scoring->kernels.count && size < SPECIALIZATIONS_IN_A_BATCH;) {
        MutatedKernel *kernel = &scoring->kernels.items[(*next)++];
        APPEND(workspace, specs, plant_mutants(workspace, kernel->subject->spec, kernel->mutants));
        size += kernel->subject->spec->specializations.count;
        kernel->first_job = scoring->settings->jobs.count;
        for (int i = 0; i < kernel->subject->targets.count; i++)
            APPEND(workspace, scoring->settings->jobs,
                   ((Job){.target = kernel->subject->targets.items[i]}));
    }
    const Unit unit = {"suite", specs.items, specs.count};
    Batch batch = {0};
    render_part(workspace, &unit, PART_CATALOGUE, &batch.sources);
    render_part(workspace, &unit, PART_CHECKED, &batch.sources);
    prefix_last_file(workspace, &batch.sources, mutants_prelude);
    return batch;
}

static void build(Workspace *workspace, Scoring *scoring) {
    Settings *settings = scoring->settings;
    LIST(Batch) batches = {0};
    LIST(int) ends = {0};
    for (int next = 0; next < scoring->kernels.count;) {
        APPEND(workspace, batches, render_batch(workspace, scoring, &next));
        APPEND(workspace, ends, settings->jobs.count);
    }
    compile_batches(workspace, batches.items, batches.count,
                    (SuiteRequest){.libraries = libraries_for(RUNNER_BIT(scoring->runner))},
                    worker_count(settings), NULL);
    for (int i = 0, job = 0; i < batches.count; i++) {
        Suite *planted = NEW(workspace, Suite);
        planted->folder = batches.items[i].folder;
        for (; job < ends.items[i]; job++)
            settings->jobs.items[job].target.suite = planted;
    }
}

static bool dies(Trial *trial, int number) {
    choose_mutant(number);
    return trial_compare(trial, ((MutantTrial *)trial)->runner) == DISAGREES;
}

static Ending try_the_living(Trial *trial) {
    MutantTrial *own = (MutantTrial *)trial;
    Fault *fault = &trial->exchange->reply.fault;
    if (trial->current.has_sparse_input) /* checked code would track all of it */
        return ENDING_DONE;
    int alive = own->alive;
    for (int i = 0; i < own->kernel->mutants.count; i++) {
        if (!own->kernel->mutants.items[i].is_chosen || own->deaths[i].kind || !dies(trial, i + 1))
            continue;
        if (fault->kind == FAULT_FREEDOM) /* it was not judged, so it was not noticed */
            return ENDING_FAULT;
        own->alive--;
        own->deaths[i] =
            (Death){fault_kind_name(fault->kind), trial->current.target->specialization->symbol,
                    trial->exchange->pulse.key.index};
    }
    /* A death means nothing if the true definition dies too. */
    if (own->alive == alive || !dies(trial, 0))
        return ENDING_DONE;
    fault_set(fault, fault->kind, "it disagrees with the suite even unchanged; rebuild the suite");
    return ENDING_FAULT;
}

/* Returns NULL, having said why, if the spec fails its own check. */
static const Death *try_kernel(Workspace *workspace, const Scoring *scoring,
                               const MutatedKernel *kernel) {
    Exchange exchange = {.request.implementations = RUNNER_BIT(scoring->runner)};
    MutantTrial own = {
        {scoring->settings, &exchange, .compare = try_the_living},
        scoring->runner,
        kernel,
        .deaths = workspace_allocate(workspace, (size_t)kernel->mutants.count, sizeof(Death))};
    for (int i = 0; i < kernel->mutants.count; i++)
        own.alive += kernel->mutants.items[i].is_chosen;
    bool sound = true;
    for (int i = 0; sound && i < kernel->subject->targets.count && own.alive > 0; i++) {
        exchange.request.job = kernel->first_job + i;
        Patience patience = {0};
        sound = trial_begin(&own.trial);
        for (int64_t index = 0; sound && index < own.trial.cases.count && own.alive > 0; index++)
            sound = trial_run_range(&own.trial, &patience, index, index + 1) == ENDING_DONE;
    }
    if (!sound)
        fprintf(stderr, "lockstep: error: %s fails its own check: %s\n",
                own.trial.cases.job->target.specialization->symbol, exchange.reply.fault.detail);
    trial_free(&own.trial);
    return sound ? own.deaths : NULL;
}

static void try_kernels(void *context, Member *member) {
    const Scoring *scoring = context;
    for (int i = 0; member_take(member, &i);) {
        const Death *deaths = try_kernel(member->results, scoring, &scoring->kernels.items[i]);
        if (deaths)
            member_send(member, i, deaths);
    }
}

static void receive_deaths(void *context, int kernel, const void *deaths) {
    Scoring *scoring = context;
    scoring->kernels.items[kernel].deaths = deaths;
    show_progress("%d of %d kernels", ++scoring->done, scoring->kernels.count);
}

MutantResults try_mutants(Workspace *workspace, Settings *settings, Subjects subjects,
                          uint64_t sample, bool with_freedom) {
    Scoring scoring = {settings, .runner = with_freedom ? OUTSIDE_MUTANT : MUTANT};
    settings->available = RUNNER_BIT(scoring.runner);
    settings->without_ensures = true; /* they say nothing of a mutant, and are often slowest */
    choose_sample(workspace, &scoring, subjects, sample);
    int count = scoring.kernels.count;
    if (count == 0)
        reject(workspace, (Position){0}, "these definitions have no mutants");
    build(workspace, &scoring);
    bool sound = pool_run(workspace, &(Pool){worker_count(settings), count, try_kernels,
                                             receive_deaths, NULL, &scoring});
    show_progress(NULL);
    if (!sound)
        reject(workspace, (Position){0}, "there is no score, since %d of %d kernels could not run",
               count - scoring.done, count);

    MutantResults results = {0};
    for (const MutatedKernel *kernel = scoring.kernels.items; count-- > 0; kernel++) {
        const Spec *spec = kernel->subject->spec;
        for (int i = 0; i < kernel->mutants.count; i++) {
            const Mutant *mutant = &kernel->mutants.items[i];
            const MutantResult result = {spec->name,
                                         spec->sources.items[0]->path,
                                         mutant->position.source->path,
                                         mutant->position.line,
                                         mutant->change,
                                         mutant->excuse,
                                         kernel->deaths[i].kind != NULL,
                                         .death = kernel->deaths[i]};
            if (mutant->is_chosen)
                APPEND(workspace, results, result);
        }
    }
    return results;
}
