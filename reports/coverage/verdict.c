/* Each implementation is judged by itself, and so is the rest of the code: a well covered part
 * never makes up for another. */
#include "reports/coverage/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "reports/coverage/patch.h"

typedef struct Judge {
    Workspace *workspace;
    const Checkout *checkout;
    const Demands *demands;
    CoverageReport report;
    bool (*fails)[2]; /* for each group: its gate on lines, and on branches */
    bool patch_fails;
} Judge;

static Group add_up(const Judge *judge, const Tracefile *tracefile, int place) {
    GroupNames names = judge->demands->groups;
    Group group = {.name = names[place] ? names[place] : OTHER_GROUP};
    for (int i = 0; i < tracefile->count; i++) {
        const Record *record = &tracefile->items[i];
        if (group_of(record->implementation, names) != place)
            continue;
        group.has_lines = true;
        group.has_branches |= record->has_branches;
        for (int k = 0; k < record->points.count; k++) {
            Share *share = *record->points.items[k].branch ? &group.branches : &group.lines;
            share->found++;
            share->hit += record->points.items[k].count > 0;
        }
    }
    return group;
}

static void note_stale(Judge *judge, const char *name) {
    for (int i = 0; i < judge->report.stale.count; i++)
        if (strcmp(judge->report.stale.items[i], name) == 0)
            return;
    APPEND(judge->workspace, judge->report.stale, name);
}

/* A file's time changes for many reasons, so here only a fingerprint counts. */
static const char *stale_obstacle(Judge *judge, const Tracefile *tracefile, int place) {
    const char *obstacle = NULL;
    for (int i = 0; i < tracefile->count; i++) {
        const Record *record = &tracefile->items[i];
        if (record->age == AGE_OTHER_TEXT &&
            group_of(record->implementation, judge->demands->groups) == place) {
            note_stale(judge, record->path);
            obstacle = "some of its records are out of date";
        }
    }
    return obstacle;
}

static bool fails(Judge *judge, const char *flag, int percentage, const char *subject, Share share,
                  const char *obstacle) {
    return !gate_apply(judge->workspace, &judge->report.gates, percentage,
                       (Gate){flag, subject, share.hit, share.found, .obstacle = obstacle});
}

static void judge_group(Judge *judge, const Tracefile *tracefile, int place) {
    Workspace *workspace = judge->workspace;
    const Demands *demands = judge->demands;
    Group group = add_up(judge, tracefile, place);
    const char *lines = workspace_format(workspace, "%s lines covered", group.name);
    if (!group.has_lines) {
        if (words_have(demands->required, group.name))
            fails(judge, "min-lines", demands->lines < 0 ? 0 : demands->lines, lines, group.lines,
                  "it is required, and was not measured");
        return;
    }
    APPEND(workspace, judge->report.groups, group);
    const char *stale = stale_obstacle(judge, tracefile, place);
    judge->fails[place][0] = fails(judge, "min-lines", demands->lines, lines, group.lines,
                                   group.lines.found == 0 ? "its records hold no line" : stale);
    judge->fails[place][1] = fails(
        judge, "min-branches", demands->branches,
        workspace_format(workspace, "%s branches covered", group.name), group.branches,
        group.has_branches ? stale
                           : "its records hold no branches, which lcov keeps only with "
                             "--branch-coverage, or before lcov 2 --rc lcov_branch_coverage=1");
}

static const char *line_of(Workspace *workspace, const Source *source, int line) {
    size_t length = 0;
    const char *text = source_line(source, line, &length);
    text = workspace_copy(workspace, text, length);
    return text + strspn(text, " \t");
}

