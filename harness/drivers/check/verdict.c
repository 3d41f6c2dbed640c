#include "harness/drivers/check/verdict.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_DROPPED_PERCENT = 20,
    MOST_UNJUDGED_PERCENT = 20, /* of an output, on average over the answers */
    LEAST_ANSWERED_PERCENT = 1, /* of the cases */
    LEAST_MATCHED_PERCENT = 20, /* of the answers, where the rest may be excused */
    CASES_FOR_A_SHARE = 200,    /* with fewer, a share is chance */
    CASES_FOR_A_CAMPAIGN = 2000,
    LEAST_VARIETY = 8,
    LARGE = 1000
};

Result *result_new(Workspace *workspace, const Target *target) {
    Result *result = NEW(workspace, Result);
    *result = (Result){target->kernel->name, target->specialization->symbol,
                       .types = target->specialization->types};
    return result;
}

bool drops_too_many(const Tally *tally, const Job *job, Fault *fault) {
    int64_t dropped = tally->counts[COUNT_DROPPED];
    int64_t drawn = tally->counts[COUNT_DRAWN];
    /* Among a handful of cases, one or two drops are chance. */
    if (dropped * 100 <= drawn * MOST_DROPPED_PERCENT || (dropped <= 2 && dropped < drawn))
        return false;
    fault_set(fault, FAULT_DROPPED,
              "%s: %" PRId64 " of %" PRId64 " drawn cases were over their budget of steps or "
              "memory, and at most %d%% may be; bound what `given` draws",
              job->target.kernel->file, dropped, drawn, MOST_DROPPED_PERCENT);
    return true;
}

static bool has_input(const Target *target, int least_rank) {
    for (int i = 0; i < target->kernel->argument_count; i++) {
        const ls_argument *argument = &target->specialization->arguments[i];
        if (argument_is_given(argument) && argument->rank >= least_rank)
            return true;
    }
    return false;
}

/* A kernel that only validates shows itself by failing. */
static bool must_refuse(const Target *target) {
    return !has_outputs(target) && !target->specialization->never_stores &&
           !target->specialization->never_fails;
}

static int64_t large_size(const Settings *settings) {
    return settings->size_cap > 0 && settings->size_cap / 2 < LARGE ? settings->size_cap / 2
                                                                    : LARGE;
}

/* What the cases themselves fail to show, whoever runs them. */
static const char *lack_in_cases(Workspace *workspace, const Settings *settings,
                                 const Target *target, const Tally *tally) {
    const Evidence *all = &tally->agreed[THE_SPEC];
    bool is_many = all->cases >= CASES_FOR_A_SHARE;
    if (all->answers == 0 || (is_many && all->answers * 100 < all->cases * LEAST_ANSWERED_PERCENT))
        return workspace_format(
            workspace,
            "only %" PRId64 " of %" PRId64 " cases %s, and %" PRId64 " were refused; make `given` "
            "draw input that the definition accepts and has work to do on",
            all->answers, all->cases,
            has_outputs(target) ? "had any output to compare" : "were accepted and not empty",
            all->refusals);
    if (must_refuse(target) && all->refusals == 0)
        return "no argument is `out` or `inout` and no case was refused, so nothing was compared; "
               "declare the outputs, or make `given` draw input on which the definition fails";
    int variety = __builtin_popcountll(all->variety);
    if (is_many && has_input(target, 0) && variety < (has_input(target, 1) ? LEAST_VARIETY : 2))
        return workspace_format(workspace,
                                "the cases that were compared had only about %d different inputs; "
                                "make `given` draw them, with the draw_ functions",
                                variety);
    if (tally->counts[COUNT_SCALED] + tally->counts[COUNT_DROPPED] > 0 &&
        all->largest < large_size(settings))
        return workspace_format(
            workspace,
            "the definition is too slow for any case with more than %" PRId64
            " elements in an array; make it faster, or bound what `given` draws",
            all->largest);
    return NULL;
}

/* What its known differences hide. */
static const char *lack_in_answers(Workspace *workspace, const Settings *settings,
                                   const Target *target, const Tally *tally, Runner runner) {
    const Evidence *all = &tally->agreed[THE_SPEC];
    const Evidence *own = &tally->agreed[runner];
    if (own->answers == 0 || (all->cases >= CASES_FOR_A_SHARE &&
                              own->answers * 100 < all->answers * LEAST_MATCHED_PERCENT))
        return workspace_format(workspace,
                                "known differences excuse or spare all but %" PRId64
                                " of the %" PRId64 " cases with an answer; narrow their `when`",
                                own->answers, all->answers);
    if (must_refuse(target) && own->refusals == 0)
        return "known differences excuse or spare every case that it should refuse; narrow their "
               "`when`";
    if (own->largest < large_size(settings) && all->largest >= large_size(settings))
        return workspace_format(
            workspace,
            "known differences excuse or spare every case with more than %" PRId64
            " elements in an array; narrow their `when`, or give --max-size",
            own->largest);
    return NULL;
}

