#include "reports/score.h"

#include "base/json.h"

static const char *const fate_words[] = {"killed", "survived", "excused", "wrongly-excused", NULL};

static const Field fate_fields[] = {
    {FIELD_AS("killed", MutationReport, fates[FATE_KILLED])},
    {FIELD_AS("survived", MutationReport, fates[FATE_SURVIVED])},
    {FIELD_AS("excused", MutationReport, fates[FATE_EXCUSED])},
    {FIELD_AS("wrongly-excused", MutationReport, fates[FATE_WRONGLY_EXCUSED])},
    {0},
};

static const Field death_fields[] = {
    {FIELD(Death, kind)}, {FIELD(Death, symbol)}, {FIELD_AS("case", Death, number)}, {0}};

static const Field mutant_fields[] = {
    {FIELD(MutantResult, kernel)},
    {FIELD(MutantResult, spec)},
    {FIELD(MutantResult, file)},
    {FIELD(MutantResult, line)},
    {FIELD(MutantResult, change)},
    {FIELD(MutantResult, fate), .words = fate_words},
    {OPTIONAL(MutantResult, excuse)},
    {FIELD(MutantResult, death), .parts = death_fields, WHEN(MutantResult, died)},
    {0},
};

const Field mutation_fields[] = {
    {FIELD(MutationReport, seed)},
    {FIELD(MutationReport, seconds)},
    {OPTIONAL(MutationReport, with_freedom)},
    {GROUP("summary", fate_fields)},
    {ITEMS(MutationReport, gates), .parts = gate_fields},
    {ITEMS(MutationReport, mutants), .parts = mutant_fields},
    {0},
};

void judge_score(Workspace *workspace, MutationReport *report, int least_killed, int most_excused) {
    for (int i = 0; i < report->mutants.count; i++) {
        MutantResult *mutant = &report->mutants.items[i];
        mutant->fate = mutant->excuse ? (mutant->died ? FATE_WRONGLY_EXCUSED : FATE_EXCUSED)
                                      : (mutant->died ? FATE_KILLED : FATE_SURVIVED);
        report->fates[mutant->fate]++;
    }
    int killed = report->fates[FATE_KILLED];
    int counted = killed + report->fates[FATE_SURVIVED];
    bool is_wrong = report->fates[FATE_WRONGLY_EXCUSED] > 0;
    const char *obstacle = is_wrong       ? "a mutant that is excused as equivalent is not"
                           : counted == 0 ? "every mutant is excused"
                                          : NULL;
    gate_apply(
        workspace, &report->gates, is_wrong && least_killed == NO_GATE ? 0 : least_killed,
        (Gate){"min-score", "unexcused mutants killed", killed, counted, .obstacle = obstacle});
    int all = report->mutants.count;
    gate_apply(workspace, &report->gates, most_excused,
               (Gate){"max-excused", "mutants excused", all - counted, .whole = all});
}

bool mutant_is_notable(const MutantResult *mutant) {
    return mutant->fate == FATE_SURVIVED || mutant->fate == FATE_WRONGLY_EXCUSED;
}

const char *mutant_text(Workspace *workspace, const MutantResult *mutant) {
    const char *fate = mutant->died ? workspace_format(workspace, "is excused, but %s kills it",
                                                       mutant->death.symbol)
                                    : workspace_format(workspace, "survives in %s", mutant->kernel);
    return workspace_format(workspace, "%s:%d: '%s' %s", mutant->file, mutant->line, mutant->change,
                            fate);
}

const char *score_text(Workspace *workspace, const MutationReport *report) {
    int killed = report->fates[FATE_KILLED];
    int survived = report->fates[FATE_SURVIVED];
    return workspace_format(workspace, "%d killed, %d survived, %d excused; score %s%s", killed,
                            survived, report->fates[FATE_EXCUSED],
                            share_text(workspace, killed, (int64_t)killed + survived),
                            report->with_freedom ? ", with the specs' freedom" : "");
}

void print_score(FILE *out, Workspace *workspace, const MutationReport *report) {
    for (int i = 0; i < report->mutants.count; i++)
        if (mutant_is_notable(&report->mutants.items[i]))
            fprintf(out, "%s\n",
                    printable(workspace, mutant_text(workspace, &report->mutants.items[i])));
    for (int i = 0; i < report->gates.count; i++)
        fprintf(out, "%s\n", gate_text(workspace, &report->gates.items[i]));
    fprintf(out, "%s\n", score_text(workspace, report));
}
