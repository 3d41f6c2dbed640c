/* A case's inputs, shortened for reading. The saved file has them in full. */
#include <inttypes.h>
#include <string.h>

#include "base/text_buffer.h"
#include "harness/findings/finding.h"
#include "specs/lang/cases_numbers.h"
#include "specs/lang/types.h"

enum {
    MOST_ITEMS = 24, /* of one list */
    MOST_CHARACTERS = 600,
    SHORTEST_RUN = 6
};

static NamedText named_text(Workspace *workspace, const char *name, TextBuffer *buffer) {
    return (NamedText){name, close_buffer(workspace, buffer, name)};
}

/* Starts the next item of a list, or ends a list that has grown too long. */
static bool next_item(FILE *out, int shown, int64_t left) {
    fputs(shown > 0 ? ", " : "", out);
    if (shown < MOST_ITEMS && ftell(out) < MOST_CHARACTERS)
        return true;
    fprintf(out, "... %" PRId64 " more", left);
    return false;
}

static void put_times(FILE *out, int64_t times) {
    if (times > 1)
        fprintf(out, " x %" PRId64, times);
}

static void put_elements(FILE *out, ls_type type, const void *data, int64_t from, int64_t to) {
    size_t size = type_size(type);
    const char *bytes = data;
    fputc('[', out);
    for (int shown = 0; from < to && next_item(out, shown, to - from); shown++) {
        int64_t run = 1;
        while (from + run < to &&
               memcmp(bytes + from * size, bytes + (from + run) * size, size) == 0)
            run++;
        run = run < SHORTEST_RUN ? 1 : run;
        fputs(number_format(type, element_load(type, data, from)).text, out);
        put_times(out, run);
        from += run;
    }
    fputc(']', out);
}

static void put_argument(FILE *out, const ls_argument *argument, ls_value value) {
    if (argument->rank == 0) {
        fputs(number_format(argument->type, value).text, out);
    } else if (argument->rank == 1) {
        put_elements(out, argument->type, value.array.data, 0, value.array.length);
    } else {
        const ls_array *rows = value.array.data;
        fputc('[', out);
        for (int i = 0; i < value.array.length && next_item(out, i, value.array.length - i); i++)
            put_elements(out, argument->type, rows[i].data, 0, rows[i].length);
        fputc(']', out);
    }
}

static void put_sparse(FILE *out, ls_type type, ls_array array) {
    Workspace *scratch = workspace_new();
    Stretches parts = sparse_contents(scratch, array.data, (size_t)array.length, type_size(type));
    fprintf(out, "%" PRId64 " elements, all 0%s", array.length, parts.count > 0 ? " but for " : "");
    for (int i = 0; i < parts.count && next_item(out, i, parts.count - i); i++) {
        put_elements(out, type, array.data, (int64_t)parts.items[i].start,
                     (int64_t)parts.items[i].end);
        fprintf(out, " at %zu", parts.items[i].start);
    }
    workspace_free(scratch);
}

NamedTexts display_inputs(Workspace *workspace, const Case *c) {
    NamedTexts inputs = {0};
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (!argument_is_given(argument))
            continue;
        TextBuffer *buffer = open_buffer(workspace, argument->name);
        if (case_input_is_sparse(c, i))
            put_sparse(buffer->stream, argument->type, c->before[i].array);
        else
            put_argument(buffer->stream, argument, c->before[i]);
        APPEND(workspace, inputs, named_text(workspace, argument->name, buffer));
    }
    return inputs;
}

/* A spec does not say which arguments delimit lists, so the field's names are taken as a hint: an
 * array with `offsets` in its name, or a pair with `starts` and `stops`. */
typedef struct Bounds {
    int starts; /* arguments; the same one for offsets */
    int stops;
    int64_t count;
    int64_t reach; /* the end of the furthest list */
} Bounds;

static int64_t bound_at(const Case *c, int argument, int64_t list) {
    return element_load(c->target->specialization->arguments[argument].type,
                        c->before[argument].array.data, list)
        .i;
}

static int64_t stop_at(const Case *c, const Bounds *bounds, int64_t list) {
    return bound_at(c, bounds->stops, list + (bounds->starts == bounds->stops));
}

static bool is_input_array(const ls_argument *argument) {
    return argument->rank == 1 && argument_is_given(argument);
}

