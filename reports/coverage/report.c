#include "reports/coverage/report.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "reports/json.h"

enum {
    GAPS_SHOWN_UNASKED = 20,
    SYMBOLS_SHOWN = 3
};

static const Field share_fields[] = {{FIELD(Share, hit)}, {FIELD(Share, found)}, {0}};

static const Field group_fields[] = {
    {FIELD(Group, name)},
    {FIELD(Group, lines), .parts = share_fields},
    {FIELD(Group, branches), .parts = share_fields, WHEN(Group, has_branches)},
    {0},
};

static const Field gap_fields[] = {
    {FIELD(Gap, file)}, {FIELD(Gap, line)},    {FIELD(Gap, group)},      {FIELD(Gap, missing)},
    {FIELD(Gap, code)}, {ITEMS(Gap, symbols)}, {FIELD(Gap, fails_gate)}, {0},
};

const Field coverage_fields[] = {
    {MAP("groups", CoverageReport, groups), .parts = group_fields},
    {ITEMS(CoverageReport, gates), .parts = gate_fields},
    {ITEMS(CoverageReport, unmeasured)},
    {ITEMS(CoverageReport, stale), .is_new = true},
    {ITEMS(CoverageReport, gaps), .parts = gap_fields},
    {FIELD(CoverageReport, check), .parts = status_count_fields, WHEN(CoverageReport, has_check)},
    {0},
};

Groups shown_groups(Workspace *workspace, const CoverageReport *report, GroupNames names) {
    Groups shown = {0};
    bool has_specs = false;
    for (int i = 0; i < report->groups.count; i++)
        has_specs |= strcmp(report->groups.items[i].name, OTHER_GROUP) != 0;
    do {
        Group group = {.name = *names ? *names : OTHER_GROUP};
        for (int i = 0; i < report->groups.count; i++) {
            if (strcmp(report->groups.items[i].name, group.name) == 0) {
                group = report->groups.items[i];
                group.has_lines = true;
            }
        }
        if (group.has_lines || (has_specs && *names))
            APPEND(workspace, shown, group);
    } while (*names++);
    return shown;
}

const char *gap_text(Workspace *workspace, const Gap *gap) {
    const char *text = workspace_format(workspace, "%s:%d: %s", gap->file, gap->line, gap->missing);
    int count = gap->symbols.count;
    if (count > 0)
        text = workspace_format(workspace, "%s in %s:", text, gap->group);
    for (int i = 0; i < count && i < SYMBOLS_SHOWN; i++)
        text =
            workspace_format(workspace, "%s%s %s", text, i > 0 ? "," : "", gap->symbols.items[i]);
    return count > SYMBOLS_SHOWN
               ? workspace_format(workspace, "%s and %d more", text, count - SYMBOLS_SHOWN)
               : text;
}

static const char *describe_counts(Workspace *workspace, bool is_measured, Share share) {
    return is_measured ? workspace_format(workspace, "%7s  %" PRId64 " of %" PRId64,
                                          share_text(workspace, share.hit, share.found), share.hit,
                                          share.found)
                       : "not measured";
}

void print_coverage(FILE *out, Workspace *workspace, const CoverageReport *report,
                    GroupNames names) {
    bool has_gates = report->gates.count > 0;
    for (int i = 0; i < report->gaps.count; i++)
        if (has_gates ? report->gaps.items[i].fails_gate : i < GAPS_SHOWN_UNASKED)
            fprintf(out, "%s\n", printable(workspace, gap_text(workspace, &report->gaps.items[i])));
    if (!has_gates && report->gaps.count > GAPS_SHOWN_UNASKED)
        fprintf(out, "and %d more\n", report->gaps.count - GAPS_SHOWN_UNASKED);
    for (int i = 0; i < report->unmeasured.count; i++)
        fprintf(out, "%s: changed, and has no record\n",
                printable(workspace, report->unmeasured.items[i]));
    for (int i = 0; i < report->stale.count; i++)
        fprintf(out, "%s: edited since its record was written; measure it again\n",
                printable(workspace, report->stale.items[i]));

    fprintf(out, "\n%-11s%-27s%s\n", "", "  lines", "branches");
    Groups groups = shown_groups(workspace, report, names);
    for (int i = 0; i < groups.count; i++) {
        const Group *group = &groups.items[i];
        fprintf(out, "%-11s%-27s%s\n", group->name,
                describe_counts(workspace, group->has_lines, group->lines),
                describe_counts(workspace, group->has_branches, group->branches));
    }
    for (int i = 0; i < report->gates.count; i++)
        fprintf(out, "%s%s\n", i == 0 ? "\n" : "", gate_text(workspace, &report->gates.items[i]));
}
