/* Awkward Array's kernel-specification.yml, of which the C signatures and the definitions are read.
 */
#ifndef LOCKSTEP_CLI_IMPORT_SIGNATURES_H
#define LOCKSTEP_CLI_IMPORT_SIGNATURES_H

#include "lockstep/kernel.h"
#include "specs/lang/document.h"

typedef struct ListedSymbol {
    const char *name;
    Position position;
    LIST(ls_argument) arguments;
} ListedSymbol;

typedef struct ListedKernel {
    const char *name;
    LIST(ListedSymbol) symbols; /* at least one */
    const Node *definition;     /* NULL where the file has none */
} ListedKernel;

typedef LIST(ListedKernel) ListedKernels;

/* Every name in the result is an identifier. Rejects a file that is not in this layout. */
ListedKernels signatures_read(Workspace *workspace, const char *path);

#endif
