/* The maths functions that a generated file needs, as text. */
#ifndef LOCKSTEP_MATHS_HELPERS_H
#define LOCKSTEP_MATHS_HELPERS_H

#include <stdio.h>

#include "base/workspace.h"

/* Writes the functions that `code` calls, such as ls_exp_float32, with those that they call in
 * turn, and then `code`. */
void put_with_maths(FILE *out, Workspace *workspace, const char *code);

#endif
