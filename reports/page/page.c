#include "reports/page/page.h"

#include <inttypes.h>

enum {
    MOST_UNFOLDED = 20, /* a longer list starts folded */
    MOST_LISTED = 2000
};

extern const char page_style[];

static const char *class_of(Status status) {
    return status == STATUS_NOT_RUN ? "absent" : status_name(status);
}

static void put_verdict(const Writer *writer, const Overview *overview) {
    html(writer, "<header class='%s'><p>Lockstep</p><h1>%s</h1></header>\n<table class=reports>\n",
         class_of(overview->verdict), overview->headline);
    for (int i = 0; i < overview->reports.count; i++) {
        const Report *report = &overview->reports.items[i];
        html(writer, "<tr><th title='%s'>%s<td class='cell %s'>%s<td>%s", report->path,
             report_name(report->kind), class_of(report->status), status_name(report->status),
             report->summary);
        for (int k = 0; k < report->gates.count; k++)
            if (!report->gates.items[k].met)
                html(writer, "<p class=unmet>%s</p>",
                     gate_text(writer->workspace, &report->gates.items[k]));
        for (int k = 0; k < report->lacks.count && k < MOST_UNFOLDED; k++)
            html(writer, "<p class=unmet>%s</p>", report->lacks.items[k]);
        if (report->lacks.count > MOST_UNFOLDED)
            html(writer, "<p class=unmet>The JSON has the rest.</p>");
        html(writer, "\n");
    }
    html(writer, "</table>\n");
}

static void put_row(const Writer *writer, const Overview *overview, const KernelRow *row) {
    if (row->first_finding >= 0)
        html(writer, "<tr><th><a href='#finding-%s'>%s</a>",
             FORMAT(writer, "%d", row->first_finding + 1), row->kernel);
    else
        html(writer, "<tr><th>%s", row->kernel);
    for (int column = 0; column < overview->columns.count; column++)
        html(writer, "<td class='cell %s'>%s", class_of(cell_status(&row->cells[column])),
             cell_text(writer->workspace, &row->cells[column]));
    html(writer, "\n");
}

static void open_grid(const Writer *writer, const Overview *overview) {
    html(writer, "<table class=grid><thead><tr><th>kernel");
    for (int column = 0; column < overview->columns.count; column++)
        html(writer, "<th>%s", overview->columns.items[column]);
    html(writer, "<tbody>\n");
}

static int put_rows(const Writer *writer, const Overview *overview, bool failed) {
    int count = 0;
    for (int i = 0; i < overview->rows.count; i++) {
        if (overview->rows.items[i].has_failed == failed) {
            put_row(writer, overview, &overview->rows.items[i]);
            count++;
        }
    }
    return count;
}

static void put_grid(const Writer *writer, const Overview *overview) {
    html(writer, "<section id=kernels><h2>Kernels</h2>\n<p class=note>A cell counts "
                 "specializations. What was skipped has not passed. The model runs the parallel "
                 "code on the host, and is no proof of cuda.</p>\n");
    open_grid(writer, overview);
    KernelRow total = overview->total;
    total.kernel = FORMAT(writer, "all %d", overview->rows.count);
    if (overview->rows.count > 1)
        put_row(writer, overview, &total);
    int others = overview->rows.count - put_rows(writer, overview, true);
    if (others > MOST_UNFOLDED) {
        html(writer, "</table><details><summary>The %s kernels with no failure</summary>\n",
             FORMAT(writer, "%d", others));
        open_grid(writer, overview);
    }
    put_rows(writer, overview, false);
    html(writer, others > MOST_UNFOLDED ? "</table></details>\n" : "</table>\n");
    for (int i = 0; i < overview->reasons.count; i++)
        html(writer, "<p class=note>%s</p>\n", overview->reasons.items[i]);
    html(writer, "</section>\n");
}

typedef LIST(NamedText) Listing; /* a name is an item's line, and the text goes below it */

static void put_listing(const Writer *writer, const char *title, Listing items, bool is_urgent) {
    if (items.count == 0)
        return;
    html(writer, "<details %s><summary>%s (%s)</summary><ul class=listing>\n",
         is_urgent && items.count <= MOST_UNFOLDED ? "open" : "", title,
         FORMAT(writer, "%d", items.count));
    for (int i = 0; i < items.count && i < MOST_LISTED; i++)
        html(writer, "<li>%s<span>%s</span>\n", items.items[i].name, items.items[i].text);
    html(writer, items.count > MOST_LISTED ? "<li>The JSON has the rest.</ul></details>\n"
                                           : "</ul></details>\n");
}

static void put_met_gates(const Writer *writer, Gates gates) {
    for (int i = 0; i < gates.count; i++)
        if (gates.items[i].met)
            html(writer, "<p class=note>%s</p>\n", gate_text(writer->workspace, &gates.items[i]));
}

