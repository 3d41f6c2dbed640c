#include "reports/speed.h"

#include <inttypes.h>
#include <string.h>

const char *const bench_status_names[] = {"redundant", "timed", "skipped", "failed", NULL};

#define IF_RUN(member) FIELD(SpeedTiming, member), WHEN(SpeedTiming, runs)

static const Field timing_fields[] = {
    {FIELD(SpeedTiming, name)},
    {OPTIONAL(SpeedTiming, problem)},
    {IF_RUN(ms)},
    {IF_RUN(least_ms)},
    {IF_RUN(most_ms)},
    {IF_RUN(runs)},
    {IF_RUN(wall_ms)},
    {IF_RUN(share)},
    {IF_RUN(agrees)},
    {0},
};

static const Field scalar_fields[] = {
    {FIELD(SpeedScalar, name)},
    {FIELD_AS("", SpeedScalar, value)},
    {0},
};

static const Field entry_fields[] = {
    {FIELD(SpeedEntry, kernel)},
    {FIELD(SpeedEntry, symbol)},
    {FIELD(SpeedEntry, shape)},
    {OPTIONAL(SpeedEntry, curve)},
    {OPTIONAL(SpeedEntry, length)},
    {FIELD(SpeedEntry, status), .words = bench_status_names},
    {OPTIONAL(SpeedEntry, problem)},
    {FIELD(SpeedEntry, lists), WHEN(SpeedEntry, is_timed)},
    {FIELD(SpeedEntry, bytes), WHEN(SpeedEntry, is_timed)},
    {OPTIONAL(SpeedEntry, sector_bytes)},
    {OPTIONAL(SpeedEntry, bytes_are_declared)},
    {MAP("scalars", SpeedEntry, scalars), .parts = scalar_fields, WHEN(SpeedEntry, scalars.count)},
    {FIELD(SpeedEntry, floor_ms), WHEN(SpeedEntry, is_timed)},
    {ITEMS(SpeedEntry, timings), .parts = timing_fields, WHEN(SpeedEntry, is_timed)},
    {0},
};

static const Field copy_fields[] = {
    {FIELD_AS("ms", SpeedReport, copy.ms)},
    {FIELD_AS("least_ms", SpeedReport, copy.least_ms)},
    {FIELD_AS("most_ms", SpeedReport, copy.most_ms)},
    {FIELD_AS("runs", SpeedReport, copy.runs)},
    {FIELD_AS("bytes", SpeedReport, copy_bytes)},
    {FIELD(SpeedReport, gb_per_s)},
    {0},
};

static const Field summary_fields[] = {
    {FIELD_AS("timed", SpeedReport, summary[BENCH_TIMED])},
    {FIELD_AS("skipped", SpeedReport, summary[BENCH_SKIPPED])},
    {FIELD_AS("failed", SpeedReport, summary[BENCH_FAILED])},
    {FIELD(SpeedReport, median_share), WHEN(SpeedReport, has_median)},
    {OPTIONAL(SpeedReport, speed_over_against)},
    {OPTIONAL(SpeedReport, speed_over_peers)},
    {OPTIONAL(SpeedReport, worst_speed)},
    {OPTIONAL(SpeedReport, worst_at)},
    {0},
};

const Field speed_fields[] = {
    {FIELD(SpeedReport, device)},         {FIELD(SpeedReport, on_gpu)},
    {FIELD(SpeedReport, elements)},       {GROUP("copy", copy_fields)},
    {OPTIONAL(SpeedReport, why_not_gpu)}, {OPTIONAL(SpeedReport, against)},
    {OPTIONAL(SpeedReport, cub_version)}, {ITEMS(SpeedReport, measurements), .parts = entry_fields},
    {GROUP("summary", summary_fields)},   {0},
};

/* From the quickest run to the slowest, as a percentage of the median. */
static double spread_of(const SpeedTiming *timing) {
    return timing->ms > 0 ? 100 * (timing->most_ms - timing->least_ms) / timing->ms : 0;
}

void print_speed_heading(FILE *out, const SpeedReport *report) {
    if (report->why_not_gpu)
        fprintf(out, "cuda is skipped (%s), so this times the reference\n", report->why_not_gpu);
    fprintf(out, "%s: a copy moves %.4g GB/s (spread %.0f%%); ", report->device, report->gb_per_s,
            spread_of(&report->copy));
    if (report->elements > 0)
        fprintf(out, "workloads of %" PRId64 " elements\n", report->elements);
    else
        fputs("saved cases\n", out);
    if (report->cub_version)
        fprintf(out, "The peer `cub` is CUB %s.\n", report->cub_version);
}

static void print_ours(FILE *out, const SpeedEntry *entry, const SpeedTiming *timing) {
    fprintf(out, "floor %8.3f ms  %s %8.3f ms ", entry->floor_ms, timing->name, timing->ms);
    if (timing->runs > 1)
        fprintf(out, "(spread %2.0f%%)", spread_of(timing));
    else
        fputs("(timed once)", out);
    fprintf(out, " %4.0f%% of floor", 100 * timing->share);
    if (entry->bytes_are_declared)
        fputs(" (of whole arrays)", out);
    if (entry->sector_bytes > entry->bytes + entry->bytes / 20)
        fprintf(out, " (sectors allow %.0f%%)",
                100 * (double)entry->bytes / (double)entry->sector_bytes);
}

void print_speed_entry(FILE *out, const SpeedReport *report) {
    const SpeedEntry *entry = &report->measurements.items[report->measurements.count - 1];
    if (report->measurements.count == 1 || strcmp(entry[-1].symbol, entry->symbol) != 0)
        fprintf(out, "%s\n", entry->symbol);
    fprintf(out, "  %-16s ", entry->shape);
    if (entry->problem)
        fprintf(out, "%s: %s", bench_status_names[entry->status], entry->problem);
    for (int i = 0; i < entry->timings.count; i++) {
        const SpeedTiming *timing = &entry->timings.items[i];
        if (i == 0)
            print_ours(out, entry, timing);
        else if (timing->problem)
            fprintf(out, "  %s: %s", timing->name, timing->problem);
        else
            fprintf(out, "  %s %.3f ms%s", timing->name, timing->ms,
                    timing->agrees ? "" : " (other bits)");
    }
    for (int i = 0; i < entry->scalars.count; i++)
        fprintf(out, "%s%s=%s", i == 0 ? "  with " : ", ", entry->scalars.items[i].name,
                entry->scalars.items[i].value);
    fputc('\n', out);
}

void print_speed_summary(FILE *out, const SpeedReport *report) {
    if (report->has_median)
        fprintf(out, "The median share of the floor is %.0f%%.\n", 100 * report->median_share);
    if (report->worst_at)
        fprintf(out,
                "%s runs at %.2f times the speed of %s (geometric mean), and at worst %.2f: %s.\n",
                report->on_gpu ? "CUDA" : "The reference",
                report->against ? report->speed_over_against : report->speed_over_peers,
                report->against ? report->against : "the best peer", report->worst_speed,
                report->worst_at);
    fprintf(out, "%d timed, %d failed, %d skipped\n", report->summary[BENCH_TIMED],
            report->summary[BENCH_FAILED], report->summary[BENCH_SKIPPED]);
}
