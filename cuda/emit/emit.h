/* The CUDA back end. Each function plans the definitions that it is given. */
#ifndef LOCKSTEP_CUDA_EMIT_H
#define LOCKSTEP_CUDA_EMIT_H

#include <stdio.h>

#include "cuda/plan/explain.h"

/* UNIT.cu, which nvcc compiles to the CUDA library and a host compiler to the model. */
void emit_cuda(FILE *out, Workspace *workspace, const Unit *unit);
/* UNIT_cuda.h, the prototypes of the entry points. */
void emit_cuda_header(FILE *out, Workspace *workspace, const Unit *unit);

#endif
