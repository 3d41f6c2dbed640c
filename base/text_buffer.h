/* A stream into memory, whose contents become a file. */
#ifndef LOCKSTEP_BASE_TEXT_BUFFER_H
#define LOCKSTEP_BASE_TEXT_BUFFER_H

#include <stdio.h>

#include "base/paths.h"

/* Owned by the workspace, because an emitter may reject() while the stream is open. */
typedef struct TextBuffer {
    FILE *stream;
    char *text;
    size_t size;
} TextBuffer;

TextBuffer *open_buffer(Workspace *workspace, const char *name);
TextFile buffer_contents(Workspace *workspace, TextBuffer *buffer, const char *name);

/* Moves the text into the workspace's own memory, which may be shared with another process. */
const char *close_buffer(Workspace *workspace, TextBuffer *buffer, const char *name);

#endif
