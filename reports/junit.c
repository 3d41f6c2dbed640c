#include "reports/junit.h"

#include <inttypes.h>
#include <string.h>

#include "base/text_buffer.h"
#include "reports/page/markup.h"
#include "reports/text.h"

/* The implementation's own finding, or else the spec's. NULL if there is neither. */
static const Finding *finding_for(const Result *result, const char *implementation) {
    for (int i = 0; i < result->findings.count; i++) {
        const char *blamed = result->findings.items[i].implementation;
        if (strcmp(blamed, implementation) == 0 || strcmp(blamed, SPEC_NAME) == 0)
            return &result->findings.items[i];
    }
    return NULL;
}

static void put_failure(const Writer *writer, const Result *result, const Verdict *verdict) {
    const Finding *finding = finding_for(result, verdict->implementation);
    TextBuffer *buffer = open_buffer(writer->workspace, result->symbol);
    if (finding)
        print_finding(buffer->stream, result, finding);
    html(writer, "<failure type=\"%s\" message=\"%s\">%s</failure>",
         finding                   ? fault_kind_name(finding->kind)
         : verdict->lacks_evidence ? "no-evidence"
                                   : "unavailable",
         finding ? finding->detail : verdict->reason,
         buffer_contents(writer->workspace, buffer, result->symbol).text);
}

static void put_result(const Writer *writer, const Result *result) {
    for (int i = 0; i < result->verdicts.count; i++) {
        const Verdict *verdict = &result->verdicts.items[i];
        html(writer, "    <testcase classname=\"%s\" name=\"%s.%s\" time=\"%s\">", result->kernel,
             result->symbol, verdict->implementation,
             FORMAT(writer, "%.3f", result->seconds / result->verdicts.count));
        if (verdict->status == STATUS_FAILED)
            put_failure(writer, result, verdict);
        else if (verdict->status == STATUS_SKIPPED)
            html(writer, "<skipped message=\"%s\"/>", verdict->reason);
        html(writer, "</testcase>\n");
    }
}

void print_junit(FILE *out, const CheckReport *report) {
    int failed = report->summary[STATUS_FAILED];
    int skipped = report->summary[STATUS_SKIPPED];
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites>\n"
            "  <testsuite name=\"lockstep\" tests=\"%d\" failures=\"%d\" errors=\"0\" "
            "skipped=\"%d\" time=\"%.3f\">\n"
            "    <properties><property name=\"seed\" value=\"%" PRIu64 "\"/></properties>\n",
            report->summary[STATUS_PASSED] + failed + skipped, failed, skipped, report->seconds,
            report->seed);
    const Writer writer = {out, workspace_new()};
    for (int i = 0; i < report->results.count; i++)
        put_result(&writer, report->results.items[i]);
    workspace_free(writer.workspace);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
