/* An implementation leaves a job at its first finding, and the others go on from the same case. A
 * fault of the spec ends the job, since there is then no answer to compare with. */
#include "harness/examine.h"

#include <stdio.h>

#include "harness/lanes.h"
#include "harness/outcome.h"
#include "harness/triage.h"

enum {
    LARGEST_IN_A_TURN = 2100,
    MOST_CASES_IN_A_TURN = 4096,
    CASES_BETWEEN_LOOKS = 16
};

typedef struct Examination {
    Worker *worker;
    Board *board;
    const Plan *plan;
    Agenda agenda;
    Case scratch;
    Finding findings[PARTY_SPEC + 1];
    json_t *vectors_run;
    json_t *vectors_invalid;
} Examination;

static void record_finding(Examination *exam) {
    const Agenda *agenda = &exam->agenda;
    Finding finding = triage(exam->worker, agenda);
    Finding *kept = &exam->findings[finding.fault.party];
    if (kept->fault.kind == FAULT_NONE || (finding.has_case && !finding.flaky &&
                                           finding_elements(agenda, &finding, &exam->scratch) <=
                                               finding_elements(agenda, kept, &exam->scratch)))
        *kept = finding;
}

static void note_vectors_run(Examination *exam, int64_t first, int64_t end) {
    for (int64_t index = first; index < end && agenda_listed(&exam->agenda, index); index++) {
        const Listed *listed = agenda_listed(&exam->agenda, index);
        if (listed->origin == ORIGIN_VECTOR)
            json_array_append_new(exam->vectors_run, json_integer(listed->number));
    }
}

static bool spec_is_faulty(const Examination *exam) {
    return exam->findings[PARTY_SPEC].fault.kind != FAULT_NONE;
}

static bool is_small(const Agenda *agenda, int64_t index) {
    Recipe recipe;
    agenda_recipe(agenda, index, &recipe);
    return agenda_size(agenda, &recipe) <= LARGEST_IN_A_TURN;
}

/* Runs the board's cases, or on a GPU only the first stretch of small or of large ones. Switching a
 * GPU between processes costs several times what a small case does, so lanes take turns at those.
 * Large cases keep the processor busy, and run side by side. */
static Ending run_stretch(Examination *exam) {
    Board *board = exam->board;
    bool on_gpu = false;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        on_gpu |= board->parties & PARTY_BIT(party) && runs_on_gpu(&exam->plan->outside, party);
    bool small = on_gpu && is_small(&exam->agenda, board->first);
    for (int64_t at = board->first; on_gpu && at < board->end; at += CASES_BETWEEN_LOOKS)
        if (is_small(&exam->agenda, at) != small || at - board->first >= MOST_CASES_IN_A_TURN)
            board->end = at;
    if (small)
        lane_take_turn();
    Ending ending = worker_ask(exam->worker, exam->plan->time_limit);
    if (small)
        lane_end_turn();
    return ending;
}

static void run_cases(Examination *exam, Parties parties, int64_t next, int64_t end) {
    Board *board = exam->board;
    while (next < end && parties && !spec_is_faulty(exam)) {
        board->errand = ERRAND_RANGE;
        board->parties = parties;
        board->first = board->recipe.index = next;
        board->end = end;
        Ending ending = run_stretch(exam);
        int64_t reached = ending == ENDING_DONE ? board->end : board->recipe.index;
        note_vectors_run(exam, next, reached);
        next = reached;
        const Listed *listed = agenda_listed(&exam->agenda, next);
        if (ending == ENDING_DONE) {
            fputs(exam->worker->printed, stderr);
        } else if (ending == ENDING_INVALID && listed->origin == ORIGIN_VECTOR) {
            json_array_append_new(exam->vectors_invalid,
                                  json_pack("{s:i, s:o}", "case", listed->number, "reason",
                                            json_text(board->fault.detail)));
            next++;
        } else if (excuse_death(board)) {
            board->tally.avoided--; /* the case runs once more, and must count once */
            board->tally.cases[PARTY_AGAINST]++;
        } else {
            parties &= ~PARTY_BIT(board->fault.party);
            record_finding(exam);
        }
    }
}

static json_t *describe_job(Examination *exam) {
    json_t *findings = json_array();
    for (Party party = 0; party <= PARTY_SPEC; party++)
        if (exam->findings[party].fault.kind != FAULT_NONE)
            json_array_append_new(findings,
                                  finding_publish(&exam->agenda, &exam->findings[party],
                                                  exam->plan->findings_folder, &exam->scratch));
    json_t *entry = describe_outcome(exam->plan, exam->agenda.job, &exam->board->tally, findings);
    json_object_set_new(
        entry, "vectors",
        json_pack("{s:o, s:o}", "run", exam->vectors_run, "invalid", exam->vectors_invalid));
    return entry;
}

json_t *examine_job(Worker *worker, int job) {
    double start = seconds_now();
    const Plan *plan = worker->plan;
    Examination exam = {worker, worker->board, plan, .vectors_run = json_array(),
                        .vectors_invalid = json_array()};
    agenda_open(&exam.agenda, plan, &plan->jobs.items[job]);
    exam.board->job = job;
    exam.board->avoided_excuses = 0;
    exam.board->tally = (Tally){0};

    run_cases(&exam, plan->available, 0, exam.agenda.listed.count);
    /* A listed case cannot be shrunk, so whoever failed one gets the drawn cases as well, and the
     * smaller finding is kept. */
    Parties parties = plan->available;
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        if (exam.findings[party].fault.kind != FAULT_NONE && !exam.findings[party].has_case)
            parties &= ~PARTY_BIT(party);
    run_cases(&exam, parties, exam.agenda.listed.count, exam.agenda.count);
    if (!spec_is_faulty(&exam))
        judge_drops(&exam.board->tally, exam.agenda.job, &exam.findings[PARTY_SPEC].fault);

    json_t *entry = describe_job(&exam);
    json_object_set_new(entry, "seconds", json_real(seconds_now() - start));
    agenda_close(&exam.agenda);
    case_free(&exam.scratch);
    return entry;
}
