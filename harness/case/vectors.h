/* Test vectors in the layout of Awkward Array's kernel-test-data.json. */
#ifndef LOCKSTEP_CASE_VECTORS_H
#define LOCKSTEP_CASE_VECTORS_H

#include "specs/lang/cases.h"
#include "suite/suite.h"

typedef struct Vectors Vectors;

typedef struct Vector {
    int number; /* among its kernel's cases, from 0 */
    WrittenCase written;
} Vector;

typedef LIST(Vector) VectorList;

/* Both reject a file that is not in the layout. */
const Vectors *vectors_load(Workspace *workspace, const char *path);
/* The cases that the target's types can hold. */
VectorList vectors_for(Workspace *workspace, const Vectors *vectors, const Target *target);

#endif
