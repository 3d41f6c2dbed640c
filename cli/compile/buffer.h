/* A stream into memory, whose contents become a file. */
#ifndef LOCKSTEP_CLI_COMPILE_BUFFER_H
#define LOCKSTEP_CLI_COMPILE_BUFFER_H

#include <stdio.h>

#include "cli/compile/files.h"

/* Owned by the workspace, because an emitter may reject() while the stream is open. */
typedef struct TextBuffer {
    FILE *stream;
    char *text;
    size_t size;
} TextBuffer;

TextBuffer *open_buffer(Workspace *workspace, const char *name);
TextFile buffer_contents(Workspace *workspace, TextBuffer *buffer, const char *name);

#endif
