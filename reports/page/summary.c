/* The table holds only our own words, since a `|` would end a cell even inside a code span. */
#include "reports/page/page.h"

enum {
    MOST_LISTED = 10
};

static void put_table(const Writer *writer, const Overview *overview) {
    fputs("\n| Implementation | Specializations |\n|---|---|\n", writer->out);
    for (int column = 0; column < overview->columns.count; column++) {
        const Cell *cell = &overview->total.cells[column];
        const char *stress = cell_status(cell) == STATUS_PASSED ? "" : "**";
        fprintf(writer->out, "| %s | %s%s%s |\n", overview->columns.items[column], stress,
                cell_text(writer->workspace, cell), stress);
    }
}

static void put_item(const Writer *writer, const char *text, int *count) {
    if (++*count <= MOST_LISTED)
        markdown(writer, "  - %s\n", text);
}

static void put_rest(const Writer *writer, const char *indent, int count) {
    if (count > MOST_LISTED)
        fprintf(writer->out, "%s- and %d more\n", indent, count - MOST_LISTED);
}

static void put_report(const Writer *writer, const Report *report) {
    Workspace *workspace = writer->workspace;
    fprintf(writer->out, "- **%s** %s: ", report_name(report->kind), status_name(report->status));
    markdown(writer, "%s\n", report->summary);
    int count = 0;
    const CoverageReport *coverage = report->coverage;
    const MutationReport *mutation = report->mutation;
    for (int i = 0; i < report->gates.count; i++)
        if (!report->gates.items[i].met)
            put_item(writer, gate_text(workspace, &report->gates.items[i]), &count);
    for (int i = 0; i < report->lacks.count; i++)
        put_item(writer, report->lacks.items[i], &count);
    for (int i = 0; coverage && i < coverage->unmeasured.count; i++)
        put_item(writer, FORMAT(writer, "%s has no record", coverage->unmeasured.items[i]), &count);
    for (int i = 0; coverage && i < coverage->stale.count; i++)
        put_item(writer,
                 FORMAT(writer, "%s was edited since it was measured", coverage->stale.items[i]),
                 &count);
    for (int i = 0; coverage && i < coverage->gaps.count; i++)
        if (coverage->gaps.items[i].fails_gate)
            put_item(writer, gap_text(workspace, &coverage->gaps.items[i]), &count);
    for (int i = 0; mutation && i < mutation->mutants.count; i++)
        if (mutant_is_notable(&mutation->mutants.items[i]))
            put_item(writer, mutant_text(workspace, &mutation->mutants.items[i]), &count);
    put_rest(writer, "  ", count);
}

void write_summary(const Writer *writer, const Overview *overview) {
    fprintf(writer->out, "## Lockstep: %s\n\n", overview->headline);
    for (int i = 0; i < overview->reports.count; i++)
        put_report(writer, &overview->reports.items[i]);
    if (overview->columns.count > 0)
        put_table(writer, overview);
    if (overview->findings.count > 0)
        fputs("\n### Findings\n\n", writer->out);
    for (int i = 0; i < overview->findings.count && i < MOST_LISTED; i++) {
        const ListedFinding *listed = &overview->findings.items[i];
        markdown(writer, "- %s in %s: %s\n", listed->result->symbol,
                 listed->finding->implementation, listed->finding->detail);
    }
    put_rest(writer, "", overview->findings.count);
}
