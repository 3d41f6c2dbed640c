#include "reports/page/overview.h"

#include <inttypes.h>
#include <string.h>

#include "base/paths.h"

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

static int column_of(const Overview *overview, const char *name) {
    int column = 0;
    while (column < overview->columns.count && strcmp(overview->columns.items[column], name) != 0)
        column++;
    return column;
}

/* Those that can be measured come first, in their own order, whichever report names them. */
static void add_column(Overview *overview, const Report *report, const char *name) {
    int place = column_of(overview, name);
    if (place < overview->columns.count)
        return;
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")]) /* it is written as it is */
        reject_whole(overview->workspace, report->path, "an implementation's name is not plain");
    APPEND(overview->workspace, overview->columns, name);
    const char **columns = overview->columns.items;
    int group = group_of(name, overview->groups);
    for (; place > 0 && group_of(columns[place - 1], overview->groups) > group; place--)
        columns[place] = columns[place - 1];
    columns[place] = name;
}

static void sum_up_check(Overview *overview, Report *report) {
    const CheckReport *check = report->check;
    Cell own = {0};
    int64_t least = INT64_MAX;
    int64_t most = 0;
    bool failed = check->summary[STATUS_FAILED] > 0;
    for (int i = 0; i < check->results.count; i++) {
        const Result *result = check->results.items[i];
        failed |= result->findings.count > 0;
        for (int k = 0; k < result->verdicts.count; k++) {
            const Verdict *verdict = &result->verdicts.items[k];
            own.counts[verdict->status]++;
            add_column(overview, report, verdict->implementation);
            least = verdict->largest > 0 && verdict->largest < least ? verdict->largest : least;
            most = verdict->largest > most ? verdict->largest : most;
            if (verdict->lacks_evidence && verdict->reason)
                APPEND(overview->workspace, report->lacks,
                       workspace_format(overview->workspace, "%s lacks evidence on %s: %s",
                                        result->symbol, verdict->implementation, verdict->reason));
        }
    }
    report->status =
        status_from(failed || own.counts[STATUS_FAILED] > 0, own.counts[STATUS_PASSED] > 0);
    report->summary = workspace_format(
        overview->workspace, "%s; %" PRId64 " cases drawn in %.1f s from seed %" PRIu64,
        cell_text(overview->workspace, &own),
        check->campaign ? check->campaign->runs : check->counts[COUNT_DRAWN], check->seconds,
        check->seed);
    if (most > 0)
        report->summary = workspace_format(
            overview->workspace, "%s; largest array compared: %" PRId64 "%s", report->summary,
            least, most > least ? workspace_format(overview->workspace, " to %" PRId64, most) : "");
}

static void sum_up_coverage(Workspace *workspace, Report *report) {
    const CoverageReport *coverage = report->coverage;
    bool disagreed = coverage->check[STATUS_FAILED] > 0;
    const char *text = disagreed ? "its check has findings" : "";
    for (int i = 0; i < coverage->groups.count; i++) {
        const Group *group = &coverage->groups.items[i];
        text =
            workspace_format(workspace, "%s%s%s %s of lines", text, *text ? ", " : "", group->name,
                             share_text(workspace, group->lines.hit, group->lines.found));
    }
    report->summary = text;
    report->gates = coverage->gates;
    report->status = status_from(disagreed || !gates_are_met(report->gates), *text);
}

static void sum_up_bench(Workspace *workspace, Report *report) {
    const int *summary = report->speed->summary;
    report->status = status_from(summary[BENCH_FAILED] > 0, summary[BENCH_TIMED] > 0);
    report->summary = workspace_format(
        workspace, "%d timed, %d failed, %d skipped; median %.0f%% of the floor on %s",
        summary[BENCH_TIMED], summary[BENCH_FAILED], summary[BENCH_SKIPPED],
        100 * report->speed->median_share, report->speed->device);
}

static Report read_report(Overview *overview, const char *path) {
    Workspace *workspace = overview->workspace;
    Report report = {.path = path};
    const void *data = load_report(workspace, path, &report.kind);
    if (!data) {
        report.status = STATUS_FAILED;
        report.summary = "its last run did not finish";
    } else if (report.kind == REPORT_COVERAGE) {
        report.coverage = data;
        sum_up_coverage(workspace, &report);
    } else if (report.kind == REPORT_BENCH) {
        report.speed = data;
        sum_up_bench(workspace, &report);
    } else if (report.kind == REPORT_MUTATE) {
        report.mutation = data;
        report.gates = report.mutation->gates;
        report.summary = score_text(workspace, report.mutation);
        report.status =
            status_from(!gates_are_met(report.gates), report.mutation->mutants.count > 0);
    } else {
        report.check = data;
        sum_up_check(overview, &report);
    }
    if ((report.coverage || report.mutation) && report.gates.count == 0)
        report.summary = workspace_format(workspace, "%s; no gate was set", report.summary);
    return report;
}

