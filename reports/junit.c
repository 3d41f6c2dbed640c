#include "reports/junit.h"

#include <stdlib.h>
#include <string.h>

#include "reports/fields.h"
#include "reports/text.h"

/* XML cannot hold control characters, U+FFFE or U+FFFF, even escaped. */
static void put_escaped(FILE *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++) {
        if (strchr("<>&\"'", *at)) {
            fprintf(out, "&#%d;", *at);
        } else if (at[0] == 0xef && at[1] == 0xbf && at[2] >= 0xbe) {
            fputc('?', out);
            at += 2;
        } else {
            fputc(*at < ' ' && *at != '\n' && *at != '\t' ? '?' : *at, out);
        }
    }
}

static void put_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    put_escaped(out, value);
    fputc('"', out);
}

/* The implementation's own finding, or else the spec's. NULL if there is neither. */
static const json_t *finding_for(const json_t *result, const char *implementation) {
    size_t i = 0;
    json_t *finding = NULL;
    json_array_foreach(json_object_get(result, "findings"), i, finding) {
        const char *blamed = text_field(finding, "implementation");
        if (strcmp(blamed, implementation) == 0 || strcmp(blamed, "spec") == 0)
            return finding;
    }
    return NULL;
}

static void put_failure(FILE *out, const json_t *result, const json_t *finding,
                        const char *reason) {
    fputs("<failure", out);
    put_attribute(out, "type", finding ? text_field(finding, "kind") : "unavailable");
    put_attribute(out, "message", finding ? text_field(finding, "detail") : reason);
    fputc('>', out);
    char *text = NULL;
    size_t size = 0;
    FILE *page = finding ? open_memstream(&text, &size) : NULL;
    if (page) {
        print_finding(page, result, finding);
        fclose(page);
    }
    put_escaped(out, text);
    free(text);
    fputs("</failure>", out);
}

static void put_result(FILE *out, const json_t *result) {
    json_t *implementations = json_object_get(result, "implementations");
    double seconds = json_real_value(json_object_get(result, "seconds"));
    const char *name = NULL;
    json_t *outcome = NULL;
    json_object_foreach(implementations, name, outcome) {
        fputs("    <testcase", out);
        put_attribute(out, "classname", text_field(result, "kernel"));
        fputs(" name=\"", out);
        put_escaped(out, text_field(result, "symbol"));
        fprintf(out, ".%s\" time=\"%.3f\">", name,
                seconds / (double)json_object_size(implementations));
        if (strcmp(text_field(outcome, "status"), "failed") == 0) {
            put_failure(out, result, finding_for(result, name), text_field(outcome, "reason"));
        } else if (strcmp(text_field(outcome, "status"), "skipped") == 0) {
            fputs("<skipped", out);
            put_attribute(out, "message", text_field(outcome, "reason"));
            fputs("/>", out);
        }
        fputs("</testcase>\n", out);
    }
}

void print_junit(FILE *out, const json_t *report) {
    const json_t *summary = json_object_get(report, "summary");
    long long failed = number_field(summary, "failed");
    long long skipped = number_field(summary, "skipped");
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites>\n"
            "  <testsuite name=\"lockstep\" tests=\"%lld\" failures=\"%lld\" errors=\"0\" "
            "skipped=\"%lld\" time=\"%.3f\">\n"
            "    <properties><property name=\"seed\" value=\"%lld\"/></properties>\n",
            number_field(summary, "passed") + failed + skipped, failed, skipped,
            json_real_value(json_object_get(report, "seconds")), number_field(report, "seed"));
    size_t i = 0;
    json_t *result = NULL;
    json_array_foreach(json_object_get(report, "results"), i, result) put_result(out, result);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
