#include "cuda/plan/polynomials.h"

#include <string.h>

/* Far enough below 2^64 that no loop which ends can wrap a subscript round. */
enum {
    LARGEST_COEFFICIENT = 1 << 24
};

static void add_term(Polynomial *p, int64_t coefficient, const int *atoms) {
    int at = 0;
    while (at < p->count && memcmp(p->terms[at].atoms, atoms, sizeof p->terms->atoms) != 0) {
        at++;
    }
    coefficient += at < p->count ? p->terms[at].coefficient : 0;
    if (coefficient > LARGEST_COEFFICIENT || coefficient < -LARGEST_COEFFICIENT ||
        at == MOST_TERMS) {
        p->is_unknown = true;
        return;
    }
    p->count += at == p->count;
    p->terms[at].coefficient = (int)coefficient;
    memcpy(p->terms[at].atoms, atoms, sizeof p->terms->atoms);
    if (coefficient == 0) {
        p->terms[at] = p->terms[--p->count];
    }
}

Polynomial poly_constant(int64_t value) {
    Polynomial p = {0};
    add_term(&p, value, (int[MOST_FACTORS]){0});
    return p;
}

Polynomial poly_atom(int atom) {
    return (Polynomial){.count = 1, .terms = {{1, {atom}}}};
}

Polynomial poly_add(Polynomial a, Polynomial b) {
    a.is_unknown |= b.is_unknown;
    for (int i = 0; i < b.count; i++) {
        add_term(&a, b.terms[i].coefficient, b.terms[i].atoms);
    }
    return a;
}

Polynomial poly_subtract(Polynomial a, Polynomial b) {
    return poly_add(a, poly_multiply(b, poly_constant(-1)));
}

static void add_product(Polynomial *p, const Term *a, const Term *b) {
    int atoms[MOST_FACTORS];
    const int *left = a->atoms;
    const int *right = b->atoms;
    for (int i = 0; i < MOST_FACTORS; i++) {
        atoms[i] = *left >= *right ? *left++ : *right++;
    }
    p->is_unknown |= (left < a->atoms + MOST_FACTORS && *left != 0) ||
                     (right < b->atoms + MOST_FACTORS && *right != 0);
    add_term(p, (int64_t)a->coefficient * b->coefficient, atoms);
}

Polynomial poly_multiply(Polynomial a, Polynomial b) {
    Polynomial product = {.is_unknown = a.is_unknown || b.is_unknown};
    for (int i = 0; i < a.count; i++) {
        for (int k = 0; k < b.count; k++) {
            add_product(&product, &a.terms[i], &b.terms[k]);
        }
    }
    return product;
}

Polynomial poly_coefficient(Polynomial p, int atom) {
    Polynomial result = {.is_unknown = p.is_unknown};
    for (int i = 0; i < p.count; i++) {
        int others[MOST_FACTORS] = {0};
        int count = 0;
        for (int k = 0; k < MOST_FACTORS; k++) {
            if (p.terms[i].atoms[k] != atom) {
                others[count++] = p.terms[i].atoms[k];
            }
        }
        result.is_unknown |= count < MOST_FACTORS - 1;
        if (count < MOST_FACTORS) {
            add_term(&result, p.terms[i].coefficient, others);
        }
    }
    return result;
}

Polynomial poly_substitute(Polynomial p, int atom, Polynomial value) {
    Polynomial coefficient = poly_coefficient(p, atom);
    return poly_add(poly_subtract(p, poly_multiply(coefficient, poly_atom(atom))),
                    poly_multiply(coefficient, value));
}

bool poly_is_constant(Polynomial p, int *value) {
    *value = p.count > 0 ? p.terms[0].coefficient : 0;
    return !p.is_unknown && poly_atom_below(p, INT32_MAX) == 0;
}

bool poly_equal(Polynomial a, Polynomial b) {
    Polynomial difference = poly_subtract(a, b);
    return !difference.is_unknown && difference.count == 0;
}

int poly_atom_below(Polynomial p, int limit) {
    int highest = 0;
    for (int i = 0; i < p.count; i++) {
        for (int k = 0; k < MOST_FACTORS; k++) {
            int atom = p.terms[i].atoms[k];
            highest = atom > highest && atom < limit ? atom : highest;
        }
    }
    return highest;
}
