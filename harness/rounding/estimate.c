/* With u for the unit roundoff, and M for the sum of the terms' magnitudes:
 *
 * - Any order of a sum of n terms is within (n - 1) u M of the true one.
 * - If all are multiples of q, and M is below q / u, every order is exact.
 * - If that holds for all but k of them, every order is within 5 k u M. Adding a multiple of q to a
 *   partial sum rounds it only when it grows to a coarser grid, which costs 2 u M in all. That can
 *   happen on 2 k - 1 paths of the tree, and k - 1 additions join those.
 * - Any order of a product of n factors has n - 1 relative errors of u, and none if the product
 *   fits the type. A part of it may overflow or underflow where the whole does not. */
#include "harness/rounding/estimate.h"

#include "lockstep/types.h"

/* Covers the rounding of the bounds themselves, and of a result that is rounded twice. */
#define MARGIN (1 + 0x1p-10)

enum {
    ROUNDINGS_FOR_A_FINE_TERM = 5,
    ROUNDINGS_FOR_A_SCALE = 3, /* it may join a term's own factors anywhere */
    LONGEST_EXACT_POWER = 8
};

/* The value of the last set bit of a finite number that is not 0. */
static double last_bit(double x) {
    uint64_t bits = (ls_value){.f64 = fabs(x)}.u;
    return bits << 12 == 0 ? fabs(x) : fabs(x) - (ls_value){.u = bits & (bits - 1)}.f64;
}

static double growth_of(const Estimate *e, Chain own) {
    return e->chain == own || e->chain == CHAIN_PRODUCT
               ? e->growth
               : greater(1, greater(-e->set.low, e->set.high));
}

static double shrinkage_of(const Estimate *e, Chain own) {
    if (e->chain == own || e->chain == CHAIN_PRODUCT)
        return e->shrinkage;
    return e->set.low == 0 && e->set.high == 0
               ? 1
               : lesser(1, greater(0, greater(e->set.low, -e->set.high)));
}

static Terms single_term(ls_type type, Enclosure set) {
    if (!has_finite(set) || (set.low == 0 && set.high == 0))
        return (Terms){.quantum = INFINITY, .coarse_quantum = INFINITY};
    double quantum = set.low == set.high ? last_bit(set.low) : 0;
    bool is_coarse = fabs(set.low) < quantum * (type == LS_FLOAT32 ? 0x1p12 : 0x1p26);
    return (Terms){.lows = set.low,
                   .widths = set.high - set.low,
                   .positive = greater(set.high, 0),
                   .negative = greater(-set.low, 0),
                   .quantum = quantum,
                   .fine = !is_coarse,
                   .coarse_quantum = is_coarse ? quantum : INFINITY};
}

static void become_sum(ls_type type, Estimate *e) {
    if (e->chain == CHAIN_SUM)
        return;
    e->growth = growth_of(e, CHAIN_SUM);
    e->shrinkage = shrinkage_of(e, CHAIN_SUM);
    e->terms = single_term(type, e->set);
    e->count = e->terms.quantum != INFINITY;
    e->chain = CHAIN_SUM;
}

static bool adds_exactly(const FloatFormat *format, double magnitude, double quantum) {
    return magnitude * format->roundoff < quantum && quantum >= format->least;
}

/* In units of u M. One addition alone is left to the outward rounding. */
static double roundings_of(const Estimate *sum, const FloatFormat *format) {
    const Terms *terms = &sum->terms;
    double magnitude = terms->positive + terms->negative;
    if (adds_exactly(format, magnitude, terms->quantum))
        return 0;
    if (sum->narrowed != LS_BOOL)
        return sum->count;
    double all = sum->count > 2 ? sum->count - 1 : 0;
    return adds_exactly(format, magnitude * (1 + all * format->roundoff), terms->coarse_quantum)
               ? lesser(all, ROUNDINGS_FOR_A_FINE_TERM * terms->fine)
               : all;
}

/* `specials` are those that its terms give. It has finite values only if each term has. */
static void enclose_sum(ls_type type, Estimate *sum, bool is_finite, unsigned specials) {
    const FloatFormat *format = float_format(sum->narrowed != LS_BOOL ? sum->narrowed : type);
    const Terms *terms = &sum->terms;
    double roundings = roundings_of(sum, format);
    double share = roundings * format->roundoff * MARGIN;
    double underflow = sum->narrowed != LS_BOOL ? roundings * format->least : 0;
    double highest = terms->positive * (1 + share) + underflow;
    double lowest = -terms->negative * (1 + share) - underflow;
    unsigned overflows = (highest > format->largest ? HOLDS_INFINITY : 0) |
                         (lowest < -format->largest ? HOLDS_MINUS_INFINITY : 0);
    if (overflows && ((specials | overflows) & HOLDS_AN_INFINITY) == HOLDS_AN_INFINITY)
        specials |= HOLDS_NAN;
    if (!is_finite) {
        sum->set = (Enclosure){INFINITY, -INFINITY, specials};
        return;
    }
    double radius = share * (terms->positive + terms->negative) + underflow;
    Enclosure set = {sum_below(terms->lows, terms->tail - radius),
                     sum_above(terms->lows, terms->tail + terms->widths * MARGIN + radius),
                     specials | overflows};
    /* The ends are NaN where the doubles here have overflowed. */
    set.low = greater(set.low, lowest < 0 ? lowest * MARGIN : 0);
    set.high = lesser(set.high, highest > 0 ? highest * MARGIN : 0);
    sum->set = round_outward(type, set);
}