static void put_share(const Writer *writer, bool is_measured, Share share) {
    const char *hit = FORMAT(writer, "%" PRId64, share.hit);
    const char *found = FORMAT(writer, "%" PRId64, share.found);
    if (is_measured)
        html(writer, "<td><meter max='%s' value='%s'></meter> <b>%s</b> %s of %s", found, hit,
             share_text(writer->workspace, share.hit, share.found), hit, found);
    else
        html(writer, "<td class=note>not measured");
}

static void put_coverage(const Writer *writer, const CoverageReport *report, GroupNames names) {
    Workspace *workspace = writer->workspace;
    html(writer, "<table class=shares><tr><th><th>lines<th>branches\n");
    Groups groups = shown_groups(workspace, report, names);
    for (int i = 0; i < groups.count; i++) {
        html(writer, "<tr><th>%s", groups.items[i].name);
        put_share(writer, groups.items[i].has_lines, groups.items[i].lines);
        put_share(writer, groups.items[i].has_branches, groups.items[i].branches);
    }
    html(writer, "</table>\n");
    put_met_gates(writer, report->gates);
    Listing unmeasured = {0};
    Listing stale = {0};
    Listing gaps[2] = {{0}};
    for (int i = 0; i < report->unmeasured.count; i++)
        APPEND(workspace, unmeasured, ((NamedText){report->unmeasured.items[i], ""}));
    for (int i = 0; i < report->stale.count; i++)
        APPEND(workspace, stale, ((NamedText){report->stale.items[i], ""}));
    for (int i = 0; i < report->gaps.count; i++) {
        const Gap *gap = &report->gaps.items[i];
        APPEND(workspace, gaps[gap->fails_gate],
               ((NamedText){gap_text(workspace, gap), gap->code}));
    }
    put_listing(writer, "Changed, with no record", unmeasured, true);
    put_listing(writer, "Edited since they were measured", stale, true);
    put_listing(writer, "Not covered, and failing a gate", gaps[true], true);
    put_listing(writer, "Not covered", gaps[false], true);
}

static void put_mutants(const Writer *writer, const Report *report) {
    html(writer, "<p>%s</p>\n", report->summary);
    put_met_gates(writer, report->gates);
    Listing mutants[2] = {{0}};
    for (int i = 0; i < report->mutation->mutants.count; i++) {
        const MutantResult *mutant = &report->mutation->mutants.items[i];
        if (mutant->fate != FATE_KILLED)
            APPEND(writer->workspace, mutants[mutant_is_notable(mutant)],
                   ((NamedText){mutant_text(writer->workspace, mutant), mutant->excuse}));
    }
    put_listing(writer, "To look at", mutants[true], true);
    put_listing(writer, "Excused as equivalent", mutants[false], false);
}

static void put_section(const Writer *writer, const Report *report, GroupNames groups) {
    static const char *const titles[] = {[REPORT_FUZZ] = "Fuzzing",
                                         [REPORT_COVERAGE] = "Coverage",
                                         [REPORT_MUTATE] = "Mutants",
                                         [REPORT_BENCH] = "Speed"};
    if (!report->check && !report->coverage && !report->speed && !report->mutation)
        return;
    html(writer, "<section class='%s'><h2>%s <small>%s</small></h2>\n", report_name(report->kind),
         titles[report->kind], report->path);
    if (report->check)
        put_fuzzing_chart(writer, report->check->campaign);
    else if (report->coverage)
        put_coverage(writer, report->coverage, groups);
    else if (report->speed)
        put_speed_chart(writer, report->speed);
    else
        put_mutants(writer, report);
    html(writer, "</section>\n");
}

void write_page(const Writer *writer, const Overview *overview) {
    html(writer,
         "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
         "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
         "<meta http-equiv=Content-Security-Policy "
         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<title>%s - Lockstep</title>\n",
         overview->headline);
    fprintf(writer->out, "<style>\n%s</style>\n<main>\n", page_style);
    put_verdict(writer, overview);
    if (overview->rows.count > 0)
        put_grid(writer, overview);
    if (overview->findings.count > 0) {
        html(writer, "<section id=findings><h2>Findings</h2>\n");
        for (int i = 0; i < overview->findings.count; i++)
            put_finding(writer, &overview->findings.items[i], i + 1);
        html(writer, "</section>\n");
    }
    for (ReportKind kind = REPORT_FUZZ; kind <= REPORT_BENCH; kind++)
        for (int i = 0; i < overview->reports.count; i++)
            if (overview->reports.items[i].kind == kind)
                put_section(writer, &overview->reports.items[i], overview->groups);
    html(writer, "</main></html>\n");
}
