/* What a callback tells a campaign about its own code. */
#include "fuzz/constants.h"
#include "fuzz/guidance.h"
#include "harness/include/lockstep/callbacks.h"

void lockstep_note_edge(uint64_t edge) {
    count_edge(edge);
}

void lockstep_note_constant(uint64_t constant) {
    /* Each takes a place of its own, in the order of their coming. */
    static const char places[1024];
    static size_t count;
    constants_note(&places[count++ % sizeof places], constant, constant, 64, true);
}
