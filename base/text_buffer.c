#include "base/text_buffer.h"

#include <stdlib.h>

static void release_buffer(void *resource) {
    TextBuffer *buffer = resource;
    if (buffer->stream)
        fclose(buffer->stream);
    free(buffer->text);
    *buffer = (TextBuffer){0};
}

TextBuffer *open_buffer(Workspace *workspace, const char *name) {
    TextBuffer *buffer = NEW(workspace, TextBuffer);
    workspace_defer(workspace, release_buffer, buffer);
    buffer->stream = open_memstream(&buffer->text, &buffer->size);
    if (!buffer->stream)
        reject_errno(workspace, name, "generate it");
    return buffer;
}

TextFile buffer_contents(Workspace *workspace, TextBuffer *buffer, const char *name) {
    if (fflush(buffer->stream) != 0 || ferror(buffer->stream))
        reject_errno(workspace, name, "generate it");
    return (TextFile){name, buffer->text, buffer->size};
}

const char *close_buffer(Workspace *workspace, TextBuffer *buffer, const char *name) {
    TextFile file = buffer_contents(workspace, buffer, name);
    const char *text = workspace_copy(workspace, file.text, file.size);
    release_buffer(buffer);
    return text;
}
