/* A finding, with its arrays drawn as boxes in boxes. */
#include <string.h>

#include "reports/fields.h"
#include "reports/page/page.h"

enum {
    DEEPEST_DRAWN = 4
};

/* `text` is as a terminal shows it: "[[1, 2], [] x 8, [3, ... 40 more]]". */
static void draw_lists(const Sheet *sheet, const char *text) {
    int depth = 0;
    while (*text) {
        size_t length = 1;
        if (*text == '[' && depth < DEEPEST_DRAWN) {
            html(sheet, "<span class=list>");
            depth++;
        } else if (*text == ']' && depth > 0) {
            html(sheet, "</span>");
            depth--;
        } else if (*text != ',' && *text != ' ') {
            length += strcspn(text + 1, "[],");
            bool is_remark = strncmp(text, "x ", 2) == 0 || strncmp(text, "...", 3) == 0;
            html(sheet, "<span class=%s>%s</span>", is_remark ? "remark" : "item",
                 workspace_copy(sheet->workspace, text, length));
        }
        text += length;
    }
    for (; depth > 0; depth--)
        html(sheet, "</span>");
}

static void put_arrays(const Sheet *sheet, json_t *arrays) {
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(arrays, name, text) {
        html(sheet, "<tr><th>%s<td>", name);
        draw_lists(sheet, json_is_string(text) ? json_string_value(text) : "");
        html(sheet, "\n");
    }
}

/* `side` is NULL for the row of positions. */
static void put_excerpt(const Sheet *sheet, const json_t *difference, const char *side,
                        const char *label) {
    unsigned long long at = (unsigned long long)number_field(difference, "excerpt_start");
    html(sheet, "<tr class='%s'><th>%s<td>%s", side ? side : "positions", label,
         at > 0 ? "..." : "");
    for (size_t i = 0; i < json_array_size(json_object_get(difference, "expected")); i++, at++) {
        const char *text =
            side ? json_string_value(json_array_get(json_object_get(difference, side), i))
                 : FORMAT(sheet, "%llu", at);
        bool differs = side && at == (unsigned long long)number_field(difference, "index");
        html(sheet, differs ? "<td><mark>%s</mark>" : "<td>%s", text);
    }
    html(sheet, "<td>%s\n",
         at < (unsigned long long)number_field(difference, "length") ? "..." : "");
}

static void put_difference(const Sheet *sheet, const json_t *finding, const json_t *difference) {
    const char *kind = text_or_nothing(finding, "kind");
    bool is_test = strcmp(kind, "test") == 0;
    const char *array = text_or_nothing(difference, "argument");
    if (json_object_get(difference, "row"))
        array = FORMAT(sheet, "%s[%lld]", array, number_field(difference, "row"));
    html(sheet, "<h4>First difference</h4><div class=wide><table class=difference>\n");
    put_excerpt(sheet, difference, NULL, array);
    put_excerpt(sheet, difference, "expected",
                is_test                              ? "listed"
                : strcmp(kind, "changed-input") == 0 ? "before"
                                                     : "spec");
    put_excerpt(sheet, difference, "actual",
                is_test ? "spec" : text_field(finding, "implementation"));
    html(sheet, "</table></div>\n");
}

void put_finding(const Sheet *sheet, const Filed *filed, int number) {
    json_t *finding = filed->finding;
    html(sheet, "<article id='finding-%s'><h3>%s <small>%s</small></h3>\n",
         FORMAT(sheet, "%d", number), text_field(filed->result, "symbol"),
         text_field(filed->result, "types"));
    html(sheet, "<p><b class=unmet>%s, %s:</b> %s</p>\n", text_field(finding, "implementation"),
         text_field(finding, "kind"), text_field(finding, "detail"));
    if (json_is_true(json_object_get(finding, "flaky")))
        html(sheet, "<p class=note>It did not happen again in a fresh process, so it may be a "
                    "race.</p>\n");
    if (json_is_true(json_object_get(finding, "related")))
        html(sheet, "<p class=note>This looks like another finding's fault.</p>\n");
    if (json_object_get(finding, "inputs")) {
        html(sheet, "<h4>Input <small>%s</small></h4><table class=inputs>\n",
             text_field(finding, "case"));
        put_arrays(sheet, json_object_get(finding, "lists"));
        put_arrays(sheet, json_object_get(finding, "inputs"));
        html(sheet, "</table>\n");
    }
    if (json_object_get(finding, "difference"))
        put_difference(sheet, finding, json_object_get(finding, "difference"));
    if (text_field(finding, "printed"))
        html(sheet, "<h4>It printed</h4><pre>%s</pre>\n", text_field(finding, "printed"));
    if (text_field(finding, "replay"))
        html(sheet, "<h4>To run it again</h4><pre>%s</pre>\n", text_field(finding, "replay"));
    html(sheet, "</article>\n");
}
