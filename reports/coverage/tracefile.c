#include "reports/coverage/tracefile.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/source.h"

/* lcov 2's line for the version of a source, which lcov 1 passes over. */
#define FINGERPRINT_MARK "VER:lockstep-code-"
#define OLDER_MARK "VER:lockstep-older"
/* lcov 2 refuses a line that ran while none of its branches did, as when a loop had no elements.
 * Such a line gets this branch as well, which is no part of any figure here. */
#define FILLER_BRANCH ",99999"

enum {
    LARGEST_TRACEFILE = 1 << 28
};

typedef struct Reader {
    Workspace *workspace;
    Position position;
    Tracefile records;
    GroupNames names;
    const char *implementation;
    const char *symbol;
    Record *open;
} Reader;

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void read_test_name(Reader *reader, const char *name) {
    reader->implementation = NULL;
    reader->symbol = "";
    for (GroupNames known = reader->names; *known; known++) {
        const char *rest = after(name, *known);
        if (rest && after(rest, "__")) {
            reader->implementation = *known;
            reader->symbol = after(rest, "__");
        }
    }
}

/* gcov has been known to write a count below 0, and lcov one with an exponent. */
static uint64_t read_count(const Reader *reader, const char *text) {
    if (strcmp(text, "-") == 0) /* a branch on a line that never ran */
        return 0;
    char *end = NULL;
    long double count = strtold(text, &end);
    if (!isdigit((unsigned char)text[*text == '-']) || (*end && *end != ','))
        reject(reader->workspace, reader->position, "expected a count after the comma");
    return count < 0 ? 0 : count < (long double)UINT64_MAX ? (uint64_t)count : UINT64_MAX;
}

static void read_point(Reader *reader, const char *fields, bool is_branch) {
    Workspace *workspace = reader->workspace;
    char *comma = NULL;
    long line = strtol(fields, &comma, 10);
    if (!isdigit((unsigned char)*fields) || *comma != ',' || line > INT_MAX)
        reject(workspace, reader->position, "expected a line's number and a comma");
    if (!reader->open)
        reject(workspace, reader->position, "this stands outside a record, which starts at `SF:`");
    Point point = {(int)line, "", 0};
    const char *count = comma + 1;
    if (is_branch) { /* lcov 2 may name a branch with an expression, which may hold commas */
        count = strrchr(comma, ',') + 1;
        if (count == comma + 1 || strchr(comma + 1, ',') + 1 == count)
            reject(workspace, reader->position, "expected a line, a block, a branch and a count");
        point.branch = workspace_copy(workspace, comma + 1, (size_t)(count - comma - 2));
        reader->open->has_branches = true;
    }
    point.count = read_count(reader, count);
    /* Compilers book code of their own on line 0. */
    if (line > 0 && !(is_branch && strcmp(strchr(point.branch, ','), FILLER_BRANCH) == 0))
        APPEND(workspace, reader->open->points, point);
}

static void read_entry(Reader *reader, const char *text) {
    Workspace *workspace = reader->workspace;
    if (after(text, "DA:") || after(text, "BRDA:")) {
        read_point(reader, strchr(text, ':') + 1, *text == 'B');
    } else if (after(text, "TN:")) {
        read_test_name(reader, after(text, "TN:"));
    } else if (after(text, "SF:")) {
        if (reader->open)
            reject(workspace, reader->position, "the record before this one has no end");
        APPEND(workspace, reader->records,
               ((Record){reader->implementation, reader->symbol, .path = after(text, "SF:")}));
        reader->open = &reader->records.items[reader->records.count - 1];
    } else if (after(text, "BRF:") && reader->open) {
        reader->open->has_branches = true;
    } else if (after(text, FINGERPRINT_MARK) && reader->open) {
        reader->open->fingerprint = after(text, FINGERPRINT_MARK);
    } else if (strcmp(text, OLDER_MARK) == 0 && reader->open) {
        reader->open->age = AGE_OLDER;
    } else if (strcmp(text, "end_of_record") == 0) {
        reader->open = NULL;
    } else if (*text && *text != '#' && text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] != ':') {
        reject(workspace, reader->position, "this is no line of an lcov tracefile");
    }
}

Tracefile tracefile_read(Workspace *workspace, const char *path, GroupNames names) {
    const Source *source = source_read(workspace, path, LARGEST_TRACEFILE);
    Reader reader = {workspace, {source, 0, 1}, .names = names, .symbol = ""};
    if (strlen(source->text) != source->size)
        reject(workspace, reader.position, "this is no lcov tracefile: it holds a zero byte");
    for (char *rest = workspace_copy(workspace, source->text, source->size); rest;) {
        char *text = strsep(&rest, "\n");
        text[strcspn(text, "\r")] = '\0';
        reader.position.line++;
        read_entry(&reader, text);
    }
    if (reader.open || reader.records.count == 0)
        reject(workspace, (Position){source, 0, 0},
               reader.open ? "this tracefile is cut short" : "this tracefile has no records");
    return reader.records;
}

/* The count of the line whose last branch this is, if none of its branches was taken; else 0. */
static uint64_t filler_after(const Record *record, int index) {
    const Point *points = record->points.items;
    int line = points[index].line;
    if (index + 1 < record->points.count && points[index + 1].line == line)
        return 0;
    for (; index >= 0 && points[index].line == line; index--)
        if (points[index].count > 0)
            return *points[index].branch ? 0 : points[index].count;
    return 0;
}

