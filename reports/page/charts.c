/* The fuzzer's coverage over time, and the benchmark's shares of the floor. */
#include <string.h>

#include "reports/fields.h"
#include "reports/page/page.h"

enum {
    LEFT = 64,
    TOP = 24,
    WIDTH = 360,
    HEIGHT = 150,
    MOST_UNFOLDED_BARS = 40
};

static double real_field(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static double fraction(double part, double whole) {
    return part > 0 && whole > 0 ? (part < whole ? part / whole : 1) : 0;
}

static const char *duration_text(const Sheet *sheet, double seconds) {
    return seconds < 120    ? FORMAT(sheet, "%.3g s", seconds)
           : seconds < 7200 ? FORMAT(sheet, "%.3g min", seconds / 60)
                            : FORMAT(sheet, "%.3g h", seconds / 3600);
}

static void put_curve(const Sheet *sheet, const json_t *history, const char *key) {
    size_t count = json_array_size(history);
    double end = real_field(json_array_get(history, count - 1), "seconds");
    double top = 0;
    for (size_t i = 0; i < count; i++)
        if (top < real_field(json_array_get(history, i), key))
            top = real_field(json_array_get(history, i), key);
    html(sheet,
         "<svg viewBox='0 0 456 200' role=img aria-label='%s over time'>"
         "<text x=64 y=12 class=title>%s</text>\n",
         key, key);
    for (int half = 0; half <= 2; half++) {
        int y = TOP + HEIGHT - half * HEIGHT / 2;
        html(sheet, "<path class=rule d='%s'/><text x=56 y='%s' text-anchor=end>%s</text>",
             FORMAT(sheet, "M%d %dh%d", LEFT, y, WIDTH), FORMAT(sheet, "%d", y + 4),
             half == 1 ? "" : FORMAT(sheet, "%.0f", top * half / 2));
        html(sheet, "<text x='%s' y=192 text-anchor=middle>%s</text>\n",
             FORMAT(sheet, "%d", LEFT + half * WIDTH / 2), duration_text(sheet, end * half / 2));
    }
    html(sheet, "<polyline points='");
    for (size_t i = 0; i < count; i++) {
        const json_t *moment = json_array_get(history, i);
        html(sheet, "%s",
             FORMAT(sheet, "%.1f,%.1f ",
                    LEFT + WIDTH * fraction(real_field(moment, "seconds"), end),
                    TOP + HEIGHT * (1 - fraction(real_field(moment, key), top))));
    }
    html(sheet, "'/></svg>\n");
}

void put_fuzzing_chart(const Sheet *sheet, const json_t *campaign) {
    html(sheet, "<p>%s</p>\n",
         FORMAT(sheet, "%lld runs in %s reached %lld of %lld specializations.",
                number_field(campaign, "runs"),
                duration_text(sheet, real_field(campaign, "seconds")),
                number_field(campaign, "visited"), number_field(campaign, "specializations")));
    const json_t *history = json_object_get(campaign, "history");
    if (json_array_size(history) < 2)
        return;
    html(sheet, "<div class=curves>\n");
    put_curve(sheet, history, "edges");
    put_curve(sheet, history, "features");
    html(sheet,
         "</div>\n<p class=note>libFuzzer's counts, summed over the specializations. An edge "
         "is a branch of the code; a feature also tells apart how often it was taken.</p>\n");
}

static void put_bars(const Sheet *sheet, const json_t *entry, const json_t *earlier) {
    const char *symbol = text_or_nothing(entry, "symbol");
    if (strcmp(symbol, text_or_nothing(earlier, "symbol")) != 0)
        html(sheet, "<tr><th colspan=5>%s\n", symbol);
    if (text_field(entry, "problem"))
        html(sheet, "<tr><td>%s<td colspan=4 class='%s'>%s: %s\n", text_field(entry, "shape"),
             strcmp(text_or_nothing(entry, "status"), "skipped") == 0 ? "note" : "unmet",
             text_field(entry, "status"), text_field(entry, "problem"));
    const json_t *timings = json_object_get(entry, "timings");
    for (size_t i = 0; i < json_array_size(timings); i++) {
        const json_t *timing = json_array_get(timings, i);
        html(sheet, "<tr class=%s><td>%s<td>%s", i == 0 ? "ours" : "peer",
             i == 0 ? text_field(entry, "shape") : "", text_field(timing, "name"));
        if (text_field(timing, "problem")) {
            html(sheet, "<td colspan=3 class=note>%s\n", text_field(timing, "problem"));
            continue;
        }
        double share = real_field(timing, "share");
        html(sheet, "<td class=track><div style='width:%s%%'></div><td>%s%%<td>%s ms%s\n",
             FORMAT(sheet, "%.1f", 100 * fraction(share, 1)),
             FORMAT(sheet, "%.*f", share < 0.1 ? 2 : 0, 100 * share),
             FORMAT(sheet, "%.4g", real_field(timing, "ms")),
             json_is_true(json_object_get(timing, "agrees")) ? "" : ", other bits");
    }
}

void put_speed_chart(const Sheet *sheet, const json_t *report) {
    html(sheet,
         "<p>%s, %s. A full bar is the floor: the time to read the inputs and write the outputs "
         "once at the speed of a copy, %s GB/s.</p>\n",
         text_field(report, "device"),
         FORMAT(sheet, "%lld elements", number_field(report, "elements")),
         FORMAT(sheet, "%.4g", real_field(json_object_get(report, "copy"), "gb_per_s")));
    if (text_field(report, "why_not_gpu"))
        html(sheet, "<p class=note>cuda was skipped (%s), so this is the reference.</p>\n",
             text_field(report, "why_not_gpu"));
    const json_t *entries = json_object_get(report, "measurements");
    size_t count = json_array_size(entries);
    html(sheet, "<details %s><summary>Measurements (%s)</summary><table class=bars>\n",
         count <= MOST_UNFOLDED_BARS ? "open" : "", FORMAT(sheet, "%zu", count));
    for (size_t i = 0; i < count; i++)
        put_bars(sheet, json_array_get(entries, i), json_array_get(entries, i - 1));
    html(sheet, "</table></details>\n");
}
