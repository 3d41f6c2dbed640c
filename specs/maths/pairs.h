/* Twice the precision, as an unevaluated sum of two floats. */

typedef struct LS_(pair) {
    Real high, low;
} Pair;

LS_OFTEN Pair LS_(pair_of)(Real high, Real low) {
    const Pair pair = {high, low};
    return pair;
}

/* a + b exactly, where a is 0 or has no smaller an exponent than b. */
LS_OFTEN Pair LS_(ordered_sum)(Real a, Real b) {
    const Real high = a + b;
    return LS_(pair_of)(high, b - (high - a));
}

LS_OFTEN Pair LS_(exact_sum)(Real a, Real b) {
    const Real high = a + b;
    const Real from_b = high - a;
    return LS_(pair_of)(high, (a - (high - from_b)) + (b - from_b));
}

LS_OFTEN Pair LS_(exact_product)(Real a, Real b) {
    const Real high = a * b;
    return LS_(pair_of)(high, LS_(fused)(a, b, -high));
}

/* Exact, since `factor` is a power of two or its negative. */
LS_OFTEN Pair LS_(pair_times)(Pair a, Real factor) {
    return LS_(pair_of)(a.high * factor, a.low * factor);
}

LS_OFTEN Pair LS_(pair_plus)(Pair a, Real b) {
    const Pair sum = LS_(exact_sum)(a.high, b);
    return LS_(ordered_sum)(sum.high, sum.low + a.low);
}

LS_OFTEN Pair LS_(pair_add)(Pair a, Pair b) {
    const Pair sum = LS_(exact_sum)(a.high, b.high);
    return LS_(ordered_sum)(sum.high, sum.low + (a.low + b.low));
}

LS_OFTEN Pair LS_(pair_multiply)(Pair a, Pair b) {
    const Pair product = LS_(exact_product)(a.high, b.high);
    const Real low = LS_(fused)(a.high, b.low, LS_(fused)(a.low, b.high, product.low));
    return LS_(pair_of)(product.high, low);
}

LS_OFTEN Pair LS_(pair_divide)(Pair a, Pair b) {
    const Real inverse = 1 / b.high;
    const Real high = a.high * inverse;
    const Real rest = LS_(fused)(-high, b.low, LS_(fused)(-high, b.high, a.high) + a.low);
    return LS_(ordered_sum)(high, rest * inverse);
}

/* The whole number nearest to x * factor, which is far below 2^LS_FRACTION, also as an int. */
LS_OFTEN Real LS_(nearest_multiple)(Real x, Real factor, int *whole) {
    const Real shifter = 3 * LS_(two_to)(LS_FRACTION - 1);
    const Real shifted = LS_(fused)(x, factor, shifter);
    *whole = (int)(LS_(word)(shifted) - LS_(word)(shifter));
    return shifted - shifter;
}
