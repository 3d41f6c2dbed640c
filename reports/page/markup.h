/* The only ways in which text enters a page, so that none can become markup. */
#ifndef LOCKSTEP_REPORTS_PAGE_MARKUP_H
#define LOCKSTEP_REPORTS_PAGE_MARKUP_H

#include <stdio.h>

#include "base/workspace.h"

typedef struct Writer {
    FILE *out;
    Workspace *workspace;
} Writer;

/* Writes `markup`, which is ours, with each %s replaced by an argument as text. It knows no other
 * conversion. It serves XML too. */
void html(const Writer *writer, const char *markup, ...) __attribute__((format(printf, 2, 3)));
/* The same for Markdown. Each argument becomes a code span, in which nothing links or mentions. */
void markdown(const Writer *writer, const char *markup, ...) __attribute__((format(printf, 2, 3)));

#define FORMAT(writer, ...) workspace_format((writer)->workspace, __VA_ARGS__)

#endif
