/* {file: NAME} in a saved case: a NumPy array, or packed little-endian elements. */
#ifndef LOCKSTEP_LANG_CASES_FILES_H
#define LOCKSTEP_LANG_CASES_FILES_H

#include "specs/lang/cases.h"

typedef struct FileArray {
    Row elements;
    int64_t row_count; /* -1 unless it is a NumPy array of two dimensions */
} FileArray;

/* Unless `storing`, it checks the file's form and reads no elements. */
FileArray case_file_read(Workspace *workspace, const Node *node, ls_type type, bool storing);

#endif
