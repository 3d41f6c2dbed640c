/* log, and powers. x = 2^k * (1 + f), where 1 + f lies between the roots of 1/2 and 2. */

/* f, for a finite x above 0. */
LS_OFTEN Real LS_(log_reduced)(Real x, Real *k) {
    const int lift = x < LS_(two_to)(1 - LS_BIAS) ? LS_FRACTION : 0;
    const Word least = LS_(word)(LS_(root_half)());
    const Word word = LS_(word)(x * LS_(two_to)(lift)) + (LS_(word)(1) - least);
    *k = (Real)((int)(word >> LS_FRACTION) - LS_BIAS - lift);
    return LS_(from_word)((word & (((Word)1 << LS_FRACTION) - 1)) + least) - 1;
}

/* k ln 2 + log(1 + f) + slight. */
LS_OFTEN Real LS_(log_joined)(Real k, Real f, Real slight) {
    const Pair ln2 = LS_(ln2)();
    const Pair head = LS_(ordered_sum)(k * ln2.high, f);
    const Real lows = LS_(fused)(k, ln2.low, head.low + slight);
    return head.high + LS_(fused)(f * f, LS_(log_from_square)(f), lows);
}

/* The logarithm of what is not both finite and above 0. */
LS_OFTEN Real LS_(log_at_edge)(Real x) {
    return x == 0 ? -LS_(infinity)() : x > 0 ? x : LS_(nan)();
}

LS_OFTEN Real LS_(log)(Real x) {
    if (!(x > 0 && x < LS_(infinity)())) {
        return LS_(log_at_edge)(x);
    }
    Real k;
    const Real f = LS_(log_reduced)(x, &k);
    return LS_(log_joined)(k, f, 0);
}

LS_OFTEN Real LS_(log1p)(Real x) {
    if (!(x > -1 && x < LS_(infinity)())) {
        return LS_(log_at_edge)(x + 1);
    }
    Real k;
    const Pair sum = LS_(exact_sum)(x, 1);
    const Real f = LS_(log_reduced)(sum.high, &k);
    const Real result = LS_(log_joined)(k, k == 0 ? x : f, k == 0 ? 0 : sum.low / sum.high);
    return LS_(copysign)(result, x);
}

/* A power magnifies the logarithm's error by up to 750, so this has 15 bits to spare. With
 * s = f / (2 + f), log(1 + f) = 2s + 2s^3/3 + 2s^5/5 + ... */
LS_OFTEN Pair LS_(log_as_pair)(Real x) {
    Real k;
    const Real f = LS_(log_reduced)(x, &k);
    const Pair s = LS_(pair_divide)(LS_(pair_of)(f, 0), LS_(ordered_sum)(2, f));
    const Pair square = LS_(pair_multiply)(s, s);
    Pair sum = LS_(pair_plus)(LS_(two_fifths)(), square.high * LS_(log_from_seventh)(square.high));
    sum = LS_(pair_add)(LS_(two_thirds)(), LS_(pair_multiply)(square, sum));
    sum = LS_(pair_multiply)(s, LS_(pair_plus)(LS_(pair_multiply)(square, sum), 2));
    const Pair ln2 = LS_(ln2)();
    return LS_(pair_add)(LS_(pair_plus)(LS_(exact_product)(k, ln2.low), k * ln2.high), sum);
}

/* |x|^y, where neither is a NaN and y is not 0. */
LS_SELDOM Real LS_(power_of_size)(Real x, Pair y) {
    const Real size = LS_(magnitude)(x);
    if (size == 1) {
        return 1;
    }
    if (size != 0 && LS_(isfinite)(size)) {
        const Pair exponent = LS_(pair_multiply)(LS_(log_as_pair)(size), y);
        if (LS_(magnitude)(exponent.high) < LS_(exp_limit)()) {
            int k;
            const Pair reduced = LS_(expm1_reduced)(exponent, &k);
            return LS_(scaled)(LS_(pair_plus)(reduced, 1).high, k);
        }
    }
    return (size > 1) == (y.high > 0) ? LS_(infinity)() : 0;
}

/* x ** n for an integer n, which a float might not hold. A square is rounded as x * x is. */
LS_OFTEN Real LS_(power)(Real x, int64_t n) {
    if (n == 0 || n == 2 || LS_(isnan)(x)) {
        return n == 0 ? 1 : LS_(settled)(x * x);
    }
    const int64_t low = n % LS_EITHER(65536, 4294967296);
    const Real size = LS_(power_of_size)(x, LS_(ordered_sum)((Real)(n - low), (Real)low));
    return n % 2 != 0 ? LS_(copysign)(size, x) : size;
}

LS_OFTEN Real LS_(pow)(Real x, Real y) {
    if (y == 0 || x == 1 || y == 2) {
        return y == 2 ? LS_(settled)(x * x) : 1;
    }
    const bool is_whole = LS_(round)(y) == y;
    if (LS_(isnan)(x) || LS_(isnan)(y) || (x < 0 && LS_(isfinite)(x) && !is_whole)) {
        return LS_(nan)();
    }
    const Real size = LS_(power_of_size)(x, LS_(pair_of)(y, 0));
    return is_whole && LS_(round)(y / 2) != y / 2 ? LS_(copysign)(size, x) : size;
}
