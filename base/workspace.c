#include "base/workspace.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1 << 16,
    LONGEST_QUOTED_LINE = 240
};

typedef struct Cleanup {
    struct Cleanup *next;
    void (*release)(void *);
    void *resource;
} Cleanup;

struct Workspace {
    Cleanup *cleanups;
    char *free_space;
    size_t free_bytes;
    bool is_fixed;
    jmp_buf *escape;
    char *message;
};

static void *must(void *memory) {
    if (memory == NULL) {
        fputs("lockstep: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

Workspace *workspace_new(void) {
    return must(calloc(1, sizeof(Workspace)));
}

Workspace *workspace_within(void *memory, size_t bytes) {
    Workspace *workspace = workspace_new();
    *workspace = (Workspace){.free_space = memory, .free_bytes = bytes, .is_fixed = true};
    return workspace;
}

void workspace_free(Workspace *workspace) {
    if (workspace == NULL) {
        return;
    }
    while (workspace->cleanups != NULL) {
        Cleanup *cleanup = workspace->cleanups;
        workspace->cleanups = cleanup->next;
        cleanup->release(cleanup->resource);
        free(cleanup);
    }
    free(workspace->message);
    free(workspace);
}

void workspace_defer(Workspace *workspace, void (*release)(void *), void *resource) {
    Cleanup *cleanup = must(malloc(sizeof(Cleanup)));
    *cleanup = (Cleanup){workspace->cleanups, release, resource};
    workspace->cleanups = cleanup;
}

void *workspace_allocate(Workspace *workspace, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        must(NULL);
    }
    bytes = (bytes / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (bytes > workspace->free_bytes) {
        workspace->free_bytes = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        workspace->free_space = must(workspace->is_fixed ? NULL : calloc(1, workspace->free_bytes));
        workspace_defer(workspace, free, workspace->free_space);
    }
    void *memory = workspace->free_space;
    workspace->free_space += bytes;
    workspace->free_bytes -= bytes;
    return memory;
}

/* A list's capacity is the power of two at or above its count, so it need not be stored. */
void *workspace_extend(Workspace *workspace, void *items, int count, size_t size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    void *larger = workspace_allocate(workspace, count == 0 ? 1 : 2 * (size_t)count, size);
    if (count > 0) {
        memcpy(larger, items, (size_t)count * size);
    }
    return larger;
}

bool words_have(Words words, const char *word) {
    for (int i = 0; i < words.count; i++)
        if (strcmp(words.items[i], word) == 0)
            return true;
    return false;
}

char *workspace_copy(Workspace *workspace, const char *text, size_t length) {
    return memcpy(workspace_allocate(workspace, length + 1, 1), text, length);
}

char *workspace_vformat(Workspace *workspace, const char *format, va_list values) {
    char *text = NULL;
    int length = vasprintf(&text, format, values);
    char *copy = workspace_copy(workspace, must(length < 0 ? NULL : text), (size_t)length);
    free(text);
    return copy;
}

char *workspace_format(Workspace *workspace, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = workspace_vformat(workspace, format, values);
    va_end(values);
    return text;
}

bool workspace_try(Workspace *workspace, void (*step)(Workspace *, void *), void *data) {
    jmp_buf escape;
    jmp_buf *outer = workspace->escape;
    if (setjmp(escape) != 0) {
        workspace->escape = outer;
        return false;
    }
    workspace->escape = &escape;
    step(workspace, data);
    workspace->escape = outer;
    return true;
}

const char *workspace_message(const Workspace *workspace) {
    return workspace->message != NULL ? workspace->message : "";
}

const char *source_line(const Source *source, int line, size_t *length) {
    const char *text = source->text;
    for (; line > 1 && *text != '\0'; line--) {
        text += strcspn(text, "\r\n");
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    *length = strcspn(text, "\r\n");
    return text;
}

const char *source_at(Position where) {
    size_t length = 0;
    const char *at = source_line(where.source, where.line, &length);
    const char *end = at + length;
    for (int column = 1; column < where.column && at < end; at++) {
        column += (at[1] & 0xc0) != 0x80;
    }
    return at;
}

/* A file's control characters must not drive the terminal that shows the message. */
static void put_visibly(FILE *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == '\t') {
            fputc(' ', out);
        } else if (byte == 0xc2 && i + 1 < length && (text[i + 1] & 0xe0) == 0x80) {
            fputc('?', out); /* U+0080 to U+009F */
            i++;
        } else {
            fputc(byte < ' ' || byte == 0x7f ? '?' : byte, out);
        }
    }
}

static void put_line_with_caret(FILE *out, Position where) {
    size_t length = 0;
    const char *line = source_line(where.source, where.line, &length);
    if (length > LONGEST_QUOTED_LINE || where.column > LONGEST_QUOTED_LINE + 1) {
        return;
    }
    put_visibly(out, line, length);
    fprintf(out, "\n%*s\n", where.column, "^");
}

static _Noreturn void unwind(Workspace *workspace) {
    if (workspace->escape == NULL) {
        fputs(workspace->message, stderr);
        abort();
    }
    longjmp(*workspace->escape, 1);
}

void reject(Workspace *workspace, Position where, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *cause = workspace_vformat(workspace, format, values);
    va_end(values);

    size_t size = 0;
    free(workspace->message);
    FILE *out = must(open_memstream(&workspace->message, &size));
    const char *path = where.source != NULL ? where.source->path : "lockstep";
    put_visibly(out, path, strlen(path));
    if (where.line > 0) {
        fprintf(out, ":%d:%d", where.line, where.column);
    }
    fputs(": error: ", out);
    put_visibly(out, cause, strlen(cause));
    fputc('\n', out);
    if (where.line > 0 && where.source != NULL) {
        put_line_with_caret(out, where);
    }
    must(fclose(out) == 0 ? workspace->message : NULL);
    unwind(workspace);
}

void reject_again(Workspace *workspace, const char *note) {
    const char *message = workspace_format(workspace, "%s%s", workspace->message, note);
    free(workspace->message);
    workspace->message = must(strdup(message));
    unwind(workspace);
}

void abandon(Workspace *workspace) {
    free(workspace->message);
    workspace->message = must(strdup(""));
    unwind(workspace);
}
