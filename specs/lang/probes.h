/* Where an instrumented build adds to generated code. A spec that is only loaded has no probes, so
 * what ships holds none. */
#ifndef LOCKSTEP_LANG_PROBES_H
#define LOCKSTEP_LANG_PROBES_H

#include "specs/lang/c_text.h"

/* The `int` that a library of mutants exports: 0 for the spec as it is, or a mutant's index + 1. */
#define MUTANT_SWITCH "lockstep_mutant"

typedef enum Visit {
    VISIT_STATEMENT,
    VISIT_ITERATION
} Visit;

struct Probes {
    /* A statement to run on each visit to a position. May be NULL. */
    const char *(*visit)(Probes *probes, Visit kind, Position position);
    /* What to write for an expression that would otherwise be written as `text`. */
    const char *(*value)(Probes *probes, const Expr *expr, const char *text);
};

static inline void put_probe(Writer *writer, const Spec *spec, Visit kind, Position position) {
    if (spec->probes != NULL && spec->probes->visit != NULL) {
        put(writer, "%s", spec->probes->visit(spec->probes, kind, position));
    }
}

static inline const char *probed(const Spec *spec, const Expr *expr, const char *text) {
    return spec->probes != NULL ? spec->probes->value(spec->probes, expr, text) : text;
}

#endif