static void judge_patch(Judge *judge, const Tracefile *tracefile) {
    Workspace *workspace = judge->workspace;
    const Changes *changes = &judge->demands->changes;
    Patch patch = measure_patch(workspace, judge->checkout, tracefile, changes);
    judge->report.unmeasured = patch.unmeasured;
    for (int i = 0; i < patch.stale.count; i++)
        note_stale(judge, patch.stale.items[i]);
    int count = patch.unmeasured.count > 0 ? patch.unmeasured.count : patch.stale.count;
    const char *obstacle =
        workspace_format(workspace, "%d changed file%s %s", count, count == 1 ? " has" : "s have",
                         patch.unmeasured.count > 0 ? "no record; add a --from or an --exclude"
                                                    : "a record that is out of date");
    judge->patch_fails = fails(judge, "min-patch", judge->demands->patch, "changed lines covered",
                               patch.share, count > 0 ? obstacle : NULL);
    for (int i = 0; i < patch.unrecorded.count; i++) {
        const Record *record = &patch.unrecorded.items[i];
        const Source *source = change_of(changes, record->path)->code.source;
        for (int k = 0; k < record->points.count; k++) {
            int line = record->points.items[k].line;
            APPEND(workspace, judge->report.gaps,
                   ((Gap){record->path, line, OTHER_GROUP,
                          "has no record; nothing calls it, or the compiler left it out",
                          line_of(workspace, source, line), .fails_gate = judge->patch_fails}));
        }
    }
}

static const char *what_is_missing(Workspace *workspace, const Record *record, const Point *point) {
    static const char *const endings[OUTCOME_COUNT] = {"was never false", "was never true",
                                                       "never ran its body"};
    if (!*point->branch)
        return "never ran";
    if (!record->implementation)
        return workspace_format(workspace, "branch %s was never taken", point->branch);
    char *comma = NULL;
    long column = strtol(point->branch, &comma, 10);
    unsigned long outcome = strtoul(comma + (*comma == ','), NULL, 10) % OUTCOME_COUNT;
    return workspace_format(workspace, "the %s at column %ld %s",
                            outcome == OUTCOME_LOOPS ? "loop" : "condition", column,
                            endings[outcome]);
}

static Gap describe_gap(const Judge *judge, const Record *record, const Point *point,
                        const Source *source) {
    Workspace *workspace = judge->workspace;
    bool is_branch = *point->branch;
    bool is_changed =
        record->age == AGE_CURRENT &&
        change_has_line(change_of(&judge->demands->changes, record->path), point->line);
    return (Gap){
        record->path,
        point->line,
        record->implementation ? record->implementation : OTHER_GROUP,
        what_is_missing(workspace, record, point),
        line_of(workspace, source, point->line),
        .fails_gate =
            judge->fails[group_of(record->implementation, judge->demands->groups)][is_branch] ||
            (judge->patch_fails && is_changed && !is_branch)};
}

/* The records are those of one file in one group. */
static void list_gaps(Judge *judge, Tracefile records) {
    Workspace *workspace = judge->workspace;
    const Record *weakest = tracefile_weakest(workspace, &records).items;
    const Source *source = checkout_source(workspace, judge->checkout, weakest->path);
    for (int i = 0; i < weakest->points.count; i++) {
        const Point *point = &weakest->points.items[i];
        if (point->count > 0)
            continue;
        Gap gap = describe_gap(judge, records.items, point, source);
        for (int k = 0; k < records.count; k++) {
            const Record *record = &records.items[k];
            const Point *own =
                !record->implementation || record->points.count == 0
                    ? NULL
                    : bsearch(point, record->points.items, (size_t)record->points.count,
                              sizeof *own, point_compare);
            if (own && own->count == 0)
                APPEND(workspace, gap.symbols, record->symbol);
        }
        APPEND(workspace, judge->report.gaps, gap);
    }
}

CoverageReport judge_coverage(Workspace *workspace, const Checkout *checkout,
                              const Tracefile *tracefile, const Demands *demands) {
    int last = group_of(NULL, demands->groups);
    Judge judge = {workspace, checkout, demands,
                   .fails = workspace_allocate(workspace, (size_t)last + 1, sizeof *judge.fails)};
    for (int place = 0; place <= last; place++)
        judge_group(&judge, tracefile, place);
    if (demands->patch != NO_GATE)
        judge_patch(&judge, tracefile);
    for (int first = 0, end = 0; first < tracefile->count; first = end) {
        Record *head = &tracefile->items[first];
        while (end < tracefile->count &&
               group_of(tracefile->items[end].implementation, demands->groups) ==
                   group_of(head->implementation, demands->groups) &&
               strcmp(tracefile->items[end].path, head->path) == 0)
            end++;
        list_gaps(&judge, (Tracefile){head, end - first});
    }
    return judge.report;
}
