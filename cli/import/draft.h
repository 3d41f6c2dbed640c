#ifndef LOCKSTEP_CLI_IMPORT_DRAFT_H
#define LOCKSTEP_CLI_IMPORT_DRAFT_H

#include "cli/import/signatures.h"

/* The text of a spec with the kernel's symbols, arguments and definition. It fails every check
 * until it is filled in. Rejects a kernel whose symbols differ in more than their element types. */
const char *draft_spec(Workspace *workspace, const ListedKernel *kernel);

#endif
