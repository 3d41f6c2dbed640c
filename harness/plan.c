#include "harness/plan.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void list_written_case(Workspace *workspace, Agenda *agenda, const Node *node, Origin origin,
                              int number) {
    const Target *target = &agenda->job->target;
    Listed listed = {origin, number, .written = {0}};
    if ((origin == ORIGIN_SAVED || case_selects(workspace, node, target->specialization)) &&
        case_read(workspace, node, origin == ORIGIN_TEST ? CASE_TEST : CASE_SAVED,
                  target->specialization, target->kernel->argument_count, &listed.written))
        APPEND(workspace, agenda->listed, listed);
}

static void list_cases(Workspace *workspace, void *data) {
    Agenda *agenda = data;
    const Job *job = agenda->job;
    const ls_kernel *kernel = job->target.kernel;
    if (job->saved) {
        list_written_case(workspace, agenda, job->saved, ORIGIN_SAVED, 0);
        return;
    }
    const Source *source =
        source_from_text(workspace, kernel->file, kernel->source, strlen(kernel->source));
    const Node *tests =
        agenda->plan->without_tests ? NULL : node_find(document_parse(workspace, source), "tests");
    for (int i = 0; tests && i < tests->children.count; i++)
        list_written_case(workspace, agenda, tests->children.items[i], ORIGIN_TEST, i);
    for (int i = 0; i < job->vectors.count; i++) {
        const Vector *vector = &job->vectors.items[i];
        APPEND(workspace, agenda->listed,
               ((Listed){ORIGIN_VECTOR, vector->number, vector->written}));
    }
}

void agenda_open(Agenda *agenda, const Plan *plan, const Job *job) {
    *agenda = (Agenda){workspace_new(), plan, job, .count = 0};
    if (!workspace_try(agenda->workspace, list_cases, agenda)) {
        fputs(workspace_message(agenda->workspace), stderr);
        _exit(2);
    }
    agenda->schedule = (ls_schedule){.seed = plan->seed,
                                     .symbol = job->target.specialization->symbol,
                                     .cases = plan->cases > 0 ? plan->cases : 0,
                                     .gpu = plan->available & PARTY_BIT(PARTY_CUDA),
                                     .huge = plan->elements,
                                     .outside = plan->available & PARTY_BIT(PARTY_AGAINST)};
    agenda->count = agenda->listed.count;
    if (!job->saved)
        agenda->count +=
            plan->cases != 0 ? ls_schedule_count(&agenda->schedule) : plan->elements > 0;
}

void agenda_close(Agenda *agenda) {
    workspace_free(agenda->workspace);
    *agenda = (Agenda){0};
}

const Listed *agenda_listed(const Agenda *agenda, int64_t index) {
    return index < agenda->listed.count ? &agenda->listed.items[index] : NULL;
}

bool agenda_is_huge(const Agenda *agenda, int64_t index) {
    return agenda->plan->elements > 0 && !agenda->job->saved && index == agenda->count - 1;
}

bool agenda_is_extra(const Agenda *agenda, int64_t index) {
    return !agenda_listed(agenda, index) && !agenda_is_huge(agenda, index) &&
           ls_schedule_is_extra(&agenda->schedule, index - agenda->listed.count);
}

void agenda_recipe(const Agenda *agenda, int64_t index, Recipe *recipe) {
    const Listed *listed = agenda_listed(agenda, index);
    int64_t drawn = agenda_is_huge(agenda, index) ? ls_schedule_count(&agenda->schedule) - 1
                                                  : index - agenda->listed.count;
    recipe->index = index;
    recipe->seed = listed && listed->written.seed ? listed->written.seed
                                                  : mix_seed(agenda->plan->seed, (uint64_t)drawn);
    if (!listed)
        ls_schedule_tape(&agenda->schedule, drawn, &recipe->tape);
}

int64_t agenda_size(const Agenda *agenda, const Recipe *recipe) {
    const Listed *listed = agenda_listed(agenda, recipe->index);
    if (!listed) {
        int64_t size = ls_tape_size(&recipe->tape);
        int64_t cap = agenda->plan->size_cap;
        return cap > 0 && cap < size ? cap : size;
    }
    int64_t longest = 0;
    for (int i = 0; i < agenda->job->target.kernel->argument_count; i++) {
        const Listing *listing = &listed->written.inputs[i];
        for (int64_t row = 0; row < listing->row_count; row++)
            if (longest < listing->rows[row].length)
                longest = listing->rows[row].length;
    }
    return longest;
}

CaseStatus agenda_begin_case(const Agenda *agenda, const Recipe *recipe, Case *c, Fault *fault) {
    const Listed *listed = agenda_listed(agenda, recipe->index);
    const Target *target = &agenda->job->target;
    return listed
               ? case_load(c, target, &listed->written, recipe->seed, fault)
               : case_draw(c, target, &recipe->tape, agenda->plan->size_cap, recipe->seed, fault);
}
