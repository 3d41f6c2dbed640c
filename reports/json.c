#include "reports/json.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/source.h"
#include "base/text_buffer.h"
#include "harness/results.h"
#include "reports/coverage/report.h"
#include "reports/score.h"
#include "reports/speed.h"

enum {
    LARGEST_REPORT = 1 << 28
};

static const struct {
    const char *name;
    const Field *fields;
    size_t size;
} kinds[REPORT_KIND_COUNT] = {
    [REPORT_CHECK] = {"check", check_fields, sizeof(CheckReport)},
    [REPORT_FUZZ] = {"fuzz", check_fields, sizeof(CheckReport)},
    [REPORT_COVERAGE] = {"coverage", coverage_fields, sizeof(CoverageReport)},
    [REPORT_MUTATE] = {"mutate", mutation_fields, sizeof(MutationReport)},
    [REPORT_BENCH] = {"bench", speed_fields, sizeof(SpeedReport)},
};

typedef struct Heading {
    int format;
    const char *report;
    bool unfinished;
} Heading;

static const Field heading_fields[] = {
    {FIELD(Heading, format)}, {FIELD(Heading, report)}, {OPTIONAL(Heading, unfinished)}, {0}};

const char *report_name(ReportKind kind) {
    return kinds[kind].name;
}

void print_json(FILE *out, const json_t *json) {
    json_dumpf(json, out, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', out);
}

void save_report(Workspace *workspace, const char *path, ReportKind kind, const void *report) {
    if (!path)
        return;
    json_t *json =
        fields_to_json(heading_fields, &(Heading){REPORT_FORMAT, .report = kinds[kind].name});
    json_object_update_new(json, fields_to_json(kinds[kind].fields, report));
    json_keep(workspace, json);
    TextBuffer *buffer = open_buffer(workspace, path);
    print_json(buffer->stream, json);
    TextFile file = buffer_contents(workspace, buffer, path);
    if (!replace_file(path, file.text, file.size))
        reject(workspace, (Position){0}, "cannot write %s: %s", path, strerror(errno));
}

/* What is to stand in place of an earlier report, or NULL if the file is none. */
static const char *unfinished_text(Workspace *workspace, TextFile file) {
    if (strncmp(file.text, "<?xml", 5) == 0 && strstr(file.text, "<testsuite name=\"lockstep\""))
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<testsuites><testsuite name=\"lockstep\" tests=\"1\" failures=\"0\" errors=\"1\">"
               "<testcase classname=\"lockstep\" name=\"run\"><error message=\"it did not "
               "finish\"/>"
               "</testcase></testsuite></testsuites>\n";
    json_t *json = json_loadb(file.text, file.size, 0, NULL);
    json_keep(workspace, json);
    const char *name = json_string_value(json_object_get(json, "report"));
    for (ReportKind kind = 0; name && kind < REPORT_KIND_COUNT; kind++)
        if (strcmp(name, kinds[kind].name) == 0)
            return workspace_format(workspace,
                                    "{\"format\": %d, \"report\": \"%s\", \"unfinished\": true}\n",
                                    REPORT_FORMAT, name);
    return NULL;
}

void mark_unfinished(Workspace *workspace, const char *path) {
    TextFile file = read_file(workspace, path);
    const char *text = file.text ? unfinished_text(workspace, file) : NULL;
    /* On a full disk, or in a folder that is not ours, only one of the last two may work. */
    if (text && !replace_file(path, text, strlen(text)) && truncate(path, 0) != 0)
        unlink(path);
}

const void *load_report(Workspace *workspace, const char *path, ReportKind *kind) {
    const Source *source = source_read(workspace, path, LARGEST_REPORT);
    const Position whole = {source, 0, 0};
    json_error_t error;
    json_t *json = json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        reject(workspace, whole, "this is not JSON: at line %d, %s", error.line, error.text);
    json_keep(workspace, json);
    Heading heading = {.report = ""};
    if (json_object_get(json, "report"))
        fields_from_json(workspace, whole, heading_fields, json, &heading);
    for (*kind = 0; *kind < REPORT_KIND_COUNT; ++*kind) {
        if (strcmp(heading.report, kinds[*kind].name) != 0)
            continue;
        if (heading.format != REPORT_FORMAT)
            reject(workspace, whole, "this version of Lockstep reads only format %d of this report",
                   REPORT_FORMAT);
        if (heading.unfinished)
            return NULL;
        void *report = workspace_allocate(workspace, 1, kinds[*kind].size);
        fields_from_json(workspace, whole, kinds[*kind].fields, json, report);
        if (*kind == REPORT_FUZZ && !((const CheckReport *)report)->campaign)
            reject(workspace, whole, "`campaign` is missing");
        return report;
    }
    reject(workspace, whole, "this is no report of check, replay, fuzz, coverage, mutate or bench");
}
