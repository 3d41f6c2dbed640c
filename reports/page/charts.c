/* The fuzzer's coverage over time, and the benchmark's shares of the floor. */
#include <inttypes.h>
#include <string.h>

#include "reports/page/page.h"

enum {
    LEFT = 64,
    TOP = 24,
    WIDTH = 360,
    HEIGHT = 150,
    MOST_UNFOLDED_BARS = 40
};

static double count_of(const CoverageSample *sample, bool edges) {
    return (double)(edges ? sample->edges : sample->features);
}

static double fraction(double part, double whole) {
    return part > 0 && whole > 0 ? (part < whole ? part / whole : 1) : 0;
}

static const char *duration_text(const Writer *writer, double seconds) {
    return seconds < 120    ? FORMAT(writer, "%.3g s", seconds)
           : seconds < 7200 ? FORMAT(writer, "%.3g min", seconds / 60)
                            : FORMAT(writer, "%.3g h", seconds / 3600);
}

static void put_curve(const Writer *writer, const CampaignReport *campaign, bool edges) {
    const CoverageSample *history = campaign->history.items;
    int count = campaign->history.count;
    const char *key = edges ? "edges" : "features";
    double end = history[count - 1].seconds;
    double top = 0;
    for (int i = 0; i < count; i++)
        top = top < count_of(&history[i], edges) ? count_of(&history[i], edges) : top;
    html(writer,
         "<svg viewBox='0 0 456 200' role=img aria-label='%s over time'>"
         "<text x=64 y=12 class=title>%s</text>\n",
         key, key);
    for (int half = 0; half <= 2; half++) {
        int y = TOP + HEIGHT - half * HEIGHT / 2;
        html(writer, "<path class=rule d='%s'/><text x=56 y='%s' text-anchor=end>%s</text>",
             FORMAT(writer, "M%d %dh%d", LEFT, y, WIDTH), FORMAT(writer, "%d", y + 4),
             half == 1 ? "" : FORMAT(writer, "%.0f", top * half / 2));
        html(writer, "<text x='%s' y=192 text-anchor=middle>%s</text>\n",
             FORMAT(writer, "%d", LEFT + half * WIDTH / 2), duration_text(writer, end * half / 2));
    }
    html(writer, "<polyline points='");
    for (int i = 0; i < count; i++)
        html(writer, "%s",
             FORMAT(writer, "%.1f,%.1f ", LEFT + WIDTH * fraction(history[i].seconds, end),
                    TOP + HEIGHT * (1 - fraction(count_of(&history[i], edges), top))));
    html(writer, "'/></svg>\n");
}

void put_fuzzing_chart(const Writer *writer, const CampaignReport *campaign) {
    html(writer, "<p>%s</p>\n",
         FORMAT(writer, "%" PRId64 " runs in %s reached %d of %d specializations.", campaign->runs,
                duration_text(writer, campaign->seconds), campaign->visited,
                campaign->specializations));
    if (campaign->history.count < 2)
        return;
    html(writer, "<div class=curves>\n");
    put_curve(writer, campaign, true);
    put_curve(writer, campaign, false);
    html(writer,
         "</div>\n<p class=note>libFuzzer's counts, summed over the specializations. An edge "
         "is a branch of the code; a feature also tells apart how often it was taken.</p>\n");
}

static void put_bars(const Writer *writer, const SpeedEntry *entry) {
    if (entry->problem)
        html(writer, "<tr><td>%s<td colspan=4 class='%s'>%s: %s\n", entry->shape,
             entry->status == BENCH_SKIPPED ? "note" : "unmet", bench_status_names[entry->status],
             entry->problem);
    for (int i = 0; i < entry->timings.count; i++) {
        const SpeedTiming *timing = &entry->timings.items[i];
        html(writer, "<tr class=%s><td>%s<td>%s", i == 0 ? "ours" : "peer",
             i == 0 ? entry->shape : "", timing->name);
        if (timing->runs == 0)
            html(writer, "<td colspan=3 class=note>%s\n", timing->problem);
        else
            html(writer, "<td class=track><div style='width:%s%%'></div><td>%s%%<td>%s ms%s\n",
                 FORMAT(writer, "%.1f", 100 * fraction(timing->share, 1)),
                 FORMAT(writer, "%.*f", timing->share < 0.1 ? 2 : 0, 100 * timing->share),
                 FORMAT(writer, "%.4g", timing->ms), timing->agrees ? "" : ", other bits");
    }
    for (int i = 0; i < entry->scalars.count; i++)
        html(writer, i == 0 ? "<tr class=peer><td><td colspan=4>%s=%s" : ", %s=%s",
             entry->scalars.items[i].name, entry->scalars.items[i].value);
    if (entry->bytes_are_declared)
        html(writer, "<tr class=peer><td><td colspan=4>This floor counts every array whole.\n");
}

void put_speed_chart(const Writer *writer, const SpeedReport *report) {
    html(writer,
         "<p>%s, %s. A full bar is the floor: the time to move the bytes that the definition "
         "touches, once, at the speed of a copy, %s GB/s.</p>\n",
         report->device,
         report->elements > 0 ? FORMAT(writer, "%" PRId64 " elements", report->elements)
                              : "saved cases",
         FORMAT(writer, "%.4g", report->gb_per_s));
    if (report->why_not_gpu)
        html(writer, "<p class=note>cuda was skipped (%s), so this is the reference.</p>\n",
             report->why_not_gpu);
    if (report->cub_version)
        html(writer, "<p class=note>The peer cub is CUB %s.</p>\n", report->cub_version);
    put_speed_curves(writer, report);
    const SpeedEntry *entries = report->measurements.items;
    int count = report->measurements.count;
    html(writer, "<details %s><summary>Measurements (%s)</summary><table class=bars>\n",
         count <= MOST_UNFOLDED_BARS ? "open" : "", FORMAT(writer, "%d", count));
    for (int i = 0; i < count; i++) {
        if (i == 0 || strcmp(entries[i].symbol, entries[i - 1].symbol) != 0)
            html(writer, "<tr><th colspan=5>%s\n", entries[i].symbol);
        put_bars(writer, &entries[i]);
    }
    html(writer, "</table></details>\n");
}
