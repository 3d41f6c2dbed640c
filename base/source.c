#include "base/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

static bool is_utf16(const char *text, size_t size) {
    yaml_parser_t parser;
    yaml_event_t start;
    bool wide = false;
    if (yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
        if (yaml_parser_parse(&parser, &start)) {
            yaml_event_delete(&start);
        }
        wide = parser.encoding == YAML_UTF16LE_ENCODING || parser.encoding == YAML_UTF16BE_ENCODING;
        yaml_parser_delete(&parser);
    }
    return wide;
}

/* libyaml reads UTF-16 itself, but messages and generated code quote the text too. */
static void recode_as_utf8(Workspace *workspace, Source *source) {
    size_t unread = source->size;
    size_t room = 2 * unread;
    char *from = (char *)source->text;
    char *text = workspace_allocate(workspace, room + 1, 1);
    char *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &from, &unread, &to, &room);
        iconv_close(converter);
    }
    if (unread > 0) {
        reject(workspace, (Position){source, 0, 0}, "cannot decode this UTF-16; save it as UTF-8");
    }
    source->text = text;
    source->size = (size_t)(to - text);
}

const Source *source_from_text(Workspace *workspace, const char *path, const char *text,
                               size_t size) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Source *source = NEW(workspace, Source);
    source->path = workspace_copy(workspace, path, strlen(path));
    source->text = workspace_copy(workspace, text, size);
    source->size = size;
    if (is_utf16(source->text, size)) {
        recode_as_utf8(workspace, source);
    }
    if (strncmp(source->text, byte_order_mark, 3) == 0) { /* it takes up no column */
        source->text += 3;
        source->size -= 3;
    }
    return source;
}

const Source *source_read(Workspace *workspace, const char *path, size_t most_bytes) {
    Position whole = {source_from_text(workspace, path, "", 0), 0, 0};
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        reject(workspace, whole, "cannot read this file: %s", strerror(errno));
    }
    char *text = workspace_allocate(workspace, most_bytes + 1, 1);
    size_t size = fread(text, 1, most_bytes + 1, file);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure != 0) {
        reject(workspace, whole, "cannot read this file: %s", strerror(failure));
    }
    if (size > most_bytes) {
        reject(workspace, whole, "this file is larger than the limit of %zu bytes", most_bytes);
    }
    return source_from_text(workspace, path, text, size);
}
