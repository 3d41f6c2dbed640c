/* A file may have been edited or cut, so whatever is missing or unknown never counts as a pass. */
#include "reports/page/dossier.h"

#include <string.h>

#include "harness/bench/bench.h"
#include "harness/check.h"
#include "harness/finding.h"
#include "reports/fields.h"
#include "reports/gate.h"
#include "reports/mutation/score.h"
#include "specs/lang/document.h"

enum {
    LARGEST_REPORT = 1 << 28
};

static const struct {
    const char *name;
    Kind kind;
    int format;
    const char *lists[2]; /* that it must have */
} kinds[] = {
    {"check", KIND_CHECK, REPORT_FORMAT, {"results", "results"}},
    {"replay", KIND_CHECK, REPORT_FORMAT, {"results", "results"}},
    {"fuzz", KIND_FUZZ, REPORT_FORMAT, {"results", "results"}},
    {"coverage", KIND_COVERAGE, REPORT_FORMAT, {"gates", "gaps"}},
    {"mutate", KIND_MUTATE, REPORT_FORMAT, {"gates", "mutants"}},
    {"bench", KIND_BENCH, BENCH_FORMAT, {"measurements", "measurements"}},
};

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"not run", "skipped", "passed", "failed"};
    return names[status];
}

static Report read_report(Workspace *workspace, const char *path) {
    const Source *source = source_read(workspace, path, LARGEST_REPORT);
    const Position whole = {source, 0, 0};
    json_error_t error;
    json_t *json = json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        reject(workspace, whole, "this is not JSON: at line %d, %s", error.line, error.text);
    json_keep(workspace, json);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(text_or_nothing(json, "report"), kinds[i].name) != 0)
            continue;
        if (number_field(json, "format") != kinds[i].format)
            reject(workspace, whole, "this version of Lockstep reads only format %d of this report",
                   kinds[i].format);
        for (int k = 0; k < 2; k++)
            if (!json_is_array(json_object_get(json, kinds[i].lists[k])))
                reject(workspace, whole, "this report has no list of `%s`", kinds[i].lists[k]);
        return (Report){kinds[i].kind, path, json, .name = kinds[i].name};
    }
    reject(workspace, whole, "this is no report of check, replay, fuzz, coverage, mutate or bench");
}

static Status status_of(const json_t *outcome) {
    const char *name = text_or_nothing(outcome, "status");
    return !outcome                       ? STATUS_NOT_RUN
           : strcmp(name, "passed") == 0  ? STATUS_PASSED
           : strcmp(name, "skipped") == 0 ? STATUS_SKIPPED
                                          : STATUS_FAILED;
}

static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

/* Adds a report's results to `statuses`, by kernel, symbol and implementation. */
static Cell merge_results(Dossier *dossier, const Report *report, json_t *statuses) {
    Cell own = {0};
    size_t i = 0;
    json_t *result = NULL;
    json_array_foreach(json_object_get(report->json, "results"), i, result) {
        json_t *merged = member(member(statuses, text_or_nothing(result, "kernel")),
                                text_or_nothing(result, "symbol"));
        for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
            const char *name = party_name(party);
            json_t *outcome = json_object_get(json_object_get(result, "implementations"), name);
            Status status = status_of(outcome);
            own.counts[status] += status != STATUS_NOT_RUN;
            dossier->columns |= outcome ? PARTY_BIT(party) : 0;
            if (status > number_field(merged, name)) {
                json_object_set_new(merged, name, json_integer(status));
                json_object_set_new(member(merged, "reasons"), name,
                                    json_string(text_or_nothing(outcome, "reason")));
            }
        }
        const json_t *findings = json_object_get(result, "findings");
        for (size_t k = 0; k < json_array_size(findings); k++)
            APPEND(dossier->workspace, dossier->findings,
                   ((Filed){result, json_array_get(findings, k)}));
    }
    return own;
}

static void note_reason(Dossier *dossier, Party party, const char *reason) {
    if (!*reason)
        return;
    reason = workspace_format(dossier->workspace, "%s: %s", party_name(party), reason);
    for (int i = 0; i < dossier->reasons.count; i++)
        if (strcmp(dossier->reasons.items[i], reason) == 0)
            return;
    APPEND(dossier->workspace, dossier->reasons, reason);
}

static void add_row(Dossier *dossier, const char *kernel, json_t *symbols) {
    KernelRow row = {kernel, .first_finding = -1};
    const char *symbol = NULL;
    json_t *merged = NULL;
    json_object_foreach(symbols, symbol, merged) {
        for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
            Status status = (Status)number_field(merged, party_name(party));
            row.cells[party].counts[status]++;
            dossier->total.cells[party].counts[status]++;
            row.has_failed |= status == STATUS_FAILED;
            note_reason(dossier, party,
                        text_or_nothing(json_object_get(merged, "reasons"), party_name(party)));
        }
    }
    for (int i = dossier->findings.count - 1; i >= 0; i--)
        if (strcmp(text_or_nothing(dossier->findings.items[i].result, "kernel"), kernel) == 0)
            row.first_finding = i;
    APPEND(dossier->workspace, dossier->rows, row);
}