/* What its freedom leaves open. */
static const char *lack_in_judgement(Workspace *workspace, const Settings *settings,
                                     const Tally *tally, Runner runner) {
    const Evidence *all = &tally->agreed[THE_SPEC];
    const Evidence *own = &tally->agreed[runner];
    bool is_many = all->cases >= CASES_FOR_A_SHARE;
    bool is_unjudged = tally->counts[COUNT_UNJUDGED] > 0;
    const char *cause = is_unjudged ? "its answers differ where no bound says anything"
                                    : "its answers differ where they are unspecified";
    const char *remedy = is_unjudged ? "make `given` draw tamer values, or state a `tolerance` "
                                       "that is finite and quick to compute"
                                     : "narrow `unspecified`";
    if (is_many && tally->unjudged_shares * 100 > (double)all->answers * MOST_UNJUDGED_PERCENT)
        return workspace_format(
            workspace, "%s: %.0f%% of an output on average, and at most %d%% may; %s", cause,
            100 * tally->unjudged_shares / (double)all->answers, MOST_UNJUDGED_PERCENT, remedy);
    if (own->answers == 0 || (is_many && own->answers * 100 < all->answers * LEAST_MATCHED_PERCENT))
        return workspace_format(workspace,
                                "%s, which leaves %" PRId64 " of %" PRId64 " to compare; %s", cause,
                                own->answers, all->answers, remedy);
    int64_t large = settings->elements > 0 ? settings->elements : large_size(settings);
    if (own->largest < large && all->largest >= large)
        return workspace_format(
            workspace, "%s, in every case with more than %" PRId64 " elements in an array; %s",
            cause, own->largest, remedy);
    return NULL;
}

/* Why its cases do not earn it a pass, or NULL. Cases that were written out are their author's
 * choice, and need only be compared. */
static const char *lack_of_evidence(Workspace *workspace, const Settings *settings, const Job *job,
                                    const Tally *tally, Runner runner) {
    const Target *target = &job->target;
    const int64_t *counts = tally->counts;
    bool is_outside = has_trait(runner, OUTSIDE);
    if (is_outside && counts[COUNT_UNDECIDED] > 0)
        return workspace_format(workspace,
                                "%" PRId64 " of its answers differed where ties are free, and "
                                "`ensures` is too slow to judge them; make that faster",
                                counts[COUNT_UNDECIDED]);
    bool hides = is_outside && counts[COUNT_EXCUSED] + counts[COUNT_AVOIDED] > 0;
    bool is_loose = is_outside && counts[COUNT_UNJUDGED] + counts[COUNT_UNSPECIFIED] > 0;
    bool is_one_huge_case = settings->cases == 0 && settings->elements > 0;
    if (is_loose && !hides && (is_one_huge_case || tally->agreed[runner].cases == 0))
        return lack_in_judgement(workspace, settings, tally, runner);
    if (counts[COUNT_DRAWN] == 0 || is_one_huge_case)
        return hides && !job->saved && tally->agreed[runner].cases == 0
                   ? "known differences excuse or spare every case; narrow their `when`"
                   : NULL;
    const char *lack = lack_in_cases(workspace, settings, target, tally);
    if (!lack && hides)
        lack = lack_in_answers(workspace, settings, target, tally, runner);
    return lack || !is_loose ? lack : lack_in_judgement(workspace, settings, tally, runner);
}

static Verdict judge(Workspace *workspace, const Settings *settings, const Job *job,
                     const Tally *tally, Runners faulty, Runner runner) {
    Verdict verdict = {runner_name(runner), STATUS_FAILED, tally->cases[runner],
                       .largest = tally->agreed[runner].largest};
    Status skipped = settings->required & RUNNER_BIT(runner) ? STATUS_FAILED : STATUS_SKIPPED;
    if (faulty & RUNNER_BIT(runner))
        return verdict;
    if (settings->why_unavailable[runner]) {
        verdict.status = skipped;
        verdict.reason = settings->why_unavailable[runner];
    } else if (job->absence && has_trait(runner, OUTSIDE)) {
        verdict.status = STATUS_SKIPPED;
        verdict.reason = "the library is known to lack the symbol";
    } else if (faulty & RUNNER_BIT(THE_SPEC)) {
        verdict.reason = "the spec has a fault";
    } else if ((verdict.reason = lack_of_evidence(workspace, settings, job, tally, runner))) {
        /* A campaign may have been cut short, and goes on another time. */
        verdict.lacks_evidence =
            !settings->stop || tally->counts[COUNT_DRAWN] >= CASES_FOR_A_CAMPAIGN;
        verdict.status = verdict.lacks_evidence ? STATUS_FAILED : skipped;
    } else if (tally->agreed[runner].cases == 0) {
        verdict.status = skipped;
        verdict.reason = verdict.cases > 0 ? "every case was excused" : "no case ran";
    } else {
        verdict.status = STATUS_PASSED;
    }
    return verdict;
}

void result_judge(Workspace *workspace, Result *result, const Settings *settings, const Job *job,
                  const Tally *tally, Runners faulty) {
    memcpy(result->counts, tally->counts, sizeof result->counts);
    result->bound_used = tally->bound_used;
    for (int i = 0; i < job->excuses.count; i++)
        APPEND(workspace, result->excuses,
               ((ExcuseUse){job->excuses.items[i].entry,
                            tally->excused_by[i] + (job->absence == &job->excuses.items[i])}));
    FOR_EACH_IN (runner, settings->wanted)
        APPEND(workspace, result->verdicts, judge(workspace, settings, job, tally, faulty, runner));
}
