/* Whether a definition from a signature file does what the spec of the same symbol does. */
#ifndef LOCKSTEP_CLI_IMPORT_BEHAVIOUR_H
#define LOCKSTEP_CLI_IMPORT_BEHAVIOUR_H

#include "specs/lang/document.h"
#include "suite/suite.h"

typedef enum Likeness {
    BEHAVES_ALIKE,
    BEHAVES_DIFFERENTLY,
    NOT_COMPARED
} Likeness;

typedef struct Behaviour {
    Likeness likeness;
    const char *why;    /* the difference, or what stood in the way */
    const char *inputs; /* that show the difference, or NULL */
} Behaviour;

/* Evaluates `definition` on small cases that the spec draws, always the same ones. */
Behaviour compare_behaviour(Workspace *workspace, const Target *target, const Node *definition);

#endif