Status cell_status(const Cell *cell) {
    const int *counts = cell->counts;
    if (counts[STATUS_FAILED] > 0)
        return STATUS_FAILED;
    if (counts[STATUS_PASSED] + counts[STATUS_SKIPPED] == 0)
        return STATUS_NOT_RUN;
    return counts[STATUS_SKIPPED] + counts[STATUS_NOT_RUN] > 0 ? STATUS_SKIPPED : STATUS_PASSED;
}

const char *cell_text(Workspace *workspace, const Cell *cell) {
    const char *text = "";
    for (int status = STATUS_COUNT - 1; status >= 0; status--)
        if (cell->counts[status] > 0)
            text = workspace_format(workspace, "%s%s%d %s", text, *text ? ", " : "",
                                    cell->counts[status], status_name(status));
    return *text ? text : "nothing ran";
}

static Status status_from(bool failed, bool passed) {
    return failed ? STATUS_FAILED : passed ? STATUS_PASSED : STATUS_SKIPPED;
}

static void sum_up_trial(Dossier *dossier, Report *report, json_t *statuses) {
    Workspace *workspace = dossier->workspace;
    int earlier = dossier->findings.count;
    Cell own = merge_results(dossier, report, statuses);
    report->status = status_from(own.counts[STATUS_FAILED] > 0 || dossier->findings.count > earlier,
                                 own.counts[STATUS_PASSED] > 0);
    const json_t *campaign = json_object_get(report->json, "campaign");
    report->summary = workspace_format(
        workspace, "%s; %lld cases drawn in %.1f s from seed %lld", cell_text(workspace, &own),
        campaign ? number_field(campaign, "runs")
                 : number_field(json_object_get(report->json, "counts"), "drawn"),
        json_number_value(json_object_get(report->json, "seconds")),
        number_field(report->json, "seed"));
}

static void sum_up_coverage(Workspace *workspace, Report *report) {
    bool disagreed = number_field(json_object_get(report->json, "check"), "failed") > 0;
    const char *text = disagreed ? "its check has findings" : "";
    const char *name = NULL;
    json_t *group = NULL;
    json_object_foreach(json_object_get(report->json, "groups"), name, group) {
        const json_t *lines = json_object_get(group, "lines");
        text = workspace_format(
            workspace, "%s%s%s %s of lines", text, *text ? ", " : "", name,
            share_text(workspace, number_field(lines, "hit"), number_field(lines, "found")));
    }
    report->summary = text;
    report->status = status_from(disagreed || !gates_are_met(report->json), *text);
}

static void sum_up_bench(Workspace *workspace, Report *report) {
    const json_t *summary = json_object_get(report->json, "summary");
    report->status =
        status_from(number_field(summary, "failed") > 0, number_field(summary, "timed") > 0);
    report->summary = workspace_format(
        workspace, "%lld timed, %lld failed, %lld skipped; median %.0f%% of the floor on %s",
        number_field(summary, "timed"), number_field(summary, "failed"),
        number_field(summary, "skipped"),
        100 * json_number_value(json_object_get(summary, "median_share")),
        text_or_nothing(report->json, "device"));
}

static void reach_verdict(Dossier *dossier) {
    const char *failed = "";
    bool passed = false;
    for (int i = 0; i < dossier->reports.count; i++) {
        const Report *report = &dossier->reports.items[i];
        passed |= report->status == STATUS_PASSED;
        if (report->status == STATUS_FAILED && !strstr(failed, report->name))
            failed = workspace_format(dossier->workspace, "%s%s%s", failed, *failed ? ", " : "",
                                      report->name);
    }
    const char *skipped = "";
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        const Cell *cell = &dossier->total.cells[party];
        if (cell_status(cell) == STATUS_SKIPPED)
            skipped = workspace_format(dossier->workspace, "%s%s %s was %sskipped", skipped,
                                       *skipped ? " and" : ", but", party_name(party),
                                       cell->counts[STATUS_PASSED] > 0 ? "partly " : "");
    }
    dossier->verdict = status_from(*failed, passed);
    dossier->headline = *failed  ? workspace_format(dossier->workspace, "Failed: %s", failed)
                        : passed ? workspace_format(dossier->workspace, "Passed%s", skipped)
                                 : "Nothing ran";
}

Dossier dossier_open(Workspace *workspace, const char *const *paths, int count) {
    Dossier dossier = {workspace, .total = {"all", .first_finding = -1}};
    json_t *statuses = json_object();
    json_keep(workspace, statuses);
    for (int i = 0; i < count; i++) {
        Report report = read_report(workspace, paths[i]);
        if (report.kind == KIND_COVERAGE) {
            sum_up_coverage(workspace, &report);
        } else if (report.kind == KIND_BENCH) {
            sum_up_bench(workspace, &report);
        } else if (report.kind == KIND_MUTATE) {
            report.summary = score_text(workspace, report.json);
            report.status = status_from(!gates_are_met(report.json),
                                        json_array_size(json_object_get(report.json, "mutants")));
        } else {
            sum_up_trial(&dossier, &report, statuses);
        }
        const json_t *gates = json_object_get(report.json, "gates");
        if (gates && json_array_size(gates) == 0)
            report.summary = workspace_format(workspace, "%s; no gate was set", report.summary);
        APPEND(workspace, dossier.reports, report);
    }
    const char *kernel = NULL;
    json_t *symbols = NULL;
    json_object_foreach(statuses, kernel, symbols) add_row(&dossier, kernel, symbols);
    reach_verdict(&dossier);
    return dossier;
}
