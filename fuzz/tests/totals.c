/* The kernels of specs/total.yml, which go wrong where the macro VALUE_FAULT holds of an element
 * `x`, or LIST_FAULT of a list's `length` or of `bias`. */
#include <stddef.h>

#include "lockstep/error.h"

#ifndef VALUE_FAULT
#define VALUE_FAULT 0
#endif
#ifndef LIST_FAULT
#define LIST_FAULT 0
#endif
#ifndef MARKER
#define MARKER 31337
#endif

#define TOTAL(name, Element, Sum)                                                                  \
    lockstep_error total_##name(Element sums[], const Element values[], const int64_t *offsets,    \
                                int64_t lists, int32_t bias) {                                     \
        for (int64_t i = 0; i < lists; i++) {                                                      \
            int64_t length = offsets[i + 1] - offsets[i];                                          \
            Sum sum = length > 0 ? 0 : (Sum)bias;                                                  \
            for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {                                \
                Element x = values[j];                                                             \
                if (x != MARKER && !(VALUE_FAULT))                                                 \
                    sum += (Sum)x;                                                                 \
            }                                                                                      \
            sums[i] = (Element)(sum + (LIST_FAULT));                                               \
        }                                                                                          \
        return (lockstep_error){NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE};                         \
    }
TOTAL(int16, int16_t, uint64_t)
TOTAL(int64, int64_t, uint64_t)
TOTAL(float32, float, float)
