/* Each implementation is judged by itself, and so is the rest of the code: a well covered part
 * never makes up for another. */
#include "reports/coverage/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "harness/check.h"
#include "harness/finding.h"
#include "reports/fields.h"

enum {
    GROUP_COUNT = PARTY_OTHER + 1,
    GAPS_SHOWN_UNASKED = 20,
    SYMBOLS_SHOWN = 3
};

typedef struct Share {
    long long hit;
    long long found;
} Share;

typedef struct Group {
    int records;
    bool has_branches;
    Share shares[2]; /* of lines, and of branches */
    bool fails[2];
} Group;

typedef struct Judge {
    Workspace *workspace;
    const Checkout *checkout;
    const Demands *demands;
    json_t *report;
    Group groups[GROUP_COUNT];
    bool patch_fails;
} Judge;

const char *group_name(Party party) {
    return party == PARTY_OTHER ? "other" : party_name(party);
}

static void count_points(Judge *judge, const Tracefile *tracefile) {
    for (int i = 0; i < tracefile->count; i++) {
        const Record *record = &tracefile->items[i];
        Group *group = &judge->groups[record->party];
        group->records++;
        group->has_branches |= record->has_branches;
        for (int k = 0; k < record->points.count; k++) {
            Share *share = &group->shares[*record->points.items[k].branch != '\0'];
            share->found++;
            share->hit += record->points.items[k].count > 0;
        }
    }
}

static bool is_met(Judge *judge, Gate gate) {
    const json_t *gates = json_object_get(judge->report, "gates");
    size_t place = json_array_size(gates);
    gate_apply(judge->report, gate);
    return !json_is_false(json_object_get(json_array_get(gates, place), "met"));
}

static json_t *describe_share(Share share) {
    return json_pack("{s:I, s:I}", "hit", share.hit, "found", share.found);
}

static void judge_group(Judge *judge, Party party) {
    Workspace *workspace = judge->workspace;
    const Demands *demands = judge->demands;
    Group *group = &judge->groups[party];
    const char *name = group_name(party);
    const char *lines = workspace_format(workspace, "%s lines covered", name);
    if (group->records == 0) {
        if (demands->required & PARTY_BIT(party))
            gate_apply(judge->report,
                       (Gate){"min-lines", lines, demands->lines < 0 ? 0 : demands->lines,
                              .obstacle = "it is required, and was not measured"});
        return;
    }
    const Share *shares = group->shares;
    json_object_set_new(json_object_get(judge->report, "groups"), name,
                        json_pack("{s:o, s:o*}", "lines", describe_share(shares[0]), "branches",
                                  group->has_branches ? describe_share(shares[1]) : NULL));
    group->fails[0] =
        !is_met(judge, (Gate){"min-lines", lines, demands->lines, shares[0].hit, shares[0].found,
                              shares[0].found == 0 ? "its records hold no line" : NULL});
    group->fails[1] = !is_met(
        judge, (Gate){"min-branches", workspace_format(workspace, "%s branches covered", name),
                      demands->branches, shares[1].hit, shares[1].found,
                      group->has_branches ? NULL
                                          : "its records hold no branches, which lcov 1 keeps only "
                                            "with --rc lcov_branch_coverage=1"});
}

