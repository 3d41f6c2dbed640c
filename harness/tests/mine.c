/* An outside library for the specs beside this file. It is right unless the tests define a macro.
 */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lockstep/error.h"

#ifndef FAULT /* a statement that runs after a lookup succeeds */
#define FAULT
#endif
#ifndef TIE_GOES_BEHIND
#define TIE_GOES_BEHIND true
#endif

static const lockstep_error success = {NULL, NULL, LOCKSTEP_NONE, LOCKSTEP_NONE};

#define DEFINE_LOOKUP(name, Float)                                                                 \
    lockstep_error name(Float result[], const Float values[], int64_t count,                       \
                        const int64_t index[], int64_t length) {                                   \
        for (int64_t i = 0; i < length; i++) {                                                     \
            if (index[i] < 0 || index[i] >= count)                                                 \
                return (lockstep_error){"out of range", "mine.c", i, index[i]};                    \
            result[i] = values[index[i]] * 2;                                                      \
        }                                                                                          \
        FAULT;                                                                                     \
        return success;                                                                            \
    }

DEFINE_LOOKUP(lookup_float32, float)
DEFINE_LOOKUP(lookup_float64, double)

lockstep_error order(int64_t *positions, const int8_t *values, int64_t length, bool stable) {
    (void)stable;
    int64_t next = 0;
    for (int value = INT8_MIN; value <= INT8_MAX; value++) {
        for (int64_t turn = 0; turn < length; turn++) {
            int64_t j = TIE_GOES_BEHIND ? turn : length - 1 - turn;
            if (values[j] == value)
                positions[next++] = j;
        }
    }
    return success;
}
