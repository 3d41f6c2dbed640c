/* Every maths function, as ls_exp_float32, ls_exp_float64 and so on, for code that is not
 * generated. A generated file gets only those that it uses: see helpers.h. */
#ifndef LOCKSTEP_MATHS_MATHS_H
#define LOCKSTEP_MATHS_MATHS_H

#include "specs/maths/begin.h"

#define LS_EITHER(narrow, wide) narrow
#include "specs/maths/parts.h"
#undef LS_EITHER

#define LS_EITHER(narrow, wide) wide
#include "specs/maths/parts.h" /* NOLINT(readability-duplicate-include) */
#undef LS_EITHER

#include "specs/maths/end.h"

#endif
