/* A kernel's mutants. Each is one small change to the text of its definition, or of a function that
 * this calls, so it is the same mutant in every specialization. */
#ifndef LOCKSTEP_MUTATE_MUTANTS_H
#define LOCKSTEP_MUTATE_MUTANTS_H

#include "specs/lang/probes.h"
#include "specs/lang/spec.h"

typedef struct Mutant {
    Position position;
    const char *kind;
    const char *change; /* "x < 0 -> x <= 0"; no two of a kernel's are the same */
    const char *excuse; /* why the spec holds it equivalent, or NULL */
    bool is_chosen;
} Mutant;

typedef LIST(Mutant) Mutants;

/* All are chosen. Rejects an excuse that names no mutant. */
Mutants list_mutants(Workspace *workspace, const Spec *spec);

/* The spec with nothing but its definitions, which hold all the chosen mutants. Render its checked
 * build, and put `mutants_prelude` before that. */
const Spec *plant_mutants(Workspace *workspace, const Spec *spec, Mutants mutants);
extern const char mutants_prelude[];

#endif