static int find_stops(const Case *c, const char *starts_name) {
    const char *word = strstr(starts_name, "starts");
    if (!word)
        return -1;
    char name[256];
    snprintf(name, sizeof name, "%.*sstops%s", (int)(word - starts_name), starts_name,
             word + strlen("starts"));
    for (int i = 0; i < c->target->kernel->argument_count; i++) {
        const ls_argument *argument = &c->target->specialization->arguments[i];
        if (is_input_array(argument) && type_is_integer(argument->type) &&
            strcmp(argument->name, name) == 0)
            return i;
    }
    return -1;
}

static bool find_bounds(const Case *c, int index, Bounds *bounds) {
    const ls_argument *argument = &c->target->specialization->arguments[index];
    if (!is_input_array(argument) || !type_is_integer(argument->type))
        return false;
    bool offsets = strstr(argument->name, "offsets");
    *bounds = (Bounds){index, offsets ? index : find_stops(c, argument->name),
                       c->before[index].array.length - offsets, 0};
    if (bounds->stops < 0 || bounds->count < 0 ||
        c->before[bounds->stops].array.length < bounds->count)
        return false;
    for (int64_t list = 0; list < bounds->count; list++) {
        int64_t start = bound_at(c, index, list);
        int64_t stop = stop_at(c, bounds, list);
        if (start < stop && start < 0)
            return false;
        if (start < stop && bounds->reach < stop)
            bounds->reach = stop;
    }
    return true;
}

/* How many values stand at each position of the lists; 0 if this is not their content. */
static int64_t content_width(const Case *c, int index, const Bounds *bounds) {
    const ls_argument *argument = &c->target->specialization->arguments[index];
    if (!is_input_array(argument) || strstr(argument->name, "offsets") ||
        strstr(argument->name, "starts") || strstr(argument->name, "stops"))
        return 0;
    int64_t length = c->before[index].array.length;
    if (length < bounds->reach)
        return 0;
    int64_t width = c->run.content_width;
    if (c->source) /* there was no draw to tell; complex pairs fill their array exactly */
        width = type_is_float(argument->type) && length - bounds->reach == bounds->reach ? 2 : 1;
    return width > 1 && length / width >= bounds->reach ? width : 1;
}

/* With no content, a list is shown as its positions. */
static NamedText show_lists(Workspace *workspace, const Case *c, const Bounds *bounds, int content,
                            int64_t width) {
    const ls_argument *arguments = c->target->specialization->arguments;
    const char *name =
        workspace_format(workspace, "%s by %s", content < 0 ? "positions" : arguments[content].name,
                         arguments[bounds->starts].name);
    TextBuffer *buffer = open_buffer(workspace, name);
    FILE *out = buffer->stream;
    fputc('[', out);
    int64_t list = 0;
    for (int shown = 0; list < bounds->count && next_item(out, shown, bounds->count - list);
         shown++) {
        int64_t start = bound_at(c, bounds->starts, list);
        int64_t stop = stop_at(c, bounds, list);
        int64_t empty = 0;
        while (list + empty < bounds->count &&
               stop_at(c, bounds, list + empty) == bound_at(c, bounds->starts, list + empty))
            empty++;
        if (stop == start)
            fputs("[]", out);
        else if (content < 0 || stop < start)
            fprintf(out, "[%" PRId64 ":%" PRId64 "]", start, stop);
        else
            put_elements(out, arguments[content].type, c->before[content].array.data, start * width,
                         stop * width);
        int64_t run = empty < SHORTEST_RUN ? 1 : empty;
        put_times(out, run);
        list += run;
    }
    fputc(']', out);
    return named_text(workspace, name, buffer);
}

NamedTexts display_lists(Workspace *workspace, const Case *c) {
    int count = c->target->kernel->argument_count;
    NamedTexts lists = {0};
    for (int i = 0; i < count; i++) {
        Bounds bounds;
        if (!find_bounds(c, i, &bounds))
            continue;
        int before = lists.count;
        for (int content = 0; content < count; content++) {
            int64_t width = content_width(c, content, &bounds);
            if (width > 0)
                APPEND(workspace, lists, show_lists(workspace, c, &bounds, content, width));
        }
        if (lists.count == before)
            APPEND(workspace, lists, show_lists(workspace, c, &bounds, -1, 1));
    }
    return lists;
}
