#include "reports/mutation/score.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/check.h"
#include "harness/finding.h"
#include "harness/lanes.h"
#include "harness/worker.h"
#include "reports/fields.h"

typedef struct Scoring {
    const Plan *plan;
    Quarries quarries;
    json_t *fates; /* for each kernel */
    int done;
    int job; /* in a lane */
    Lane *lane;
} Scoring;

void sample_mutants(Workspace *workspace, Quarries *quarries, uint64_t count, uint64_t seed) {
    uint64_t left = 0;
    for (int i = 0; i < quarries->count; i++)
        left += (uint64_t)quarries->items[i].mutants.count;
    Quarries kept = {0};
    for (int i = 0; i < quarries->count; i++) {
        const Mutants *mutants = &quarries->items[i].mutants;
        uint64_t before = count;
        /* Each is taken with the chance that makes every sample of this size as likely. */
        for (int k = 0; k < mutants->count && left > 0; k++, left--) {
            mutants->items[k].is_chosen = mix_seed(seed, left) % left < count;
            count -= mutants->items[k].is_chosen;
        }
        if (count < before)
            APPEND(workspace, kept, quarries->items[i]);
    }
    *quarries = kept;
}

static void hunt_one(Workspace *workspace, void *data) {
    Scoring *scoring = data;
    json_t *fates = hunt_mutants(workspace, scoring->plan, &scoring->quarries.items[scoring->job]);
    lane_send(scoring->lane, scoring->job, json_incref(fates));
}

static void hunt_in_lane(void *context, Lane *lane) {
    Scoring *scoring = context;
    scoring->lane = lane;
    while ((scoring->job = lane_take_job(lane)) < scoring->quarries.count) {
        Workspace *workspace = workspace_new();
        if (!workspace_try(workspace, hunt_one, scoring))
            fputs(workspace_message(workspace), stderr);
        workspace_free(workspace);
    }
}

static void receive_fates(void *context, int job, json_t *fates) {
    Scoring *scoring = context;
    json_array_set_new(scoring->fates, (size_t)job, fates);
    scoring->done++;
    if (isatty(STDERR_FILENO))
        fprintf(stderr,
                scoring->done < scoring->quarries.count ? "\r\033[K%d of %d kernels" : "\r\033[K",
                scoring->done, scoring->quarries.count);
}

static void add_mutants(json_t *report, const Quarry *quarry, json_t *fates) {
    json_t *summary = json_object_get(report, "summary");
    const Source *own = quarry->spec->sources.items[0];
    for (int i = 0; i < quarry->mutants.count; i++) {
        const Mutant *mutant = &quarry->mutants.items[i];
        if (!mutant->is_chosen)
            continue;
        json_t *death = json_array_get(fates, (size_t)i);
        bool died = json_is_object(death);
        const char *fate = mutant->excuse ? (died ? "wrongly-excused" : "excused")
                                          : (died ? "killed" : "survived");
        json_object_set_new(summary, fate, json_integer(number_field(summary, fate) + 1));
        json_array_append_new(
            json_object_get(report, "mutants"),
            json_pack(
                "{s:s, s:o, s:o, s:i, s:o, s:s, s:o*, s:O*}", "kernel", quarry->spec->name, "spec",
                json_text(own->path), "file", json_text(mutant->position.source->path), "line",
                mutant->position.line, "change", json_text(mutant->change), "fate", fate, "excuse",
                mutant->excuse ? json_text(mutant->excuse) : NULL, "death", died ? death : NULL));
    }
}

json_t *score_mutants(Workspace *workspace, const Plan *plan, Quarries quarries) {
    double start = seconds_now();
    Scoring scoring = {plan, quarries, .fates = json_array()};
    json_keep(workspace, scoring.fates);
    for (int i = 0; i < quarries.count; i++)
        json_array_append_new(scoring.fates, json_null());
    int lanes = lane_count(plan) < quarries.count ? lane_count(plan) : quarries.count;
    if (!lanes_run(lanes, &(LaneWork){hunt_in_lane, receive_fates, NULL, &scoring}) ||
        scoring.done < quarries.count)
        reject(workspace, (Position){0}, "there is no score, since %d of %d kernels could not run",
               quarries.count - scoring.done, quarries.count);

    json_t *report = json_pack("{s:i, s:s, s:I, s:f, s:{s:i, s:i, s:i, s:i}, s:[], s:[]}", "format",
                               REPORT_FORMAT, "report", "mutate", "seed", (json_int_t)plan->seed,
                               "seconds", seconds_now() - start, "summary", "killed", 0, "survived",
                               0, "excused", 0, "wrongly-excused", 0, "gates", "mutants");
    json_keep(workspace, report);
    for (int i = 0; i < quarries.count; i++)
        add_mutants(report, &quarries.items[i], json_array_get(scoring.fates, (size_t)i));
    return report;
}

void judge_score(json_t *report, int least_killed, int most_excused) {
    const json_t *summary = json_object_get(report, "summary");
    long long killed = number_field(summary, "killed");
    long long counted = killed + number_field(summary, "survived");
    long long wrong = number_field(summary, "wrongly-excused");
    const char *obstacle = wrong > 0      ? "a mutant that is excused as equivalent is not"
                           : counted == 0 ? "every mutant is excused"
                                          : NULL;
    gate_apply(report, (Gate){"min-score", "unexcused mutants killed",
                              wrong > 0 && least_killed == NO_GATE ? 0 : least_killed, killed,
                              counted, obstacle});
    long long excused = number_field(summary, "excused") + wrong;
    gate_apply(report, (Gate){"max-excused", "mutants excused", most_excused, excused,
                              excused + counted, NULL});
}

bool mutant_is_notable(const json_t *mutant) {
    const char *fate = text_or_nothing(mutant, "fate");
    return strcmp(fate, "killed") != 0 && strcmp(fate, "excused") != 0;
}

const char *mutant_text(Workspace *workspace, const json_t *mutant) {
    const json_t *death = json_object_get(mutant, "death");
    const char *fate =
        death ? workspace_format(workspace, "is excused, but %s kills it",
                                 text_or_nothing(death, "symbol"))
              : workspace_format(workspace, "survives in %s", text_or_nothing(mutant, "kernel"));
    return workspace_format(workspace, "%s:%lld: '%s' %s", text_or_nothing(mutant, "file"),
                            number_field(mutant, "line"), text_or_nothing(mutant, "change"), fate);
}

const char *score_text(Workspace *workspace, const json_t *report) {
    const json_t *summary = json_object_get(report, "summary");
    long long killed = number_field(summary, "killed");
    long long survived = number_field(summary, "survived");
    long long counted = 0;
    return workspace_format(
        workspace, "%lld killed, %lld survived, %lld excused; score %s", killed, survived,
        number_field(summary, "excused"),
        share_text(workspace, killed,
                   __builtin_add_overflow(killed, survived, &counted) ? 0 : counted));
}

void print_score(FILE *out, Workspace *workspace, const json_t *report) {
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(report, "mutants"), i, item) {
        if (mutant_is_notable(item))
            fprintf(out, "%s\n", mutant_text(workspace, item));
    }
    json_array_foreach(json_object_get(report, "gates"), i, item)
        fprintf(out, "%s\n", gate_text(workspace, item));
    fprintf(out, "%s\n", score_text(workspace, report));
}
