#include "reports/text.h"

#include <stdbool.h>
#include <string.h>

#include "reports/fields.h"

void print_heading(FILE *out, const json_t *report) {
    fprintf(out, "seed %lld\n", number_field(report, "seed"));
    const char *name = NULL;
    json_t *implementation = NULL;
    json_object_foreach(json_object_get(report, "implementations"), name, implementation) {
        const char *about = text_field(implementation, "about");
        const char *state = json_is_true(json_object_get(implementation, "available")) ? ""
                            : json_is_true(json_object_get(implementation, "required"))
                                ? "required, but not available: "
                                : "skipped: ";
        if (about)
            fprintf(out, "%s: %s%s\n", name, state, about);
    }
}

static void print_members(FILE *out, json_t *object, const char *separator) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value)
        fprintf(out, "    %s%s%s\n", name, separator, json_string_value(value));
}

/* One side of a difference, in columns as wide as both sides need. Returns the column at which the
 * differing element starts. */
static int print_excerpt(FILE *out, const json_t *difference, const char *side, const char *label) {
    const json_t *expected = json_object_get(difference, "expected");
    const json_t *actual = json_object_get(difference, "actual");
    long long start = number_field(difference, "excerpt_start");
    size_t count = json_array_size(expected);
    int column = fprintf(out, "    %-9s [%s", label, start > 0 ? "..., " : "");
    int marked = 0;
    for (size_t i = 0; i < count; i++) {
        size_t widths[] = {json_string_length(json_array_get(expected, i)),
                           json_string_length(json_array_get(actual, i))};
        column += fprintf(out, "%s%*s", i > 0 ? ", " : "", (int)widths[widths[1] > widths[0]],
                          json_string_value(json_array_get(json_object_get(difference, side), i)));
        if (start + (long long)i == number_field(difference, "index"))
            marked = column;
    }
    fprintf(out, "%s]\n",
            start + (long long)count < number_field(difference, "length") ? ", ..." : "");
    return marked;
}

static void print_difference(FILE *out, const json_t *finding, const json_t *difference) {
    const char *kind = text_field(finding, "kind");
    bool is_test = strcmp(kind, "test") == 0;
    fprintf(out, "  %s", text_field(difference, "argument"));
    if (json_object_get(difference, "row"))
        fprintf(out, "[%lld]", number_field(difference, "row"));
    fputs(":\n", out);
    print_excerpt(out, difference, "expected",
                  is_test                              ? "listed"
                  : strcmp(kind, "changed-input") == 0 ? "before"
                                                       : "spec");
    int column = print_excerpt(out, difference, "actual",
                               is_test ? "spec" : text_field(finding, "implementation"));
    fprintf(out, "%*s\n", column, "^");
}

static void print_indented(FILE *out, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        fprintf(out, "    %.*s\n", length, text);
        text += length + (text[length] == '\n');
    }
}

void print_finding(FILE *out, const json_t *result, const json_t *finding) {
    const char *types = text_field(result, "types");
    const char *implementation = text_field(finding, "implementation");
    fprintf(out, "FAILED %s (kernel %s%s%s)\n", text_field(result, "symbol"),
            text_field(result, "kernel"), *types ? ", " : "", types);
    if (strcmp(implementation, "spec") == 0)
        fprintf(out, "  fault of the spec [%s]: ", text_field(finding, "kind"));
    else
        fprintf(out, "  %s versus spec [%s]: ", implementation, text_field(finding, "kind"));
    fprintf(out, "%s\n", text_field(finding, "detail"));
    if (json_is_true(json_object_get(finding, "flaky")))
        fputs("  flaky: it did not happen again in a fresh process, so it may be a race\n", out);
    if (text_field(finding, "case"))
        fprintf(out, "  input (%s):\n", text_field(finding, "case"));
    print_members(out, json_object_get(finding, "lists"), ": ");
    print_members(out, json_object_get(finding, "inputs"), " = ");
    if (json_object_get(finding, "difference"))
        print_difference(out, finding, json_object_get(finding, "difference"));
    if (text_field(finding, "printed")) {
        fputs("  it printed:\n", out);
        print_indented(out, text_field(finding, "printed"));
    }
    if (text_field(finding, "not_saved"))
        fprintf(out, "  not saved: %s\n", text_field(finding, "not_saved"));
    if (text_field(finding, "replay"))
        fprintf(out, "  replay: %s\n", text_field(finding, "replay"));
}

static void print_vectors(FILE *out, const json_t *vectors) {
    json_t *invalid = json_object_get(vectors, "invalid");
    const char *name = NULL;
    json_t *reason = NULL;
    json_object_foreach(invalid, name, reason)
        fprintf(out, "invalid vector: %s: %s\n", name, json_string_value(reason));
    fprintf(out, "vectors: %lld cases in %lld runs, and %zu invalid\n",
            number_field(vectors, "cases"), number_field(vectors, "runs"),
            json_object_size(invalid));
}