static bool is_taken_later(const Record *record, const Record *end, const Point *branch) {
    for (const Record *later = record + 1; later < end && strcmp(later->path, record->path) == 0;
         later++) {
        const Point *same = later->points.count == 0
                                ? NULL
                                : bsearch(branch, later->points.items, (size_t)later->points.count,
                                          sizeof *branch, point_compare);
        if (same && same->count > 0)
            return true;
    }
    return false;
}

static void write_branches(FILE *out, const Record *record, const Record *end) {
    int found = 0;
    int hit = 0;
    for (int i = 0; i < record->points.count; i++) {
        const Point *point = &record->points.items[i];
        if (!*point->branch)
            continue;
        /* lcov 2.5 loses count, and stops, if it adds to a 0. It can add to a `-`. */
        if (point->count == 0 && is_taken_later(record, end, point))
            fprintf(out, "BRDA:%d,%s,-\n", point->line, point->branch);
        else
            fprintf(out, "BRDA:%d,%s,%" PRIu64 "\n", point->line, point->branch, point->count);
        uint64_t filler = filler_after(record, i);
        if (filler > 0)
            fprintf(out, "BRDA:%d,0" FILLER_BRANCH ",%" PRIu64 "\n", point->line, filler);
        found += 1 + (filler > 0);
        hit += point->count > 0 || filler > 0;
    }
    fprintf(out, "BRF:%d\nBRH:%d\n", found, hit);
}

static void write_lines(FILE *out, const Record *record) {
    int found = 0;
    int hit = 0;
    for (int i = 0; i < record->points.count; i++) {
        const Point *point = &record->points.items[i];
        if (*point->branch)
            continue;
        fprintf(out, "DA:%d,%" PRIu64 "\n", point->line, point->count);
        found++;
        hit += point->count > 0;
    }
    fprintf(out, "LF:%d\nLH:%d\n", found, hit);
}

void tracefile_write(FILE *out, const Tracefile *tracefile) {
    for (int i = 0; i < tracefile->count; i++) {
        const Record *record = &tracefile->items[i];
        if (!record->implementation)
            fputs("TN:\n", out);
        else
            fprintf(out, "TN:%s__%s\n", record->implementation, record->symbol);
        fprintf(out, "SF:%s\n", record->path);
        if (record->age == AGE_OLDER)
            fputs(OLDER_MARK "\n", out);
        else if (record->fingerprint)
            fprintf(out, FINGERPRINT_MARK "%s\n", record->fingerprint);
        if (record->has_branches)
            write_branches(out, record, tracefile->items + tracefile->count);
        write_lines(out, record);
        fputs("end_of_record\n", out);
    }
}

int point_compare(const void *left, const void *right) {
    const Point *a = left;
    const Point *b = right;
    return a->line != b->line ? a->line - b->line : strverscmp(a->branch, b->branch);
}

int group_of(const char *implementation, GroupNames names) {
    int group = 0;
    while (names[group] && (!implementation || strcmp(names[group], implementation) != 0))
        group++;
    return group;
}

static int record_compare(const void *left, const void *right, void *names) {
    const Record *a = left;
    const Record *b = right;
    int order = strcmp(a->path, b->path);
    order = order != 0 ? order
                       : group_of(a->implementation, names) - group_of(b->implementation, names);
    return order != 0 ? order : strcmp(a->symbol, b->symbol);
}

static uint64_t add(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static uint64_t lower(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static void join_points(Record *record, uint64_t (*join)(uint64_t, uint64_t)) {
    Point *points = record->points.items;
    int kept = 0;
    if (points)
        qsort(points, (size_t)record->points.count, sizeof *points, point_compare);
    for (int i = 0; points && i < record->points.count; i++) {
        if (kept > 0 && point_compare(&points[kept - 1], &points[i]) == 0)
            points[kept - 1].count = join(points[kept - 1].count, points[i].count);
        else
            points[kept++] = points[i];
    }
    record->points.count = kept;
}

/* `sorted` is left as it is. With no `names`, only the paths tell records apart. */
static Tracefile join_records(Workspace *workspace, const Tracefile *sorted, GroupNames names,
                              uint64_t (*join)(uint64_t, uint64_t)) {
    Tracefile joined = {0};
    for (int i = 0; i < sorted->count; i++) {
        const Record *record = &sorted->items[i];
        Record head = {*names ? record->implementation : NULL, *names ? record->symbol : "",
                       .path = record->path};
        if (joined.count == 0 ||
            record_compare(&joined.items[joined.count - 1], &head, (void *)names) != 0)
            APPEND(workspace, joined, head);
        Record *last = &joined.items[joined.count - 1];
        last->has_branches |= record->has_branches;
        if (record->age >= last->age) {
            last->age = record->age;
            last->fingerprint = record->fingerprint;
        }
        for (int k = 0; k < record->points.count; k++)
            APPEND(workspace, last->points, record->points.items[k]);
    }
    for (int i = 0; i < joined.count; i++)
        join_points(&joined.items[i], join);
    return joined;
}

void tracefile_tidy(Workspace *workspace, Tracefile *tracefile, GroupNames names) {
    if (tracefile->count > 0)
        qsort_r(tracefile->items, (size_t)tracefile->count, sizeof(Record), record_compare,
                (void *)names);
    *tracefile = join_records(workspace, tracefile, names, add);
}

Tracefile tracefile_weakest(Workspace *workspace, const Tracefile *tracefile) {
    return join_records(workspace, tracefile, (const char *[]){NULL}, lower);
}
