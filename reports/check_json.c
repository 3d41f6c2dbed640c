/* The keys of the report of `check`, `replay` and `fuzz`, which docs/checking.md describes. */
#include "base/json.h"
#include "harness/results.h"
#include "reports/json.h"

static const char *const status_words[] = {STATUSES(NAME_OF) NULL};
static const char *const fault_words[] = {FAULT_KINDS(NAME_OF) NULL};

#define ELEMENT(name, Type, index) name, (index) * sizeof(Type), VALUE_LIKE((Type)0)
#define COUNT_FIELD(id, name) {ELEMENT(name, int64_t, id), .is_new = (id) > COUNT_REPEATS},

static const Field count_fields[] = {CASE_COUNTS(COUNT_FIELD){0}};

const Field status_count_fields[] = {
    {ELEMENT("passed", int, STATUS_PASSED)},
    {ELEMENT("failed", int, STATUS_FAILED)},
    {ELEMENT("skipped", int, STATUS_SKIPPED)},
    {0},
};

static const Field difference_fields[] = {
    {FIELD(Difference, argument)},
    {OPTIONAL(Difference, row), .unset = -1},
    {FIELD(Difference, index)},
    {FIELD(Difference, length)},
    {FIELD(Difference, excerpt_start)},
    {ARRAY(Difference, expected, excerpt_length)},
    {ARRAY(Difference, actual, excerpt_length)},
    {0},
};

static const Field text_fields[] = {{FIELD(NamedText, name)}, {FIELD_AS("", NamedText, text)}, {0}};

static const Field finding_fields[] = {
    {FIELD(Finding, implementation)},
    {FIELD(Finding, kind), .words = fault_words},
    {FIELD(Finding, detail)},
    {FIELD(Finding, flaky)},
    {OPTIONAL(Finding, earlier_calls)},
    {FIELD_AS("case", Finding, origin), WHEN(Finding, origin)},
    {FIELD(Finding, longest), WHEN(Finding, has_inputs)},
    {FIELD(Finding, elements), WHEN(Finding, has_inputs)},
    {MAP("inputs", Finding, inputs), .parts = text_fields, WHEN(Finding, has_inputs)},
    {MAP("lists", Finding, lists), .parts = text_fields, WHEN(Finding, has_inputs)},
    {FIELD(Finding, difference), .parts = difference_fields, WHEN(Finding, difference.argument)},
    {OPTIONAL(Finding, printed)},
    {OPTIONAL(Finding, not_saved)},
    {OPTIONAL(Finding, file)},
    {OPTIONAL(Finding, replay)},
    {FIELD(Finding, related), WHEN(Finding, in_campaign)},
    {0},
};

static const Field verdict_fields[] = {
    {FIELD(Verdict, implementation)},
    {FIELD(Verdict, status), .words = status_words},
    {FIELD(Verdict, cases)},
    {OPTIONAL(Verdict, largest)},
    {OPTIONAL(Verdict, reason)},
    {OPTIONAL(Verdict, lacks_evidence)},
    {0},
};

static const Field excuse_fields[] = {{FIELD(ExcuseUse, entry)}, {FIELD(ExcuseUse, excused)}, {0}};

static const Field invalid_fields[] = {
    {FIELD_AS("case", InvalidVector, number)}, {FIELD(InvalidVector, reason)}, {0}};

static const Field result_vector_fields[] = {
    {ITEMS_AS("run", Result, vectors_run)},
    {ITEMS_AS("invalid", Result, invalid_vectors), .parts = invalid_fields},
    {0},
};

#define EFFORT(member) FIELD_AS(#member, Result, effort.member), WHEN(Result, is_fuzzed)

static const Field result_fields[] = {
    {FIELD(Result, kernel)},
    {FIELD(Result, symbol)},
    {FIELD(Result, types)},
    {MAP("implementations", Result, verdicts), .parts = verdict_fields},
    {FIELD(Result, counts), .parts = count_fields},
    {OPTIONAL(Result, bound_used)},
    {ITEMS_AS("known", Result, excuses), .parts = excuse_fields},
    {ITEMS(Result, findings), .parts = finding_fields},
    {GROUP("vectors", result_vector_fields), WHEN(Result, has_vectors)},
    {FIELD(Result, seconds)},
    {EFFORT(processor_seconds)},
    {EFFORT(turns)},
    {EFFORT(edges)},
    {EFFORT(features)},
    {0},
};

static const Field availability_fields[] = {
    {FIELD(Availability, implementation)},
    {FIELD(Availability, available)},
    {FIELD(Availability, required)},
    {OPTIONAL(Availability, about)},
    {0},
};

static json_t *write_invalid_vectors(const void *owner) {
    const InvalidVectors *invalid = &((const CheckReport *)owner)->invalid_vectors;
    json_t *object = json_object();
    for (int i = 0; i < invalid->count; i++) {
        json_t *key = json_sprintf("%s %d", invalid->items[i].kernel, invalid->items[i].number);
        json_object_set_new(object, json_string_value(key), json_text(invalid->items[i].reason));
        json_decref(key);
    }
    return object;
}

static const Field vector_fields[] = {
    {FIELD_AS("file", CheckReport, vectors_file)},
    {FIELD_AS("cases", CheckReport, vector_cases)},
    {FIELD_AS("runs", CheckReport, vector_runs)},
    {"invalid", .write = write_invalid_vectors},
    {0},
};

static const Field use_fields[] = {
    {FIELD(KnownUse, line)},    {FIELD(KnownUse, kernel)},
    {FIELD(KnownUse, reason)},  {FIELD(KnownUse, specializations)},
    {FIELD(KnownUse, excused)}, {0},
};

static const Field known_fields[] = {
    {FIELD_AS("file", CheckReport, known_file)},
    {ITEMS_AS("entries", CheckReport, known), .parts = use_fields},
    {0},
};

static const Field sample_fields[] = {
    {FIELD(CoverageSample, seconds)},
    {FIELD(CoverageSample, edges)},
    {FIELD(CoverageSample, features)},
    {0},
};

static const Field campaign_fields[] = {
    {FIELD(CampaignReport, seconds)},
    {FIELD(CampaignReport, stopped)},
    {FIELD(CampaignReport, runs)},
    {FIELD(CampaignReport, visited)},
    {FIELD(CampaignReport, specializations)},
    {FIELD(CampaignReport, edges)},
    {FIELD(CampaignReport, features)},
    {FIELD(CampaignReport, faults)},
    {FIELD(CampaignReport, resolved)},
    {ITEMS(CampaignReport, history), .parts = sample_fields},
    {OPTIONAL(CampaignReport, write_error)},
    {FIELD(CampaignReport, folder)},
    {0},
};

const Field check_fields[] = {
    {FIELD(CheckReport, seed)},
    {MAP("implementations", CheckReport, implementations), .parts = availability_fields},
    {FIELD(CheckReport, summary), .parts = status_count_fields},
    {FIELD(CheckReport, counts), .parts = count_fields},
    {OPTIONAL(CheckReport, bound_used)},
    {GROUP("vectors", vector_fields), WHEN(CheckReport, vectors_file)},
    {GROUP("known", known_fields), WHEN(CheckReport, known_file)},
    {FIELD(CheckReport, seconds)},
    {ITEMS(CheckReport, results), .parts = result_fields, .pointee_size = sizeof(Result)},
    {OPTIONAL(CheckReport, campaign), .parts = campaign_fields,
     .pointee_size = sizeof(CampaignReport)},
    {0},
};
