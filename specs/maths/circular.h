/* sin, cos and atan2. An angle is a number of quarter turns, and a rest of at most pi / 4. */

typedef struct LS_(angle) {
    Pair rest;
    int quarters;
} LS_(angle);

/* Multiplies by just those 192 bits of 2 / pi that give neither whole turns nor dust. No float is
 * within 2^-62 of a quarter turn, so the 126 bits that are kept of the fraction are enough. */
LS_SELDOM LS_(angle) LS_(huge_angle)(Real size) {
    int exponent;
    const uint64_t significand = LS_(significand)(size, &exponent);
    const int first = exponent + 62;
    const LS_(wide)
        ends = {significand * LS_(two_over_pi_bits)(first),
                LS_(wide_product)(significand, LS_(two_over_pi_bits)(first + 128)).high};
    const LS_(wide) middle = LS_(wide_product)(significand, LS_(two_over_pi_bits)(first + 64));
    const LS_(wide) turns = LS_(wide_sum)(ends, middle);
    const bool rounds_up = (turns.high >> 61 & 1) != 0;
    const LS_(wide) past = LS_(wide_left)(turns, 2);
    const LS_(wide) fraction = rounds_up ? LS_(wide_negated)(past) : past;
    Pair sum = LS_(pair_of)(0, 0);
    for (int bit = 2; bit < 128; bit += 21) {
        const uint32_t digits = (uint32_t)LS_(wide_right)(fraction, bit).low & 0x1fffff;
        sum = LS_(pair_plus)(sum, (Real)digits * LS_(two_to)(bit - 128));
    }
    const Pair rest = LS_(pair_multiply)(LS_(pair_times)(sum, rounds_up ? -1 : 1), LS_(half_pi)());
    const LS_(angle)
        angle = {LS_(ordered_sum)(rest.high, rest.low), (int)(turns.high >> 62) + rounds_up};
    return angle;
}

LS_OFTEN LS_(angle) LS_(angle_of)(Real size) {
    if (size > LS_(two_to)(LS_EITHER(15, 30))) {
        return LS_(huge_angle)(size);
    }
    LS_(angle) angle;
    const Real k = -LS_(nearest_multiple)(size, LS_(two_over_pi)(), &angle.quarters);
    const Pair second = LS_(exact_product)(k, LS_(half_pi)().low);
    const Pair rest = LS_(exact_sum)(LS_(fused)(k, LS_(half_pi)().high, size), second.high);
    angle.rest =
        LS_(ordered_sum)(rest.high, rest.low + LS_(fused)(k, LS_(half_pi_third)(), second.low));
    return angle;
}

/* The sine of |x| and some more quarter turns. */
LS_OFTEN Real LS_(sine_after)(Real x, int more) {
    const LS_(angle) angle = LS_(angle_of)(LS_(magnitude)(x));
    const int quarters = angle.quarters + more;
    const Pair r = angle.rest;
    const Pair square = LS_(exact_product)(r.high, r.high);
    const Real z = square.high;
    const Pair cosine = LS_(ordered_sum)(1, -z / 2);
    Real result;
    if (quarters % 2 == 0) {
        result = r.high + LS_(fused)(z * r.high, LS_(sin_from_cube)(z), r.low * cosine.high);
    } else {
        const Real lows = LS_(fused)(-r.high, r.low, cosine.low - square.low / 2);
        result = cosine.high + LS_(fused)(z * z, LS_(cos_from_fourth)(z), lows);
    }
    return (quarters & 2) != 0 ? -result : result;
}

LS_OFTEN Real LS_(sin)(Real x) {
    if (!LS_(isfinite)(x)) {
        return LS_(nan)();
    }
    const Real sine = LS_(sine_after)(x, 0);
    return LS_(has_sign)(x) ? -sine : sine;
}

LS_OFTEN Real LS_(cos)(Real x) {
    return LS_(isfinite)(x) ? LS_(sine_after)(x, 1) : LS_(nan)();
}

/* atan(small / big), where 0 <= small <= big. Past pi / 8 it is measured from pi / 4. */
LS_OFTEN Pair LS_(octant_angle)(Real small, Real big) {
    const Pair diagonal = LS_(pair_times)(LS_(half_pi)(), (Real)0.5);
    if (small == big) {
        return small == 0 ? LS_(pair_of)(0, 0) : diagonal;
    }
    const Real ratio = small / big;
    if (ratio < LS_(two_to)(-LS_FRACTION)) {
        return LS_(pair_of)(ratio, 0);
    }
    /* Away from both overflow and underflow. */
    const Real scale = LS_(two_to)(big > 1 ? -4 : 80);
    const bool is_past = ratio > (Real)0.4142;
    small *= scale;
    big *= scale;
    const Pair t = LS_(pair_divide)(LS_(exact_sum)(small, is_past ? -big : 0),
                                    LS_(ordered_sum)(big, is_past ? small : 0));
    const Real z = t.high * t.high;
    const Real tail = LS_(fused)(z * t.high, LS_(atan_from_cube)(z), LS_(fused)(-z, t.low, t.low));
    const Pair angle = LS_(ordered_sum)(t.high, tail);
    return is_past ? LS_(pair_add)(diagonal, angle) : angle;
}

LS_OFTEN Real LS_(atan2)(Real y, Real x) {
    if (LS_(isnan)(x) || LS_(isnan)(y)) {
        return LS_(nan)();
    }
    const Real across = LS_(magnitude)(x), up = LS_(magnitude)(y);
    Pair angle = LS_(octant_angle)(up > across ? across : up, up > across ? up : across);
    if (up > across) {
        angle = LS_(pair_add)(LS_(half_pi)(), LS_(pair_times)(angle, -1));
    }
    if (LS_(has_sign)(x)) {
        angle = LS_(pair_add)(LS_(pair_times)(LS_(half_pi)(), 2), LS_(pair_times)(angle, -1));
    }
    return LS_(copysign)(angle.high, y);
}
