/* A benchmark's time against the length of the lists, with both axes logarithmic. */
#include <math.h>
#include <string.h>

#include "reports/page/page.h"

enum {
    LEFT = 56,
    TOP = 40,
    WIDTH = 380,
    HEIGHT = 200,
    MOST_TICKS = 6,
    LEGEND_STEP = 96,
    FLOOR_LINE = 0, /* then ours, then the others */
    MOST_LINES = 6
};

/* In powers of its base. */
typedef struct Axis {
    double base;
    double low, high;
} Axis;

typedef struct Plot {
    LIST(const SpeedEntry *) points; /* by length */
    Words lines;
    Axis across, up;
} Plot;

static bool is_on_curve(const SpeedEntry *entry, const SpeedEntry *first) {
    return entry->is_timed && entry->curve && entry->length > 0 &&
           strcmp(entry->symbol, first->symbol) == 0 && strcmp(entry->curve, first->curve) == 0;
}

/* 0 if the line has no time there. */
static double time_on(const Plot *plot, int line, const SpeedEntry *entry) {
    if (line == FLOOR_LINE)
        return entry->floor_ms;
    for (int i = 0; i < entry->timings.count; i++)
        if (strcmp(entry->timings.items[i].name, plot->lines.items[line]) == 0)
            return entry->timings.items[i].ms;
    return 0;
}

static double power_of(const Axis *axis, double value) {
    return log2(value) / log2(axis->base);
}

static void stretch(Axis *axis, double value) {
    if (value <= 0)
        return;
    axis->low = fmin(axis->low, floor(power_of(axis, value)));
    axis->high = fmax(axis->high, fmax(ceil(power_of(axis, value)), axis->low + 1));
}

static double x_of(const Plot *plot, double power) {
    return LEFT + WIDTH * (power - plot->across.low) / (plot->across.high - plot->across.low);
}

static double y_of(const Plot *plot, double power) {
    return TOP + HEIGHT * (plot->up.high - power) / (plot->up.high - plot->up.low);
}

static void add_point(Workspace *workspace, Plot *plot, const SpeedEntry *entry) {
    APPEND(workspace, plot->points, entry);
    const SpeedEntry **points = plot->points.items;
    for (int i = plot->points.count - 1; i > 0 && points[i - 1]->length > entry->length; i--) {
        points[i] = points[i - 1];
        points[i - 1] = entry;
    }
    for (int i = 0; i < entry->timings.count; i++)
        if (plot->lines.count < MOST_LINES &&
            !words_have(plot->lines, entry->timings.items[i].name))
            APPEND(workspace, plot->lines, entry->timings.items[i].name);
    stretch(&plot->across, (double)entry->length);
    for (int line = 0; line < plot->lines.count; line++)
        stretch(&plot->up, time_on(plot, line, entry));
}

static int tick_step(const Axis *axis) {
    return (int)ceil((axis->high - axis->low) / MOST_TICKS);
}

static void put_axes(const Writer *writer, const Plot *plot) {
    for (int power = (int)plot->up.low; power <= plot->up.high; power += tick_step(&plot->up))
        html(writer, "<path class=rule d='%s'/><text x=50 y='%s' text-anchor=end>%s</text>\n",
             FORMAT(writer, "M%d %.1fh%d", LEFT, y_of(plot, power), WIDTH),
             FORMAT(writer, "%.1f", y_of(plot, power) + 4),
             FORMAT(writer, "%g ms", pow(10, power)));
    for (int power = (int)plot->across.low; power <= plot->across.high;
         power += tick_step(&plot->across))
        html(writer, "<path class=rule d='%s'/><text x='%s' y=256 text-anchor=middle>%s</text>\n",
             FORMAT(writer, "M%.1f %dv%d", x_of(plot, power), TOP, HEIGHT),
             FORMAT(writer, "%.1f", x_of(plot, power)), FORMAT(writer, "%.0f", exp2(power)));
    html(writer, "<text x=246 y=272 text-anchor=middle>elements in a list</text>\n");
}

/* A length at which the line has no time leaves a gap in it. */
static void put_line(const Writer *writer, const Plot *plot, int line) {
    const char *name = plot->lines.items[line];
    const char *path = "";
    bool is_drawing = false;
    html(writer, "<g class='%s'><text x='%s' y=30>%s</text>\n", FORMAT(writer, "line%d", line),
         FORMAT(writer, "%d", LEFT + line * LEGEND_STEP), name);
    for (int i = 0; i < plot->points.count; i++) {
        const SpeedEntry *entry = plot->points.items[i];
        double ms = time_on(plot, line, entry);
        if (ms > 0) {
            double x = x_of(plot, power_of(&plot->across, (double)entry->length));
            double y = y_of(plot, power_of(&plot->up, ms));
            path = FORMAT(writer, "%s%c%.1f %.1f", path, is_drawing ? 'L' : 'M', x, y);
            html(writer, "<circle cx='%s' cy='%s' r=2><title>%s, %s: %s ms</title></circle>\n",
                 FORMAT(writer, "%.1f", x), FORMAT(writer, "%.1f", y), name, entry->shape,
                 FORMAT(writer, "%.4g", ms));
        }
        is_drawing = ms > 0;
    }
    html(writer, "<path d='%s'/></g>\n", path);
}

static void put_plot(const Writer *writer, const Plot *plot) {
    const SpeedEntry *first = plot->points.items[0];
    html(writer,
         "<figure><figcaption>%s</figcaption><svg viewBox='0 0 470 280' role=img "
         "aria-label='time against length'><text x=56 y=12 class=title>%s</text>\n",
         first->symbol, first->curve);
    put_axes(writer, plot);
    for (int line = 0; line < plot->lines.count; line++)
        put_line(writer, plot, line);
    html(writer, "</svg></figure>\n");
}

void put_speed_curves(const Writer *writer, const SpeedReport *report) {
    const SpeedEntry *entries = report->measurements.items;
    int count = report->measurements.count;
    bool *is_drawn = workspace_allocate(writer->workspace, (size_t)count + 1, sizeof(bool));
    html(writer, "<div class=curves>\n");
    for (int first = 0; first < count; first++) {
        if (is_drawn[first] || !is_on_curve(&entries[first], &entries[first]))
            continue;
        Plot plot = {.across = {2, INFINITY, -INFINITY}, .up = {10, INFINITY, -INFINITY}};
        APPEND(writer->workspace, plot.lines, "floor");
        for (int i = first; i < count && strcmp(entries[i].symbol, entries[first].symbol) == 0;
             i++) {
            if (!is_on_curve(&entries[i], &entries[first]))
                continue;
            is_drawn[i] = true;
            add_point(writer->workspace, &plot, &entries[i]);
        }
        if (plot.points.count > 1 && plot.up.low < plot.up.high)
            put_plot(writer, &plot);
    }
    html(writer, "</div>\n");
}