/* A changed line is covered only if every record that has it says so. */
static void judge_patch(Judge *judge, const Tracefile *tracefile) {
    Workspace *workspace = judge->workspace;
    const Changes *changes = &judge->demands->changes;
    Tracefile weakest = tracefile_weakest(workspace, tracefile);
    json_t *unmeasured = json_object_get(judge->report, "unmeasured");
    Share share = {0};
    for (int i = 0; i < changes->files.count; i++) {
        const Change *change = &changes->files.items[i];
        const Record *record = NULL;
        for (int k = 0; k < weakest.count; k++)
            record = strcmp(weakest.items[k].path, change->name) == 0 ? &weakest.items[k] : record;
        if (!record && change->holds_code)
            json_array_append_new(unmeasured, json_text(change->name));
        for (int k = 0; record && k < record->points.count; k++) {
            const Point *point = &record->points.items[k];
            bool counts = !*point->branch && change_has_line(change, point->line);
            share.found += counts;
            share.hit += counts && point->count > 0;
        }
    }
    size_t missing = json_array_size(unmeasured);
    const char *obstacle = workspace_format(workspace, "%zu changed file%s no record", missing,
                                            missing == 1 ? " has" : "s have");
    judge->patch_fails =
        !is_met(judge, (Gate){"min-patch", "changed lines covered", judge->demands->patch,
                              share.hit, share.found, missing > 0 ? obstacle : NULL});
}

static const char *what_is_missing(Workspace *workspace, Party party, const Point *point) {
    static const char *const endings[OUTCOME_COUNT] = {"was never false", "was never true",
                                                       "never ran its body"};
    if (!*point->branch)
        return "never ran";
    if (party == PARTY_OTHER)
        return workspace_format(workspace, "branch %s was never taken", point->branch);
    char *comma = NULL;
    long column = strtol(point->branch, &comma, 10);
    unsigned long outcome = strtoul(comma + (*comma == ','), NULL, 10) % OUTCOME_COUNT;
    return workspace_format(workspace, "the %s at column %ld %s",
                            outcome == OUTCOME_LOOPS ? "loop" : "condition", column,
                            endings[outcome]);
}

static json_t *describe_gap(const Judge *judge, const Record *record, const Point *point,
                            const Source *source) {
    Workspace *workspace = judge->workspace;
    bool is_branch = *point->branch;
    bool is_changed =
        change_has_line(change_of(&judge->demands->changes, record->path), point->line);
    size_t length = 0;
    const char *line = source_line(source, point->line, &length);
    line = workspace_copy(workspace, line, length);
    return json_pack("{s:o, s:i, s:s, s:o, s:o, s:[], s:b}", "file", json_text(record->path),
                     "line", point->line, "group", group_name(record->party), "missing",
                     json_text(what_is_missing(workspace, record->party, point)), "code",
                     json_text(line + strspn(line, " \t")), "symbols", "fails_gate",
                     judge->groups[record->party].fails[is_branch] ||
                         (judge->patch_fails && is_changed && !is_branch));
}

/* The records are those of one file in one group. */
static void list_gaps(const Judge *judge, Tracefile records) {
    Workspace *workspace = judge->workspace;
    const Record *weakest = tracefile_weakest(workspace, &records).items;
    TextFile file = read_file(workspace, checkout_path(workspace, judge->checkout, weakest->path));
    const Source source = {weakest->path, file.text ? file.text : "", file.text ? file.size : 0};
    for (int i = 0; i < weakest->points.count; i++) {
        const Point *point = &weakest->points.items[i];
        if (point->count > 0)
            continue;
        json_t *gap = describe_gap(judge, records.items, point, &source);
        for (int k = 0; k < records.count; k++) {
            const Record *record = &records.items[k];
            const Point *own =
                record->party == PARTY_OTHER || record->points.count == 0
                    ? NULL
                    : bsearch(point, record->points.items, (size_t)record->points.count,
                              sizeof *own, point_compare);
            if (own && own->count == 0)
                json_array_append_new(json_object_get(gap, "symbols"), json_text(record->symbol));
        }
        json_array_append_new(json_object_get(judge->report, "gaps"), gap);
    }
}

