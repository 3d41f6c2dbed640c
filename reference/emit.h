/* The typed tree as C, statement for statement: once plain, to ship, and once checked, for the
 * harness. None of these rejects a spec that has loaded. */
#ifndef LOCKSTEP_REFERENCE_EMIT_H
#define LOCKSTEP_REFERENCE_EMIT_H

#include <stdio.h>

#include "specs/lang/spec.h"

/* The prototypes of the reference. It includes only <stdbool.h> and <stdint.h>. */
void emit_reference_header(FILE *out, Workspace *workspace, const Unit *unit);
/* The functions that `--against` calls, and those that `--against-cuda` does. */
void emit_against_header(FILE *out, Workspace *workspace, const Unit *unit);
void emit_against_cuda_header(FILE *out, Workspace *workspace, const Unit *unit);
/* The reference itself, which needs nothing but the C library. */
void emit_reference(FILE *out, Workspace *workspace, const Unit *unit);
/* What the planner says of one spec. */
typedef struct PlanNotes {
    const char *text;
    const Promises *promises; /* of each specialization; NULL for none */
} PlanNotes;

/* An ls_kernel for each spec. */
void emit_checked(FILE *out, Workspace *workspace, const Unit *unit, const PlanNotes *plans);
/* `lockstep_catalogue`, over kernels that any number of checked files define. */
void emit_catalogue(FILE *out, Workspace *workspace, const Unit *unit);

#endif
