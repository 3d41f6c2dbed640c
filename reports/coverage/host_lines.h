/* The host's half of a .cu file, as gcov counted it. */
#ifndef LOCKSTEP_REPORTS_COVERAGE_HOST_LINES_H
#define LOCKSTEP_REPORTS_COVERAGE_HOST_LINES_H

#include "base/workspace.h"

/* `library` was compiled with --coverage, in a folder of its own. `counts` is a file that holds the
 * tracefile of its device code, to which this appends. Returns NULL, or why it could not. */
const char *append_host_lines(Workspace *workspace, const char *source, const char *library,
                              int counts);

#endif
