/* exp, and what is made of it. e^x = 2^k * e^r, where r = x - k ln 2 is at most (ln 2) / 2. */

/* Beyond this e^x is infinite or 0, and so is half of it. */
LS_OFTEN Real LS_(exp_limit)(void) {
    return LS_EITHER(105, 750);
}

LS_OFTEN Real LS_(exp_clamped)(Real x) {
    const Real above = x < -LS_(exp_limit)() ? -LS_(exp_limit)() : x;
    return above > LS_(exp_limit)() ? LS_(exp_limit)() : above;
}

/* For any NaN it gives some NaN. It has no branch, which on a GPU would make each load of a loop
 * wait for the one before. */
LS_OFTEN Real LS_(unsettled_exp)(Real x) {
    const Real inside = LS_(exp_clamped)(x);
    /* The low bits of `shifted` hold k and two biases, for two factors whose product is 2^k. */
    const Real shifter = 3 * LS_(two_to)(LS_FRACTION - 1) + 2 * LS_BIAS;
    const Real shifted = LS_(fused)(inside, LS_(log2_e)(), shifter), whole = shifted - shifter;
    const Pair ln2 = LS_(ln2)();
    const Real r = LS_(fused)(whole, -ln2.low, LS_(fused)(whole, -ln2.high, inside));
    const Word half = LS_(word)(shifted) >> 1 << LS_FRACTION;
    return LS_(fused)(r, LS_(fused)(r, LS_(exp_from_square)(r), 1), 1) * LS_(from_word)(half) *
           LS_(from_word)((LS_(word)(shifted) << LS_FRACTION) - half);
}

LS_OFTEN Real LS_(exp)(Real x) {
    return LS_(settled)(LS_(unsettled_exp)(x));
}

/* e^r - 1, to a sixteenth of an ULP or so. */
LS_OFTEN Pair LS_(expm1_reduced)(Pair x, int *k) {
    const Real whole = LS_(nearest_multiple)(x.high, LS_(log2_e)(), k);
    const Pair ln2 = LS_(ln2)();
    const Pair r =
        LS_(exact_sum)(LS_(fused)(whole, -ln2.high, x.high), LS_(fused)(whole, -ln2.low, x.low));
    const Pair square = LS_(exact_product)(r.high, r.high);
    const Pair head = LS_(ordered_sum)(r.high, square.high / 2);
    const Real lows = LS_(fused)(r.low, head.high, r.low) + (head.low + square.low / 2);
    return LS_(ordered_sum)(head.high,
                            LS_(fused)(square.high * r.high, LS_(exp_from_cube)(r.high), lows));
}

/* 2^-k, or something too small to matter beside 1. */
LS_OFTEN Real LS_(small_power)(int k) {
    return LS_(two_to)(k < 100 ? -k : -100);
}

/* (e^x - 1) / 2^k, for x from -50 up. */
LS_OFTEN Pair LS_(expm1_unscaled)(Real x, int *k) {
    const Pair reduced = LS_(expm1_reduced)(LS_(pair_of)(x, 0), k);
    return LS_(pair_add)(LS_(exact_sum)(1, -LS_(small_power)(*k)), reduced);
}

LS_OFTEN Real LS_(expm1)(Real x) {
    if (!(LS_(magnitude)(x) > LS_(two_to)(-LS_FRACTION - 2))) {
        return LS_(settled)(x);
    }
    int k;
    const Pair unscaled = LS_(expm1_unscaled)(x < -50 ? -50 : LS_(exp_clamped)(x), &k);
    return LS_(scaled)(unscaled.high, k);
}

/* Whether x^3 is nothing beside x. A NaN counts. */
LS_OFTEN bool LS_(is_slight)(Real x) {
    return !(LS_(magnitude)(x) > LS_(two_to)(-LS_FRACTION / 2 - 3));
}

/* (e^|x| + sign * e^-|x|) / 2. */
LS_OFTEN Real LS_(hyperbolic)(Real x, Real sign) {
    int k;
    const Pair size = LS_(pair_of)(LS_(exp_clamped)(LS_(magnitude)(x)), 0);
    const Pair rising = LS_(pair_plus)(LS_(expm1_reduced)(size, &k), 1);
    const Pair falling = LS_(pair_divide)(LS_(pair_of)(sign * LS_(small_power)(2 * k), 0), rising);
    return LS_(scaled)(LS_(pair_add)(rising, falling).high, k - 1);
}

LS_OFTEN Real LS_(sinh)(Real x) {
    return LS_(is_slight)(x) ? LS_(settled)(x) : LS_(copysign)(LS_(hyperbolic)(x, -1), x);
}

LS_OFTEN Real LS_(cosh)(Real x) {
    return LS_(isnan)(x) ? LS_(nan)() : LS_(hyperbolic)(x, 1);
}

/* (e^2x - 1) / (e^2x + 1). */
LS_OFTEN Real LS_(tanh)(Real x) {
    if (LS_(is_slight)(x)) {
        return LS_(settled)(x);
    }
    int k;
    const Real size = LS_(magnitude)(x);
    const Pair above = LS_(expm1_unscaled)(size < 25 ? 2 * size : 50, &k);
    const Pair below = LS_(pair_plus)(above, LS_(two_to)(1 - k));
    return LS_(copysign)(LS_(pair_divide)(above, below).high, x);
}

/* Below 1, an odd polynomial. From there on, 1 - e^(-x^2) times a polynomial in x - 1. */
LS_OFTEN Real LS_(erf)(Real x) {
    const Real size = LS_(magnitude)(x);
    if (!(size < LS_EITHER(4, 6))) {
        return LS_(isnan)(x) ? LS_(nan)() : LS_(copysign)(1, x);
    }
    const Pair square = LS_(exact_product)(x, x);
    if (size < 1) {
        const Pair inner =
            LS_(pair_plus)(LS_(erf_cube)(), square.high * LS_(erf_from_fifth)(square.high));
        const Pair ratio = LS_(pair_add)(LS_(erf_slope)(), LS_(pair_multiply)(square, inner));
        const Real lifted = size * LS_(two_to)(64); /* or the low product could underflow */
        return LS_(copysign)(LS_(fused)(lifted, ratio.high, lifted * ratio.low) * LS_(two_to)(-64),
                             x);
    }
    int k;
    const Pair bell = LS_(pair_plus)(LS_(expm1_reduced)(LS_(pair_times)(square, -1), &k), 1);
    const Pair ratio =
        LS_(pair_plus)(LS_(erfcx_of_one)(), (size - 1) * LS_(erfcx_past_one)(size - 1));
    const Pair tail = LS_(pair_times)(LS_(pair_multiply)(bell, ratio), -LS_(two_to)(k));
    return LS_(copysign)(LS_(pair_plus)(tail, 1).high, x);
}
