/* The table holds only our own words, since a `|` would end a cell even inside a code span. */
#include "reports/coverage/verdict.h"
#include "reports/fields.h"
#include "reports/mutation/score.h"
#include "reports/page/page.h"

enum {
    MOST_LISTED = 10
};

static void put_table(const Sheet *sheet, const Dossier *dossier) {
    fputs("\n| Implementation | Specializations |\n|---|---|\n", sheet->out);
    for (Party party = 0; party < IMPLEMENTATION_COUNT; party++) {
        const Cell *cell = &dossier->total.cells[party];
        const char *stress = cell_status(cell) == STATUS_PASSED ? "" : "**";
        if (dossier->columns & PARTY_BIT(party))
            fprintf(sheet->out, "| %s | %s%s%s |\n", party_name(party), stress,
                    cell_text(sheet->workspace, cell), stress);
    }
}

static void put_item(const Sheet *sheet, const char *text, int *count) {
    if (++*count <= MOST_LISTED)
        markdown(sheet, "  - %s\n", text);
}

static void put_rest(const Sheet *sheet, const char *indent, int count) {
    if (count > MOST_LISTED)
        fprintf(sheet->out, "%s- and %d more\n", indent, count - MOST_LISTED);
}

static void put_report(const Sheet *sheet, const Report *report) {
    Workspace *workspace = sheet->workspace;
    fprintf(sheet->out, "- **%s** %s: ", report->name, status_name(report->status));
    markdown(sheet, "%s\n", report->summary);
    int count = 0;
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(report->json, "gates"), i, item) {
        if (!json_is_true(json_object_get(item, "met")))
            put_item(sheet, gate_text(workspace, item), &count);
    }
    json_array_foreach(json_object_get(report->json, "unmeasured"), i, item) {
        if (json_is_string(item))
            put_item(sheet, FORMAT(sheet, "%s has no record", json_string_value(item)), &count);
    }
    json_array_foreach(json_object_get(report->json, "gaps"), i, item) {
        if (gap_fails_gate(item))
            put_item(sheet, gap_text(workspace, item), &count);
    }
    json_array_foreach(json_object_get(report->json, "mutants"), i, item) {
        if (mutant_is_notable(item))
            put_item(sheet, mutant_text(workspace, item), &count);
    }
    put_rest(sheet, "  ", count);
}

void write_summary(const Sheet *sheet, const Dossier *dossier) {
    fprintf(sheet->out, "## Lockstep: %s\n\n", dossier->headline);
    for (int i = 0; i < dossier->reports.count; i++)
        put_report(sheet, &dossier->reports.items[i]);
    if (dossier->columns)
        put_table(sheet, dossier);
    if (dossier->findings.count > 0)
        fputs("\n### Findings\n\n", sheet->out);
    for (int i = 0; i < dossier->findings.count && i < MOST_LISTED; i++) {
        const Filed *filed = &dossier->findings.items[i];
        markdown(sheet, "- %s in %s: %s\n", text_field(filed->result, "symbol"),
                 text_field(filed->finding, "implementation"),
                 text_field(filed->finding, "detail"));
    }
    put_rest(sheet, "", dossier->findings.count);
}
