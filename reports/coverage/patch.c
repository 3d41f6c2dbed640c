#include "reports/coverage/patch.h"

#include <ctype.h>
#include <string.h>

#include "reports/coverage/blocks.h"

typedef struct Measurer {
    Workspace *workspace;
    const Checkout *checkout;
    Tracefile weakest;
    LIST(Code) specs; /* those that have records; read once they are needed */
    Patch patch;
} Measurer;

/* The changed lines, but for those between lcov's marks, whose records lcov drops. Nothing of a
 * spec can be left out by hand. */
static bool *lines_needing_record(Workspace *workspace, const Change *change) {
    int count = change->code.line_count;
    bool *needs = workspace_allocate(workspace, (size_t)count + 1, sizeof *needs);
    memcpy(needs, change->is_changed, (size_t)count + 1);
    const char *text = change->code.source->text;
    if (change->code.language == LANGUAGE_SPEC || !strstr(text, "_EXCL_"))
        return needs;
    char *rest = workspace_copy(workspace, text, strlen(text));
    for (int line = 1, start = 0; rest && line <= count; line++) {
        const char *own = strsep(&rest, "\n");
        needs[line] &= !strstr(own, "LCOV_EXCL_LINE");
        start = start == 0 && strstr(own, "LCOV_EXCL_START") ? line : start;
        if (start > 0 && strstr(own, "LCOV_EXCL_STOP")) {
            memset(needs + start, false, (size_t)line - (size_t)start + 1);
            start = 0;
        }
    }
    return needs;
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Only `definition` is counted, so a function that just `given` or `ensures` calls has no record.
 */
static bool is_called(Measurer *measurer, const char *name) {
    Workspace *workspace = measurer->workspace;
    for (int i = measurer->specs.count > 0 ? measurer->weakest.count : 0;
         i < measurer->weakest.count; i++) {
        const Source *source =
            checkout_source(workspace, measurer->checkout, measurer->weakest.items[i].path);
        Code code = code_of(workspace, source);
        if (code.language == LANGUAGE_SPEC)
            APPEND(workspace, measurer->specs, code);
    }
    const char *call = workspace_format(workspace, "%s(", name);
    for (int i = 0; i < measurer->specs.count; i++) {
        const char *text = measurer->specs.items[i].text;
        for (const char *at = text; (at = strstr(at, call)); at++)
            if (at - text >= 4 && !is_in_word(at[-1]) && strncmp(at - 4, "def ", 4) != 0)
                return true;
    }
    return false;
}

static void add_unrecorded(Measurer *measurer, const Change *change, const Record *record) {
    Workspace *workspace = measurer->workspace;
    int count = change->code.line_count;
    int *recorded =
        workspace_allocate(workspace, (size_t)count + 2, sizeof(int)); /* up to a line */
    for (int i = 0; i < record->points.count; i++)
        if (record->points.items[i].line <= count && !*record->points.items[i].branch)
            recorded[record->points.items[i].line] = 1;
    for (int line = 1; line <= count + 1; line++)
        recorded[line] += recorded[line - 1];

    bool *is_unseen = workspace_allocate(workspace, (size_t)count + 2, sizeof(bool));
    Blocks blocks = find_blocks(workspace, &change->code);
    for (int i = 0; i < blocks.count; i++) {
        const Block *block = &blocks.items[i];
        if (!block->is_elsewhere && recorded[block->last] == recorded[block->first_counted - 1] &&
            !(block->name && is_called(measurer, block->name)))
            memset(is_unseen + block->first, true, (size_t)block->last - (size_t)block->first + 1);
    }
    const bool *needs = lines_needing_record(workspace, change);
    Record unrecorded = {.path = change->name};
    int line = 1;
    for (const char *at = change->code.text; *at; at = strchr(at, '\n') + 1, line++)
        if (is_unseen[line] && needs[line] && at[strspn(at, " \t{};")] != '\n')
            APPEND(workspace, unrecorded.points, ((Point){line, "", 0}));
    measurer->patch.share.found += unrecorded.points.count;
    APPEND(workspace, measurer->patch.unrecorded, unrecorded);
}

static bool needs_record(Workspace *workspace, const Change *change) {
    const Code *code = &change->code;
    return memchr(lines_needing_record(workspace, change), true, (size_t)code->line_count + 1) &&
           (code->language != LANGUAGE_HEADER || find_blocks(workspace, code).count > 0);
}

static void measure_change(Measurer *measurer, const Change *change) {
    Workspace *workspace = measurer->workspace;
    Patch *patch = &measurer->patch;
    const Record *record = NULL;
    for (int i = 0; i < measurer->weakest.count; i++)
        if (strcmp(measurer->weakest.items[i].path, change->name) == 0)
            record = &measurer->weakest.items[i];
    /* A shared spec whose functions only draw has a record with no line. */
    if (!record || (record->points.count == 0 && change->code.language != LANGUAGE_SPEC)) {
        if (needs_record(workspace, change))
            APPEND(workspace, patch->unmeasured, change->name);
    } else if (record->age != AGE_CURRENT) {
        APPEND(workspace, patch->stale, change->name);
    } else {
        for (int i = 0; i < record->points.count; i++) {
            const Point *point = &record->points.items[i];
            bool counts = !*point->branch && change_has_line(change, point->line);
            patch->share.found += counts;
            patch->share.hit += counts && point->count > 0;
        }
        add_unrecorded(measurer, change, record);
    }
}

Patch measure_patch(Workspace *workspace, const Checkout *checkout, const Tracefile *tracefile,
                    const Changes *changes) {
    Measurer measurer = {workspace, checkout, .weakest = tracefile_weakest(workspace, tracefile)};
    for (int i = 0; i < changes->count; i++)
        measure_change(&measurer, &changes->items[i]);
    return measurer.patch;
}