json_t *judge_coverage(Workspace *workspace, const Checkout *checkout, const Tracefile *tracefile,
                       const Demands *demands) {
    Judge judge = {workspace, checkout, demands,
                   .report =
                       json_pack("{s:i, s:s, s:{}, s:[], s:[], s:[]}", "format", REPORT_FORMAT,
                                 "report", "coverage", "groups", "gates", "unmeasured", "gaps")};
    json_keep(workspace, judge.report);
    count_points(&judge, tracefile);
    for (Party party = 0; party <= PARTY_OTHER; party++)
        judge_group(&judge, party);
    if (demands->patch != NO_GATE)
        judge_patch(&judge, tracefile);
    for (int first = 0, end = 0; first < tracefile->count; first = end) {
        Record *head = &tracefile->items[first];
        while (end < tracefile->count && tracefile->items[end].party == head->party &&
               strcmp(tracefile->items[end].path, head->path) == 0)
            end++;
        list_gaps(&judge, (Tracefile){head, end - first});
    }
    return judge.report;
}

const char *gap_text(Workspace *workspace, const json_t *gap) {
    const char *text = workspace_format(workspace, "%s:%lld: %s", text_or_nothing(gap, "file"),
                                        number_field(gap, "line"), text_or_nothing(gap, "missing"));
    const json_t *symbols = json_object_get(gap, "symbols");
    size_t count = json_array_size(symbols);
    for (size_t i = 0; i < count && i < SYMBOLS_SHOWN; i++) {
        const char *symbol = json_string_value(json_array_get(symbols, i));
        text = i == 0
                   ? workspace_format(workspace, "%s in %s:", text, text_or_nothing(gap, "group"))
                   : workspace_format(workspace, "%s,", text);
        text = workspace_format(workspace, "%s %s", text, symbol ? symbol : "");
    }
    return count > SYMBOLS_SHOWN
               ? workspace_format(workspace, "%s and %zu more", text, count - SYMBOLS_SHOWN)
               : text;
}

bool gap_fails_gate(const json_t *gap) {
    return json_is_true(json_object_get(gap, "fails_gate"));
}

static void print_gaps(FILE *out, Workspace *workspace, const json_t *report) {
    bool has_gates = json_array_size(json_object_get(report, "gates")) > 0;
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(report, "gaps"), i, item) {
        if (has_gates ? gap_fails_gate(item) : i < GAPS_SHOWN_UNASKED)
            fprintf(out, "%s\n", gap_text(workspace, item));
    }
    if (!has_gates && i > GAPS_SHOWN_UNASKED)
        fprintf(out, "and %zu more\n", i - GAPS_SHOWN_UNASKED);
    json_array_foreach(json_object_get(report, "unmeasured"), i, item)
        fprintf(out, "%s: changed, and has no record\n", json_string_value(item));
}

static const char *describe_counts(Workspace *workspace, const json_t *share) {
    long long hit = number_field(share, "hit");
    long long found = number_field(share, "found");
    return share ? workspace_format(workspace, "%7s  %lld of %lld",
                                    share_text(workspace, hit, found), hit, found)
                 : "not measured";
}

bool group_is_shown(const json_t *report, Party party) {
    const json_t *groups = json_object_get(report, "groups");
    bool has_specs = json_object_size(groups) > (json_object_get(groups, "other") ? 1U : 0U);
    return json_object_get(groups, group_name(party)) || (has_specs && party != PARTY_OTHER);
}

void print_coverage(FILE *out, Workspace *workspace, const json_t *report) {
    print_gaps(out, workspace, report);
    const json_t *groups = json_object_get(report, "groups");
    fprintf(out, "\n%-11s%-27s%s\n", "", "  lines", "branches");
    for (Party party = 0; party <= PARTY_OTHER; party++) {
        const json_t *group = json_object_get(groups, group_name(party));
        if (group_is_shown(report, party))
            fprintf(out, "%-11s%-27s%s\n", group_name(party),
                    describe_counts(workspace, json_object_get(group, "lines")),
                    describe_counts(workspace, json_object_get(group, "branches")));
    }
    size_t i = 0;
    const json_t *gate = NULL;
    json_array_foreach(json_object_get(report, "gates"), i, gate)
        fprintf(out, "%s%s\n", i == 0 ? "\n" : "", gate_text(workspace, gate));
}
