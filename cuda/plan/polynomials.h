/* Subscripts as polynomials with small integer coefficients. What is not a sum or a product, such
 * as a load, is an *atom*, known by a number from 1. */
#ifndef LOCKSTEP_CUDA_PLAN_POLYNOMIALS_H
#define LOCKSTEP_CUDA_PLAN_POLYNOMIALS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_FACTORS = 4,
    MOST_TERMS = 10
};

typedef struct Term {
    int coefficient;
    int atoms[MOST_FACTORS]; /* descending, and 0 after the last */
} Term;

typedef struct Polynomial {
    bool is_unknown; /* it outgrew this form, and so does whatever is made from it */
    int count;
    Term terms[MOST_TERMS];
} Polynomial;

Polynomial poly_constant(int64_t value);
Polynomial poly_atom(int atom);
Polynomial poly_add(Polynomial a, Polynomial b);
Polynomial poly_subtract(Polynomial a, Polynomial b);
Polynomial poly_multiply(Polynomial a, Polynomial b);
/* The terms that have this atom, each divided by it. */
Polynomial poly_coefficient(Polynomial p, int atom);
/* Unknown if the atom is squared. */
Polynomial poly_substitute(Polynomial p, int atom, Polynomial value);
bool poly_is_constant(Polynomial p, int *value);
bool poly_equal(Polynomial a, Polynomial b);
/* The highest atom below `limit`, or 0. */
int poly_atom_below(Polynomial p, int limit);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `atom` */
#define FOR_ATOMS(atom, p)                                                                         \
    for (int atom = poly_atom_below(p, INT32_MAX); (atom) > 0; (atom) = poly_atom_below(p, atom))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