static ls_type narrower(ls_type a, ls_type b) {
    return a == LS_BOOL || (b != LS_BOOL && float_format(b)->roundoff > float_format(a)->roundoff)
               ? b
               : a;
}

void estimate_add(ls_type type, Estimate *a, const Estimate *b) {
    Terms more = b->chain == CHAIN_SUM ? b->terms : single_term(type, b->set);
    become_sum(type, a);
    Terms *terms = &a->terms;
    double lows = terms->lows + more.lows;
    double part = lows - terms->lows;
    terms->tail += more.tail + ((terms->lows - (lows - part)) + (more.lows - part));
    terms->lows = lows;
    terms->widths += more.widths;
    terms->positive += more.positive;
    terms->negative += more.negative;
    terms->quantum = lesser(terms->quantum, more.quantum);
    terms->fine += more.fine;
    terms->coarse_quantum = lesser(terms->coarse_quantum, more.coarse_quantum);
    a->count += b->chain == CHAIN_SUM ? b->count : more.quantum != INFINITY;
    a->growth = greater(a->growth, growth_of(b, CHAIN_SUM));
    a->shrinkage = lesser(a->shrinkage, shrinkage_of(b, CHAIN_SUM));
    a->is_total |= b->is_total;
    a->narrowed = narrower(a->narrowed, b->narrowed);
    enclose_sum(type, a, has_finite(a->set) && has_finite(b->set), specials_of_sum(a->set, b->set));
}

static void set_unrounded_sum(Terms *terms, Enclosure sum) {
    terms->lows = sum.low;
    terms->tail = 0;
    terms->widths = sum.high - sum.low;
}

void estimate_negate(Estimate *e) {
    e->set = enclosure_negate(e->set);
    if (e->chain == CHAIN_PRODUCT)
        e->unrounded = enclosure_negate(e->unrounded);
    if (e->chain != CHAIN_SUM)
        return;
    Terms *terms = &e->terms;
    double positive = terms->negative;
    terms->negative = terms->positive;
    terms->positive = positive;
    terms->lows = -terms->lows;
    terms->tail = -terms->tail - terms->widths;
}

/* A factor that is known exactly, such as the alpha of BLAS, may scale each term in place of their
 * total. A computed one may not, or no mean would show a lost element. */
static bool scales(const Estimate *total, const Estimate *factor) {
    return total->chain == CHAIN_SUM && total->is_total && total->narrowed == LS_BOOL &&
           factor->chain == CHAIN_NONE && is_point(factor->set) && !has_zero(factor->set);
}

static void scale_total(ls_type type, Estimate *sum, Enclosure factor) {
    const FloatFormat *format = float_format(type);
    Enclosure product = enclosure_multiply(sum->set, factor);
    if (!has_finite(factor)) { /* its terms may become infinities of both signs */
        product.specials |= HOLDS_NAN;
        estimate_set(sum, product);
        return;
    }
    double size = fabs(factor.low);
    if (factor.low < 0)
        estimate_negate(sum);
    Terms *terms = &sum->terms;
    sum->growth *= greater(size, 1);
    sum->shrinkage *= lesser(size, 1);
    Enclosure whole = {sum_below(terms->lows, terms->tail),
                       sum_above(terms->lows, terms->tail + terms->widths * MARGIN), 0};
    if (sum->growth > format->largest || !isfinite(whole.high - whole.low)) {
        estimate_set(sum, size == 1 ? product : ANY_FLOAT);
        return;
    }
    whole = enclosure_multiply(whole, enclosure_of(size));
    if (sum->shrinkage < format->least_normal && product.specials & HOLDS_AN_INFINITY)
        product.specials |= HOLDS_NAN; /* an infinity may meet a factor that has become 0 */
    double underflow =
        sum->shrinkage < format->least_normal ? sum->count * format->least * sum->growth : 0;
    set_unrounded_sum(
        terms, (Enclosure){sum_below(whole.low, -underflow), sum_above(whole.high, underflow), 0});
    terms->positive = terms->positive > 0 ? terms->positive * size + underflow : 0;
    terms->negative = terms->negative > 0 ? terms->negative * size + underflow : 0;
    terms->quantum *= underflow > 0 ? 0 : last_bit(size);
    terms->coarse_quantum *= last_bit(size);
    if (!adds_exactly(format, terms->positive + terms->negative, terms->quantum)) {
        sum->count += ROUNDINGS_FOR_A_SCALE;
        terms->fine++;
    }
    enclose_sum(type, sum, has_finite(product), product.specials);
}

