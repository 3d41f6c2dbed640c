/* A finding, with its arrays drawn as boxes in boxes. */
#include <inttypes.h>
#include <string.h>

#include "reports/page/page.h"

enum {
    DEEPEST_DRAWN = 4
};

/* `text` is as a terminal shows it: "[[1, 2], [] x 8, [3, ... 40 more]]". */
static void draw_lists(const Writer *writer, const char *text) {
    int depth = 0;
    while (*text) {
        size_t length = 1;
        if (*text == '[' && depth < DEEPEST_DRAWN) {
            html(writer, "<span class=list>");
            depth++;
        } else if (*text == ']' && depth > 0) {
            html(writer, "</span>");
            depth--;
        } else if (*text != ',' && *text != ' ') {
            length += strcspn(text + 1, "[],");
            bool is_remark = strncmp(text, "x ", 2) == 0 || strncmp(text, "...", 3) == 0;
            html(writer, "<span class=%s>%s</span>", is_remark ? "remark" : "item",
                 workspace_copy(writer->workspace, text, length));
        }
        text += length;
    }
    for (; depth > 0; depth--)
        html(writer, "</span>");
}

static void put_arrays(const Writer *writer, NamedTexts arrays) {
    for (int i = 0; i < arrays.count; i++) {
        html(writer, "<tr><th>%s<td>", arrays.items[i].name);
        draw_lists(writer, arrays.items[i].text);
        html(writer, "\n");
    }
}

/* `values` is NULL for the row of positions. */
static void put_excerpt(const Writer *writer, const Difference *difference, const char *class,
                        const char *label, const char (*values)[sizeof *difference->actual]) {
    uint64_t at = (uint64_t)difference->excerpt_start;
    html(writer, "<tr class='%s'><th>%s<td>%s", class, label, at > 0 ? "..." : "");
    for (int i = 0; i < difference->excerpt_length; i++, at++)
        html(writer, values && at == (uint64_t)difference->index ? "<td><mark>%s</mark>" : "<td>%s",
             values ? values[i] : FORMAT(writer, "%" PRIu64, at));
    html(writer, "<td>%s\n", at < (uint64_t)difference->length ? "..." : "");
}

static void put_difference(const Writer *writer, const Finding *finding) {
    const Difference *difference = &finding->difference;
    bool is_test = finding->kind == FAULT_TEST;
    const char *array = difference->argument;
    if (difference->row >= 0)
        array = FORMAT(writer, "%s[%" PRId64 "]", array, difference->row);
    html(writer, "<h4>First difference</h4><div class=wide><table class=difference>\n");
    put_excerpt(writer, difference, "positions", array, NULL);
    put_excerpt(writer, difference, "expected",
                is_test                                ? "listed"
                : finding->kind == FAULT_CHANGED_INPUT ? "before"
                                                       : "spec",
                difference->expected);
    put_excerpt(writer, difference, "actual", is_test ? "spec" : finding->implementation,
                difference->actual);
    html(writer, "</table></div>\n");
}

void put_finding(const Writer *writer, const ListedFinding *listed, int number) {
    const Finding *finding = listed->finding;
    html(writer, "<article id='finding-%s'><h3>%s <small>%s</small></h3>\n",
         FORMAT(writer, "%d", number), listed->result->symbol, listed->result->types);
    html(writer, "<p><b class=unmet>%s, %s:</b> %s</p>\n", finding->implementation,
         fault_kind_name(finding->kind), finding->detail);
    if (finding->flaky)
        html(writer, "<p class=note>It does not happen every time, so it may be a race.</p>\n");
    if (finding->earlier_calls > 0)
        html(writer,
             "<p class=note>Earlier calls in the same process that it needs: %s. They are saved "
             "with it.</p>\n",
             FORMAT(writer, "%d", finding->earlier_calls));
    if (finding->related)
        html(writer, "<p class=note>This looks like another finding's fault.</p>\n");
    if (finding->has_inputs) {
        html(writer, "<h4>Input <small>%s</small></h4><table class=inputs>\n", finding->origin);
        put_arrays(writer, finding->lists);
        put_arrays(writer, finding->inputs);
        html(writer, "</table>\n");
    }
    if (finding->difference.argument)
        put_difference(writer, finding);
    if (finding->printed)
        html(writer, "<h4>It printed</h4><pre>%s</pre>\n", finding->printed);
    if (finding->replay)
        html(writer, "<h4>To run it again</h4><pre>%s</pre>\n", finding->replay);
    html(writer, "</article>\n");
}
