#include "reports/speed.h"

#include <string.h>

#include "reports/fields.h"

static double real_field(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* From the quickest run to the slowest, as a percentage of the median. */
static double spread_of(const json_t *timing) {
    double median = real_field(timing, "ms");
    double range = real_field(timing, "most_ms") - real_field(timing, "least_ms");
    return median > 0 ? 100 * range / median : 0;
}

void print_speed_heading(FILE *out, const json_t *report) {
    const json_t *copy = json_object_get(report, "copy");
    if (text_field(report, "why_not_gpu"))
        fprintf(out, "cuda is skipped (%s), so this times the reference\n",
                text_field(report, "why_not_gpu"));
    fprintf(out, "%s: a copy moves %.4g GB/s (spread %.0f%%); workloads of %lld elements\n",
            text_field(report, "device"), real_field(copy, "gb_per_s"), spread_of(copy),
            number_field(report, "elements"));
}

static void print_ours(FILE *out, const json_t *entry, const json_t *timing) {
    fprintf(out, "floor %8.3f ms  %s %8.3f ms ", real_field(entry, "floor_ms"),
            text_field(timing, "name"), real_field(timing, "ms"));
    if (number_field(timing, "runs") > 1)
        fprintf(out, "(spread %2.0f%%)", spread_of(timing));
    else
        fputs("(timed once)", out);
    fprintf(out, " %4.0f%% of floor", 100 * real_field(timing, "share"));
}

static void print_peer(FILE *out, const json_t *timing) {
    fprintf(out, "  %s", text_field(timing, "name"));
    if (text_field(timing, "problem"))
        fprintf(out, ": %s", text_field(timing, "problem"));
    else
        fprintf(out, " %.3f ms%s", real_field(timing, "ms"),
                json_is_true(json_object_get(timing, "agrees")) ? "" : " (other bits)");
}

void print_speed_entry(FILE *out, const json_t *report, const json_t *entry) {
    const json_t *entries = json_object_get(report, "measurements");
    const char *earlier =
        text_field(json_array_get(entries, json_array_size(entries) - 2), "symbol");
    if (!earlier || strcmp(earlier, text_field(entry, "symbol")) != 0)
        fprintf(out, "%s\n", text_field(entry, "symbol"));
    fprintf(out, "  %-10s ", text_field(entry, "shape"));
    if (text_field(entry, "problem"))
        fprintf(out, "%s: %s", text_field(entry, "status"), text_field(entry, "problem"));
    size_t i = 0;
    json_t *timing = NULL;
    json_array_foreach(json_object_get(entry, "timings"), i, timing) {
        if (i == 0)
            print_ours(out, entry, timing);
        else
            print_peer(out, timing);
    }
    fputc('\n', out);
}

void print_speed_summary(FILE *out, const json_t *report) {
    const json_t *summary = json_object_get(report, "summary");
    if (json_object_get(summary, "median_share"))
        fprintf(out, "The median share of the floor is %.0f%%.\n",
                100 * real_field(summary, "median_share"));
    if (json_object_get(summary, "speed_over_against"))
        fprintf(out, "The reference runs at %.2f times the speed of %s (geometric mean).\n",
                real_field(summary, "speed_over_against"), text_field(report, "against"));
    fprintf(out, "%lld timed, %lld failed, %lld skipped\n", number_field(summary, "timed"),
            number_field(summary, "failed"), number_field(summary, "skipped"));
}