static void become_product(Estimate *e) {
    if (e->chain == CHAIN_PRODUCT)
        return;
    e->growth = growth_of(e, CHAIN_PRODUCT);
    e->shrinkage = shrinkage_of(e, CHAIN_PRODUCT);
    e->unrounded = e->set;
    e->count = 1;
    estimate_set(e, e->set);
    e->chain = CHAIN_PRODUCT;
}

/* The low end of a product, moved down by its errors, but not across 0. */
static double lowered(double end, double share, double underflow) {
    double moved = sum_below(end, -(fabs(end) * share + underflow));
    return end >= 0 ? greater(moved, 0) : greater(moved, -INFINITY);
}

static Enclosure in_any_order(ls_type type, const Estimate *product) {
    const FloatFormat *format = float_format(type);
    double errors = (product->count - 1) * format->roundoff * MARGIN;
    double share = errors < 0.5 ? errors / (1 - errors) : INFINITY;
    bool overflows = product->growth * (1 + share) > format->largest;
    bool underflows = product->shrinkage < format->least_normal * (1 + share);
    Enclosure set = product->unrounded;
    Enclosure rounded = round_outward(type, set);
    if (has_finite(set) && (underflows || rounded.low != rounded.high)) {
        double underflow = underflows ? product->count * format->least * product->growth : 0;
        set.low = lowered(set.low, share, underflow);
        set.high = -lowered(-set.high, share, underflow);
    }
    if (overflows && has_finite(set)) {
        set.low = set.low < 0 ? -INFINITY : set.low;
        set.high = set.high > 0 ? INFINITY : set.high;
    }
    if ((overflows || set.specials & HOLDS_AN_INFINITY) && (underflows || has_zero(set)))
        set.specials |= HOLDS_NAN;
    return round_outward(type, set);
}

void estimate_multiply(ls_type type, Estimate *a, const Estimate *b) {
    if (scales(a, b)) {
        scale_total(type, a, b->set);
    } else if (scales(b, a)) {
        Enclosure factor = a->set;
        *a = *b;
        scale_total(type, a, factor);
    } else {
        bool is_product = b->chain == CHAIN_PRODUCT;
        become_product(a);
        a->unrounded = enclosure_multiply(a->unrounded, is_product ? b->unrounded : b->set);
        a->count += is_product ? b->count : 1;
        a->growth *= growth_of(b, CHAIN_PRODUCT);
        a->shrinkage *= shrinkage_of(b, CHAIN_PRODUCT);
        a->set = a->count > 2 ? in_any_order(type, a) : round_outward(type, a->unrounded);
    }
}

void estimate_square(ls_type type, Estimate *e) {
    const Estimate same = *e;
    estimate_multiply(type, e, &same);
    e->set.low = greater(e->set.low, 0);
    e->unrounded.low = greater(e->unrounded.low, 0);
    e->set.specials &= ~HOLDS_MINUS_INFINITY;
    e->unrounded.specials &= ~HOLDS_MINUS_INFINITY;
}

/* Its own rounding counts as that of one more factor. */
void estimate_invert(ls_type type, Estimate *e) {
    estimate_set(e, enclosure_reciprocal(e->set));
    become_product(e);
    e->set = round_outward(type, e->set);
    e->count += !is_point(e->set);
}

void estimate_raise(ls_type type, Estimate *e, int64_t exponent) {
    if (exponent == 2) {
        estimate_square(type, e);
        return;
    }
    Estimate power;
    estimate_set(&power, enclosure_of(1));
    estimate_set(e, e->set);
    for (int i = 0; i < exponent && i < LONGEST_EXACT_POWER; i++)
        estimate_multiply(type, &power, e);
    bool is_exact = exponent >= 0 && exponent <= LONGEST_EXACT_POWER && is_point(power.set);
    e->set = is_exact ? power.set : enclosure_power(type, e->set, exponent);
}

void estimate_convert(ls_type from, ls_type to, Estimate *e) {
    if (from == to)
        return;
    bool narrows = type_size(to) < type_size(from);
    e->set = narrows ? round_outward(to, e->set) : e->set;
    if (e->chain == CHAIN_SUM && narrows)
        e->narrowed = narrower(e->narrowed, to);
    else if (e->narrowed == LS_BOOL)
        e->chain = CHAIN_NONE;
}
