/* A file's code, without its comments. Any text is code unless its name says that it is not. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_CODE_H
#define LOCKSTEP_REPORTS_COVERAGE_CODE_H

#include "base/workspace.h"

typedef enum Language {
    LANGUAGE_NONE, /* documents, data, settings and binaries */
    LANGUAGE_SPEC,
    LANGUAGE_SCRIPT,
    LANGUAGE_C, /* with C++ and CUDA, as is the next */
    LANGUAGE_HEADER,
    LANGUAGE_UNKNOWN
} Language;

typedef struct Code {
    Language language;
    const Source *source;
    const char *text; /* each line is where it was, with no comment and no space at its end */
    const char *bare; /* the same, with quotes in place of all that is quoted */
    int line_count;
} Code;

/* As far as the name and the first bytes tell, so that a large file of data is never read. */
bool may_hold_code(const char *path);
Code code_of(Workspace *workspace, const Source *source);
/* Changes if the code does, or the line on which any of it stands. */
const char *code_fingerprint(Workspace *workspace, const Source *source);

#endif