static void print_known(FILE *out, const json_t *known, const json_t *counts) {
    size_t i = 0;
    size_t elsewhere = 0;
    json_t *entry = NULL;
    json_array_foreach(json_object_get(known, "entries"), i, entry) elsewhere +=
        number_field(entry, "specializations") == 0;
    /* With a few kernels chosen, most entries are for others, and naming them is only noise. */
    bool name_all = elsewhere <= 3;
    json_array_foreach(json_object_get(known, "entries"), i, entry) {
        bool applied = number_field(entry, "specializations") > 0;
        if (number_field(entry, "excused") == 0 && (applied || name_all))
            fprintf(out, "%s:%lld: the entry for %s excused nothing%s\n", text_field(known, "file"),
                    number_field(entry, "line"), text_field(entry, "kernel"),
                    applied ? "" : ": it matches no kernel that was checked");
    }
    if (!name_all)
        fprintf(out, "%s: %zu entries excused nothing: they match no kernel that was checked\n",
                text_field(known, "file"), elsewhere);
    fprintf(out,
            "known differences: %lld cases excused, and %lld more not run after an excused "
            "crash or hang\n",
            number_field(counts, "excused"), number_field(counts, "avoided"));
}

/* One line for each fault, and one for each finding that is related to it. */
static void print_fault_list(FILE *out, const json_t *report) {
    size_t i = 0;
    json_t *result = NULL;
    json_array_foreach(json_object_get(report, "results"), i, result) {
        size_t k = 0;
        json_t *finding = NULL;
        json_array_foreach(json_object_get(result, "findings"), k, finding) {
            const char *file = text_field(finding, "file");
            fprintf(out, "%s%s: %s [%s]%s: %s\n",
                    json_is_true(json_object_get(finding, "related")) ? "  related: " : "",
                    text_field(result, "symbol"), text_field(finding, "implementation"),
                    text_field(finding, "kind"),
                    json_is_true(json_object_get(finding, "flaky")) ? ", flaky" : "",
                    file ? file : "not saved");
        }
    }
}

static void print_campaign(FILE *out, const json_t *report, const json_t *campaign) {
    double seconds = json_real_value(json_object_get(campaign, "seconds"));
    fprintf(out,
            "%s%lld runs in %.0f s on %lld of %lld specializations: %lld edges, %lld features\n",
            json_is_true(json_object_get(campaign, "stopped")) ? "stopped early: " : "",
            number_field(campaign, "runs"), seconds, number_field(campaign, "visited"),
            number_field(campaign, "specializations"), number_field(campaign, "edges"),
            number_field(campaign, "features"));
    if (text_field(campaign, "write_error"))
        fprintf(out, "not all could be saved in %s: %s\n", text_field(campaign, "folder"),
                text_field(campaign, "write_error"));
    if (number_field(campaign, "resolved") > 0)
        fprintf(out, "%lld earlier findings no longer fail, and were moved to %s/resolved\n",
                number_field(campaign, "resolved"), text_field(campaign, "folder"));
    fprintf(out, "distinct faults: %lld\n", number_field(campaign, "faults"));
    print_fault_list(out, report);
}

/* The heading explains an implementation that is not available. This is for one that is, and that
 * still did not run somewhere. */
static void print_not_run(FILE *out, const json_t *report) {
    const char *name = NULL;
    json_t *implementation = NULL;
    json_object_foreach(json_object_get(report, "implementations"), name, implementation) {
        const char *symbol = NULL;
        const char *reason = NULL;
        int count = 0;
        size_t i = 0;
        json_t *result = NULL;
        json_array_foreach(json_object_get(report, "results"), i, result) {
            const json_t *outcome =
                json_object_get(json_object_get(result, "implementations"), name);
            if (text_field(outcome, "reason") && count++ == 0) {
                symbol = text_field(result, "symbol");
                reason = text_field(outcome, "reason");
            }
        }
        if (count > 0 && json_is_true(json_object_get(implementation, "available")))
            fprintf(out, "%s did not run on %d specialization%s (%s: %s)\n", name, count,
                    count == 1 ? "" : "s", symbol, reason);
    }
}

void print_summary(FILE *out, const json_t *report) {
    const json_t *counts = json_object_get(report, "counts");
    const json_t *summary = json_object_get(report, "summary");
    if (json_object_get(report, "campaign"))
        print_campaign(out, report, json_object_get(report, "campaign"));
    else if (number_field(counts, "drawn") > 0)
        fprintf(out, "%lld cases drawn in %.1f s, of which %lld were dropped as over budget\n",
                number_field(counts, "drawn"), json_real_value(json_object_get(report, "seconds")),
                number_field(counts, "dropped"));
    if (number_field(counts, "ensures_skipped") > 0)
        fprintf(out, "%lld cases were compared without `ensures`, which was over budget\n",
                number_field(counts, "ensures_skipped"));
    if (json_object_get(report, "vectors"))
        print_vectors(out, json_object_get(report, "vectors"));
    if (json_object_get(json_object_get(report, "implementations"), "against"))
        fprintf(out,
                "freedom: %lld cases differed in the bits of a NaN, %lld in the order of ties, and "
                "%lld were too large to judge\n",
                number_field(counts, "nan_bits"), number_field(counts, "ties"),
                number_field(counts, "undecided"));
    if (json_object_get(report, "known"))
        print_known(out, json_object_get(report, "known"), counts);
    print_not_run(out, report);
    fprintf(out, "%lld passed, %lld failed, %lld skipped\n", number_field(summary, "passed"),
            number_field(summary, "failed"), number_field(summary, "skipped"));
}
