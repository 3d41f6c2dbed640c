#include "harness/outcome.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_DROPPED_PERCENT = 20
};

void judge_drops(const Tally *tally, const Job *job, Fault *fault) {
    /* Among a handful of cases, one or two drops are chance. */
    if (tally->dropped * 100 > tally->drawn * MOST_DROPPED_PERCENT &&
        (tally->dropped > 2 || tally->dropped == tally->drawn))
        fault_set(fault, PARTY_SPEC, FAULT_DROPPED,
                  "%s: %" PRId64 " of %" PRId64 " drawn cases were over their budget of steps or "
                  "memory, and at most %d%% may be; bound what `given` draws",
                  job->target.kernel->file, tally->dropped, tally->drawn, MOST_DROPPED_PERCENT);
}

static bool is_blamed(const json_t *findings, Party party) {
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *name = json_object_get(json_array_get(findings, i), "implementation");
        if (strcmp(json_string_value(name), party_name(party)) == 0)
            return true;
    }
    return false;
}

static json_t *describe_implementations(const Plan *plan, const Tally *tally,
                                        const json_t *findings) {
    json_t *implementations = json_object();
    bool spec_is_faulty = is_blamed(findings, PARTY_SPEC);
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        if (!(plan->available & PARTY_BIT(party)))
            continue;
        json_int_t cases = tally->cases[party];
        bool faulty = is_blamed(findings, party);
        const char *status = faulty || spec_is_faulty ? "failed" : cases > 0 ? "passed" : "skipped";
        const char *reason = faulty           ? NULL
                             : spec_is_faulty ? "the spec has a fault"
                             : cases == 0     ? "no case ran"
                                              : NULL;
        json_object_set_new(
            implementations, party_name(party),
            json_pack("{s:s, s:I, s:s*}", "status", status, "cases", cases, "reason", reason));
    }
    return implementations;
}

static json_t *describe_counts(const Tally *tally) {
    const struct {
        const char *name;
        int64_t value;
    } counts[] = {
        {"drawn", tally->drawn},         {"dropped", tally->dropped},
        {"refused", tally->refused},     {"ensures_skipped", tally->ensures_skipped},
        {"nan_bits", tally->nan_bits},   {"ties", tally->ties},
        {"undecided", tally->undecided}, {"excused", tally->excused},
        {"avoided", tally->avoided},     {"repeats", tally->repeats},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(object, counts[i].name, json_integer(counts[i].value));
    return object;
}

json_t *describe_outcome(const Plan *plan, const Job *job, const Tally *tally, json_t *findings) {
    json_t *excuses = json_array();
    for (int i = 0; i < job->excuses.count; i++)
        json_array_append_new(excuses, json_pack("{s:i, s:I}", "entry", job->excuses.items[i].entry,
                                                 "excused", (json_int_t)tally->excused_by[i]));
    return json_pack("{s:o, s:o, s:o, s:o}", "implementations",
                     describe_implementations(plan, tally, findings), "counts",
                     describe_counts(tally), "known", excuses, "findings", findings);
}
