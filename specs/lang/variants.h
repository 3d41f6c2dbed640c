/* The specializations that a spec asks for: each symbol, and the types that it binds. */
#ifndef LOCKSTEP_LANG_VARIANTS_H
#define LOCKSTEP_LANG_VARIANTS_H

#include "specs/lang/checker.h"

typedef struct Variant {
    const char *symbol;
    Position position;
    Signature signature; /* only its types are filled in */
} Variant;

typedef LIST(Variant) VariantList;

VariantList read_variants(Workspace *workspace, const Node *spec);
/* The text of `node`, which must be able to name a variable. */
const char *read_name(Workspace *workspace, const Node *node, const char *what);
ls_type find_type(Workspace *workspace, const Signature *signature, const char *name,
                  Position position);

#endif
