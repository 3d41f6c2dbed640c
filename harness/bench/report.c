#include "harness/bench/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/finding.h"

#define BENCH_NAME(id, name) name,
static const char *const status_names[] = {BENCH_STATUSES(BENCH_NAME)};
#undef BENCH_NAME

static json_t *describe_times(const Timing *timing) {
    return json_pack("{s:f, s:f, s:f, s:i}", "ms", timing->median, "least_ms", timing->least,
                     "most_ms", timing->most, "runs", timing->runs);
}

json_t *bench_report_start(const BenchPlan *plan, const Ceiling *ceiling) {
    json_t *copy = describe_times(&ceiling->copy);
    json_object_set_new(copy, "bytes", json_integer((json_int_t)ceiling->bytes));
    json_object_set_new(copy, "gb_per_s",
                        json_real((double)ceiling->bytes / ceiling->copy.median / 1e6));
    json_t *report =
        json_pack("{s:i, s:s, s:o, s:b, s:I, s:o}", "format", BENCH_FORMAT, "report", "bench",
                  "device", json_text(ceiling->device), "on_gpu", ceiling->on_gpu, "elements",
                  (json_int_t)plan->elements, "copy", copy);
    if (!ceiling->on_gpu && !plan->on_cpu)
        json_object_set_new(report, "why_not_gpu", json_text(ceiling->why_not_gpu));
    if (plan->against)
        json_object_set_new(report, "against", json_text(plan->against));
    json_object_set_new(report, "measurements", json_array());
    return report;
}

static json_t *describe_timing(const Timing *timing, double floor) {
    json_t *item = json_pack("{s:s}", "name", timing->name);
    if (timing->runs == 0) {
        json_object_set_new(item, "problem", json_text(timing->problem));
        return item;
    }
    json_object_update_new(item, describe_times(timing));
    /* A clock may be too coarse to see a very short call. */
    json_object_update_new(item, json_pack("{s:f, s:f, s:b}", "wall_ms", timing->wall, "share",
                                           timing->median > 0 ? floor / timing->median : 0.0,
                                           "agrees", timing->agrees));
    return item;
}

const json_t *bench_report_add(json_t *report, const Ceiling *ceiling, const Target *target,
                               BenchShape shape, const Measurement *measurement) {
    json_t *entry = json_pack("{s:s, s:s, s:s, s:s}", "kernel", target->kernel->name, "symbol",
                              target->specialization->symbol, "shape",
                              measurement->shaped ? shape_names[shape] : "flat", "status",
                              status_names[measurement->status]);
    json_array_append_new(json_object_get(report, "measurements"), entry);
    if (measurement->status != BENCH_TIMED) {
        json_object_set_new(entry, "problem", json_text(measurement->problem));
        return entry;
    }
    double floor = ceiling->copy.median * (double)measurement->bytes / (double)ceiling->bytes;
    json_t *timings = json_array();
    for (int i = 0; i < measurement->timing_count; i++)
        json_array_append_new(timings, describe_timing(&measurement->timings[i], floor));
    json_object_update_new(
        entry, json_pack("{s:I, s:I, s:f, s:o}", "lists", (json_int_t)measurement->lists, "bytes",
                         (json_int_t)measurement->bytes, "floor_ms", floor, "timings", timings));
    return entry;
}

static double timing_field(const json_t *entry, size_t contestant, const char *key) {
    const json_t *timing = json_array_get(json_object_get(entry, "timings"), contestant);
    return json_number_value(json_object_get(timing, key));
}

static json_int_t count_with_status(const json_t *entries, BenchStatus status) {
    json_int_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *name = json_object_get(json_array_get(entries, i), "status");
        count += strcmp(json_string_value(name), status_names[status]) == 0;
    }
    return count;
}

void bench_report_finish(Workspace *workspace, json_t *report) {
    const json_t *entries = json_object_get(report, "measurements");
    json_t *summary = json_object();
    json_object_set_new(report, "summary", summary);
    for (BenchStatus status = BENCH_TIMED; status <= BENCH_FAILED; status++)
        json_object_set_new(summary, status_names[status],
                            json_integer(count_with_status(entries, status)));

    LIST(double) shares = {0};
    double logarithms = 0;
    int pairs = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double ours = timing_field(entry, 0, "ms");
        double theirs = timing_field(entry, 1, "ms");
        if (ours > 0)
            APPEND(workspace, shares, timing_field(entry, 0, "share"));
        if (ours > 0 && theirs > 0) {
            logarithms += log(theirs / ours);
            pairs++;
        }
    }
    if (shares.count > 0)
        json_object_set_new(summary, "median_share",
                            json_real(sort_for_median(shares.items, shares.count)));
    if (pairs > 0 && json_object_get(report, "against"))
        json_object_set_new(summary, "speed_over_against", json_real(exp(logarithms / pairs)));
}
