#include "reports/page/page.h"

#include "reports/coverage/verdict.h"
#include "reports/fields.h"
#include "reports/mutation/score.h"

enum {
    MOST_UNFOLDED = 20, /* a longer list starts folded */
    MOST_LISTED = 2000
};

extern const char page_style[];

static const char *class_of(Status status) {
    return status == STATUS_NOT_RUN ? "absent" : status_name(status);
}

static void put_verdict(const Sheet *sheet, const Dossier *dossier) {
    html(sheet, "<header class='%s'><p>Lockstep</p><h1>%s</h1></header>\n<table class=reports>\n",
         class_of(dossier->verdict), dossier->headline);
    for (int i = 0; i < dossier->reports.count; i++) {
        const Report *report = &dossier->reports.items[i];
        html(sheet, "<tr><th title='%s'>%s<td class='cell %s'>%s<td>%s", report->path, report->name,
             class_of(report->status), status_name(report->status), report->summary);
        const json_t *gates = json_object_get(report->json, "gates");
        for (size_t k = 0; k < json_array_size(gates); k++) {
            const json_t *gate = json_array_get(gates, k);
            if (!json_is_true(json_object_get(gate, "met")))
                html(sheet, "<p class=unmet>%s</p>", gate_text(sheet->workspace, gate));
        }
        html(sheet, "\n");
    }
    html(sheet, "</table>\n");
}

static void put_row(const Sheet *sheet, const Dossier *dossier, const KernelRow *row) {
    if (row->first_finding >= 0)
        html(sheet, "<tr><th><a href='#finding-%s'>%s</a>",
             FORMAT(sheet, "%d", row->first_finding + 1), row->kernel);
    else
        html(sheet, "<tr><th>%s", row->kernel);
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        if (dossier->columns & PARTY_BIT(party))
            html(sheet, "<td class='cell %s'>%s", class_of(cell_status(&row->cells[party])),
                 cell_text(sheet->workspace, &row->cells[party]));
    html(sheet, "\n");
}

static void open_grid(const Sheet *sheet, const Dossier *dossier) {
    html(sheet, "<table class=grid><thead><tr><th>kernel");
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++)
        if (dossier->columns & PARTY_BIT(party))
            html(sheet, "<th>%s", party_name(party));
    html(sheet, "<tbody>\n");
}

static int put_rows(const Sheet *sheet, const Dossier *dossier, bool failed) {
    int count = 0;
    for (int i = 0; i < dossier->rows.count; i++) {
        if (dossier->rows.items[i].has_failed == failed) {
            put_row(sheet, dossier, &dossier->rows.items[i]);
            count++;
        }
    }
    return count;
}

static void put_grid(const Sheet *sheet, const Dossier *dossier) {
    html(sheet, "<section id=kernels><h2>Kernels</h2>\n<p class=note>A cell counts "
                "specializations. What was skipped has not passed. The model runs the parallel "
                "code on the host, and is no proof of cuda.</p>\n");
    open_grid(sheet, dossier);
    KernelRow total = dossier->total;
    total.kernel = FORMAT(sheet, "all %d", dossier->rows.count);
    if (dossier->rows.count > 1)
        put_row(sheet, dossier, &total);
    int others = dossier->rows.count - put_rows(sheet, dossier, true);
    if (others > MOST_UNFOLDED) {
        html(sheet, "</table><details><summary>The %s kernels with no failure</summary>\n",
             FORMAT(sheet, "%d", others));
        open_grid(sheet, dossier);
    }
    put_rows(sheet, dossier, false);
    html(sheet, others > MOST_UNFOLDED ? "</table></details>\n" : "</table>\n");
    for (int i = 0; i < dossier->reasons.count; i++)
        html(sheet, "<p class=note>%s</p>\n", dossier->reasons.items[i]);
    html(sheet, "</section>\n");
}

/* Those of `items` for which `describe` has a text, each with its member `detail` below it. */
static void put_listing(const Sheet *sheet, const char *title, const json_t *items,
                        const char *(*describe)(Workspace *, const json_t *), const char *detail,
                        bool is_urgent) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(items); i++)
        count += describe(sheet->workspace, json_array_get(items, i)) != NULL;
    if (count == 0)
        return;
    html(sheet, "<details %s><summary>%s (%s)</summary><ul class=listing>\n",
         is_urgent && count <= MOST_UNFOLDED ? "open" : "", title, FORMAT(sheet, "%zu", count));
    for (size_t i = 0, shown = 0; i < json_array_size(items) && shown < MOST_LISTED; i++) {
        const json_t *item = json_array_get(items, i);
        const char *text = describe(sheet->workspace, item);
        if (text)
            html(sheet, "<li>%s<span>%s</span>\n", text, text_field(item, detail));
        shown += text != NULL;
    }
    html(sheet,
         count > MOST_LISTED ? "<li>The JSON has the rest.</ul></details>\n" : "</ul></details>\n");
}