static void *for_each_column(const Overview *overview, size_t size) {
    return workspace_allocate(overview->workspace, (size_t)overview->columns.count, size);
}

static void merge_result(Overview *overview, const Result *result) {
    Workspace *workspace = overview->workspace;
    int place = 0;
    while (place < overview->rows.count &&
           strcmp(overview->rows.items[place].kernel, result->kernel) != 0)
        place++;
    if (place == overview->rows.count)
        APPEND(workspace, overview->rows,
               ((KernelRow){result->kernel, for_each_column(overview, sizeof(Cell)),
                            .first_finding = -1}));
    KernelRow *row = &overview->rows.items[place];
    place = 0;
    while (place < row->symbols.count &&
           strcmp(row->symbols.items[place].symbol, result->symbol) != 0)
        place++;
    if (place == row->symbols.count)
        APPEND(workspace, row->symbols,
               ((SymbolRow){result->symbol, for_each_column(overview, sizeof(Verdict))}));

    for (int i = 0; i < result->verdicts.count; i++) {
        const Verdict *own = &result->verdicts.items[i];
        Verdict *merged =
            &row->symbols.items[place].verdicts[column_of(overview, own->implementation)];
        *merged = own->status > merged->status ? *own : *merged;
    }
    if (result->findings.count > 0 && row->first_finding < 0)
        row->first_finding = overview->findings.count;
    for (int i = 0; i < result->findings.count; i++)
        APPEND(workspace, overview->findings,
               ((ListedFinding){result, &result->findings.items[i]}));
}

static void count_row(Overview *overview, KernelRow *row) {
    for (int i = 0; i < row->symbols.count; i++) {
        for (int column = 0; column < overview->columns.count; column++) {
            const Verdict *verdict = &row->symbols.items[i].verdicts[column];
            row->cells[column].counts[verdict->status]++;
            overview->total.cells[column].counts[verdict->status]++;
            row->has_failed |= verdict->status == STATUS_FAILED;
            const char *reason = verdict->reason
                                     ? workspace_format(overview->workspace, "%s: %s",
                                                        verdict->implementation, verdict->reason)
                                     : NULL;
            if (reason && !verdict->lacks_evidence && !words_have(overview->reasons, reason))
                APPEND(overview->workspace, overview->reasons, reason);
        }
    }
}

static void reach_verdict(Overview *overview) {
    const char *failed = "";
    bool passed = false;
    for (int i = 0; i < overview->reports.count; i++) {
        const Report *report = &overview->reports.items[i];
        passed |= report->status == STATUS_PASSED;
        if (report->status == STATUS_FAILED && !strstr(failed, report_name(report->kind)))
            failed = workspace_format(overview->workspace, "%s%s%s", failed, *failed ? ", " : "",
                                      report_name(report->kind));
    }
    const char *skipped = "";
    for (int column = 0; column < overview->columns.count; column++) {
        const Cell *cell = &overview->total.cells[column];
        if (cell_status(cell) == STATUS_SKIPPED)
            skipped = workspace_format(overview->workspace, "%s%s %s was %sskipped", skipped,
                                       *skipped ? " and" : ", but", overview->columns.items[column],
                                       cell->counts[STATUS_PASSED] > 0 ? "partly " : "");
    }
    overview->verdict = status_from(*failed, passed);
    overview->headline = *failed  ? workspace_format(overview->workspace, "Failed: %s", failed)
                         : passed ? workspace_format(overview->workspace, "Passed%s", skipped)
                                  : "Nothing ran";
}

Overview overview_open(Workspace *workspace, const char *const *paths, int count,
                       GroupNames groups) {
    Overview overview = {workspace, .groups = groups};
    for (int i = 0; i < count; i++) {
        Report report = read_report(&overview, paths[i]);
        APPEND(workspace, overview.reports, report);
    }
    for (int i = 0; i < count; i++) {
        const CheckReport *check = overview.reports.items[i].check;
        for (int k = 0; check && k < check->results.count; k++)
            merge_result(&overview, check->results.items[k]);
    }
    overview.total =
        (KernelRow){"all", for_each_column(&overview, sizeof(Cell)), .first_finding = -1};
    for (int i = 0; i < overview.rows.count; i++)
        count_row(&overview, &overview.rows.items[i]);
    reach_verdict(&overview);
    return overview;
}
