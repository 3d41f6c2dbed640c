/* The functions of one width. Each part uses only those before it. */
/* clang-format off */
#include "specs/maths/exact.h"
#include "specs/maths/pairs.h"
#if LS_EITHER(1, 0)
#include "specs/maths/float32.h"
#else
#include "specs/maths/float64.h"
#endif
#include "specs/maths/exponential.h"
#include "specs/maths/logarithm.h"
#include "specs/maths/circular.h"
/* clang-format on */