static void put_met_gates(const Sheet *sheet, const json_t *report) {
    const json_t *gates = json_object_get(report, "gates");
    for (size_t i = 0; i < json_array_size(gates); i++)
        if (json_is_true(json_object_get(json_array_get(gates, i), "met")))
            html(sheet, "<p class=note>%s</p>\n",
                 gate_text(sheet->workspace, json_array_get(gates, i)));
}

static void put_share(const Sheet *sheet, const json_t *share) {
    long long hit = number_field(share, "hit");
    long long found = number_field(share, "found");
    if (share)
        html(sheet, "<td><meter max='%s' value='%s'></meter> <b>%s</b> %s",
             FORMAT(sheet, "%lld", found), FORMAT(sheet, "%lld", hit),
             share_text(sheet->workspace, hit, found), FORMAT(sheet, "%lld of %lld", hit, found));
    else
        html(sheet, "<td class=note>not measured");
}

static const char *failing_gap(Workspace *workspace, const json_t *gap) {
    return gap_fails_gate(gap) ? gap_text(workspace, gap) : NULL;
}

static const char *other_gap(Workspace *workspace, const json_t *gap) {
    return gap_fails_gate(gap) ? NULL : gap_text(workspace, gap);
}

static const char *own_text(Workspace *workspace, const json_t *string) {
    (void)workspace;
    return json_string_value(string);
}

static void put_coverage(const Sheet *sheet, const json_t *report) {
    html(sheet, "<table class=shares><tr><th><th>lines<th>branches\n");
    const json_t *groups = json_object_get(report, "groups");
    for (Party party = 0; party <= PARTY_OTHER; party++) {
        if (!group_is_shown(report, party))
            continue;
        const json_t *group = json_object_get(groups, group_name(party));
        html(sheet, "<tr><th>%s", group_name(party));
        put_share(sheet, json_object_get(group, "lines"));
        put_share(sheet, json_object_get(group, "branches"));
    }
    html(sheet, "</table>\n");
    put_met_gates(sheet, report);
    const json_t *gaps = json_object_get(report, "gaps");
    put_listing(sheet, "Changed, with no record", json_object_get(report, "unmeasured"), own_text,
                "", true);
    put_listing(sheet, "Not covered, and failing a gate", gaps, failing_gap, "code", true);
    put_listing(sheet, "Not covered", gaps, other_gap, "code", true);
}

static const char *notable_mutant(Workspace *workspace, const json_t *mutant) {
    return mutant_is_notable(mutant) ? mutant_text(workspace, mutant) : NULL;
}

static const char *excused_mutant(Workspace *workspace, const json_t *mutant) {
    return !mutant_is_notable(mutant) && text_field(mutant, "excuse")
               ? mutant_text(workspace, mutant)
               : NULL;
}

static void put_section(const Sheet *sheet, const Report *report) {
    static const char *const titles[] = {[KIND_FUZZ] = "Fuzzing",
                                         [KIND_COVERAGE] = "Coverage",
                                         [KIND_MUTATE] = "Mutants",
                                         [KIND_BENCH] = "Speed"};
    html(sheet, "<section class='%s'><h2>%s <small>%s</small></h2>\n", report->name,
         titles[report->kind], report->path);
    if (report->kind == KIND_FUZZ) {
        put_fuzzing_chart(sheet, json_object_get(report->json, "campaign"));
    } else if (report->kind == KIND_COVERAGE) {
        put_coverage(sheet, report->json);
    } else if (report->kind == KIND_BENCH) {
        put_speed_chart(sheet, report->json);
    } else {
        const json_t *mutants = json_object_get(report->json, "mutants");
        html(sheet, "<p>%s</p>\n", report->summary);
        put_met_gates(sheet, report->json);
        put_listing(sheet, "To look at", mutants, notable_mutant, "excuse", true);
        put_listing(sheet, "Excused as equivalent", mutants, excused_mutant, "excuse", false);
    }
    html(sheet, "</section>\n");
}

void write_page(const Sheet *sheet, const Dossier *dossier) {
    html(sheet,
         "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
         "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
         "<meta http-equiv=Content-Security-Policy "
         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
         "<title>%s - Lockstep</title>\n",
         dossier->headline);
    fprintf(sheet->out, "<style>\n%s</style>\n<main>\n", page_style);
    put_verdict(sheet, dossier);
    if (dossier->rows.count > 0)
        put_grid(sheet, dossier);
    if (dossier->findings.count > 0) {
        html(sheet, "<section id=findings><h2>Findings</h2>\n");
        for (int i = 0; i < dossier->findings.count; i++)
            put_finding(sheet, &dossier->findings.items[i], i + 1);
        html(sheet, "</section>\n");
    }
    for (Kind kind = KIND_FUZZ; kind <= KIND_BENCH; kind++)
        for (int i = 0; i < dossier->reports.count; i++)
            if (dossier->reports.items[i].kind == kind)
                put_section(sheet, &dossier->reports.items[i]);
    html(sheet, "</main></html>\n");
}
