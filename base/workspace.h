/* Memory and diagnostics for everything that reads a user's file.
 *
 * Nodes are allocated zeroed and freed all at once. Bad input is reported with reject(), which
 * unwinds to the nearest workspace_try(), so no caller in between checks for errors. */
#ifndef LOCKSTEP_BASE_WORKSPACE_H
#define LOCKSTEP_BASE_WORKSPACE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Workspace Workspace;

typedef struct Source {
    const char *path;
    const char *text; /* UTF-8, with a zero byte after it */
    size_t size;
} Source;

/* Lines and columns count from 1, and a column counts characters. Line 0 means the whole file. */
typedef struct Position {
    const Source *source;
    int line;
    int column;
} Position;

/* Where a line of `source` starts, and its length in bytes. */
const char *source_line(const Source *source, int line, size_t *length);
/* The text at a position, or the end of its line if that is shorter. */
const char *source_at(Position where);

Workspace *workspace_new(void);
/* One that allocates only from this zeroed memory, which outlives it. */
Workspace *workspace_within(void *memory, size_t bytes);
void workspace_free(Workspace *workspace);

/* Runs `step`. Returns false if it rejected its input; workspace_message() then says why, as
 * `file:line:column: error: cause`, the source line and a caret, ending in a newline. */
bool workspace_try(Workspace *workspace, void (*step)(Workspace *, void *), void *data);
const char *workspace_message(const Workspace *workspace);

_Noreturn void reject(Workspace *workspace, Position where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* After a failed workspace_try(): passes its message on, with `note` below it. */
_Noreturn void reject_again(Workspace *workspace, const char *note);
/* Unwinds as they do, with no message: all has been said. */
_Noreturn void abandon(Workspace *workspace);

void *workspace_allocate(Workspace *workspace, size_t count, size_t size);
char *workspace_copy(Workspace *workspace, const char *text, size_t length);
char *workspace_format(Workspace *workspace, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *workspace_vformat(Workspace *workspace, const char *format, va_list values)
    __attribute__((format(printf, 2, 0)));
/* Calls `release(resource)` when the workspace is freed, so that a reject() leaks nothing. */
void workspace_defer(Workspace *workspace, void (*release)(void *), void *resource);

#define NEW(workspace, Type) ((Type *)workspace_allocate((workspace), 1, sizeof(Type)))

/* A growing list: `LIST(Node *) children = {0}; APPEND(workspace, children, node);` */
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count;                                                                                 \
    }
#define APPEND(workspace, list, item)                                                              \
    ((list).items =                                                                                \
         workspace_extend((workspace), (list).items, (list).count, sizeof(*(list).items)),         \
     (list).items[(list).count] = (item), (void)(list).count++)
void *workspace_extend(Workspace *workspace, void *items, int count, size_t size);

typedef LIST(const char *) Words;
bool words_have(Words words, const char *word);

#endif
