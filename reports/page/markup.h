/* The only ways in which text enters a page, so that none can become markup. */
#ifndef LOCKSTEP_REPORTS_PAGE_MARKUP_H
#define LOCKSTEP_REPORTS_PAGE_MARKUP_H

#include <stdio.h>

#include "specs/lang/workspace.h"

typedef struct Sheet {
    FILE *out;
    Workspace *workspace;
} Sheet;

/* Writes `markup`, which is ours, with each %s replaced by an argument as text. It knows no other
 * conversion. */
void html(const Sheet *sheet, const char *markup, ...) __attribute__((format(printf, 2, 3)));
/* The same for Markdown. Each argument becomes a code span, in which nothing links or mentions. */
void markdown(const Sheet *sheet, const char *markup, ...) __attribute__((format(printf, 2, 3)));

#define FORMAT(sheet, ...) workspace_format((sheet)->workspace, __VA_ARGS__)

#endif
