/* What became of each mutant, as plain data. */
#ifndef LOCKSTEP_MUTATION_RESULTS_H
#define LOCKSTEP_MUTATION_RESULTS_H

#include <stdint.h>

#include "base/workspace.h"

typedef enum Fate {
    FATE_KILLED,
    FATE_SURVIVED,
    FATE_EXCUSED,
    FATE_WRONGLY_EXCUSED,
    FATE_COUNT
} Fate;

/* The first case that told a mutant from its definition. */
typedef struct Death {
    const char *kind; /* of the fault */
    const char *symbol;
    int64_t number;
} Death;

typedef struct MutantResult {
    const char *kernel;
    const char *spec;
    const char *file;
    int line;
    const char *change;
    const char *excuse; /* may be NULL */
    bool died;
    Death death;
    Fate fate;
} MutantResult;

typedef LIST(MutantResult) MutantResults;

#endif
