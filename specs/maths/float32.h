/* The constants and polynomials of float32, as derive.py writes them. */

LS_OFTEN Real LS_(log2_e)(void) {
    return 0x1.715476p+0f;
}

LS_OFTEN Real LS_(root_half)(void) {
    return 0x1.6a09e6p-1f;
}

LS_OFTEN Real LS_(two_over_pi)(void) {
    return 0x1.45f306p-1f;
}

LS_OFTEN Pair LS_(ln2)(void) {
    return LS_(pair_of)(0x1.62e4p-1f, 0x1.7f7d1cp-20f);
}

LS_OFTEN Pair LS_(half_pi)(void) {
    return LS_(pair_of)(0x1.921fb6p+0f, -0x1.777a5cp-25f);
}

LS_OFTEN Real LS_(half_pi_third)(void) {
    return -0x1.ee59dap-50f;
}

LS_OFTEN Pair LS_(two_thirds)(void) {
    return LS_(pair_of)(0x1.555556p-1f, -0x1.555556p-26f);
}

LS_OFTEN Pair LS_(two_fifths)(void) {
    return LS_(pair_of)(0x1.99999ap-2f, -0x1.99999ap-28f);
}

LS_OFTEN Pair LS_(erf_slope)(void) {
    return LS_(pair_of)(0x1.20dd76p+0f, -0x1.f7ac92p-25f);
}

LS_OFTEN Pair LS_(erf_cube)(void) {
    return LS_(pair_of)(-0x1.812746p-2f, -0x1.606f3cp-27f);
}

LS_OFTEN Pair LS_(erfcx_of_one)(void) {
    return LS_(pair_of)(0x1.b5d878p-2f, 0x1.f2ad64p-31f);
}

/* 64 bits of 2 / pi. Bit 64 is the first after the point. */
LS_OFTEN uint64_t LS_(two_over_pi_bits)(int first) {
    static const uint64_t words[] = {0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
                                     0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0};
    return words[first / 64] << first % 64 | words[first / 64 + 1] >> 1 >> (63 - first % 64);
}

/* (e^x - 1 - x) / x^2, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_square)(Real x) {
    Real sum = 0x1.685028p-10f;
    sum = LS_(fused)(sum, x, 0x1.123bf8p-7f);
    sum = LS_(fused)(sum, x, 0x1.555b9ap-5f);
    sum = LS_(fused)(sum, x, 0x1.55548ep-3f);
    return LS_(fused)(sum, x, 0x1.fffff8p-2f);
}

/* (e^x - 1 - x - x^2/2) / x^3, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_cube)(Real x) {
    Real sum = 0x1.a28f18p-13f;
    sum = LS_(fused)(sum, x, 0x1.6d4394p-10f);
    sum = LS_(fused)(sum, x, 0x1.110fe2p-7f);
    sum = LS_(fused)(sum, x, 0x1.5554fp-5f);
    return LS_(fused)(sum, x, 0x1.555556p-3f);
}

/* (log(1 + x) - x) / x^2, for x from -0.293 to 0.415. */
LS_OFTEN Real LS_(log_from_square)(Real x) {
    Real sum = 0x1.10c0c6p-4f;
    sum = LS_(fused)(sum, x, -0x1.dce528p-4f);
    sum = LS_(fused)(sum, x, 0x1.e7d524p-4f);
    sum = LS_(fused)(sum, x, -0x1.fc672ap-4f);
    sum = LS_(fused)(sum, x, 0x1.232bap-3f);
    sum = LS_(fused)(sum, x, -0x1.555a16p-3f);
    sum = LS_(fused)(sum, x, 0x1.99a54cp-3f);
    sum = LS_(fused)(sum, x, -0x1.00000cp-2f);
    sum = LS_(fused)(sum, x, 0x1.555546p-2f);
    return LS_(fused)(sum, x, -0x1p-1f);
}

/* (2 atanh s - 2s - 2s^3/3 - 2s^5/5) / s^7 where x = s^2, for x from 0 to 0.0295. */
LS_OFTEN Real LS_(log_from_seventh)(Real x) {
    Real sum = 0x1.8adbaep-3f;
    sum = LS_(fused)(sum, x, 0x1.c69afcp-3f);
    return LS_(fused)(sum, x, 0x1.2492cp-2f);
}

/* (sin r - r) / r^3 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(sin_from_cube)(Real x) {
    Real sum = 0x1.785bfcp-19f;
    sum = LS_(fused)(sum, x, -0x1.a04a64p-13f);
    sum = LS_(fused)(sum, x, 0x1.111166p-7f);
    return LS_(fused)(sum, x, -0x1.555556p-3f);
}

/* (cos r - 1 + r^2/2) / r^4 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(cos_from_fourth)(Real x) {
    Real sum = 0x1.99e8c8p-16f;
    sum = LS_(fused)(sum, x, -0x1.6c0c2ap-10f);
    return LS_(fused)(sum, x, 0x1.55554ap-5f);
}

/* (atan t - t) / t^3 where x = t^2, for x from 0 to 0.172. */
LS_OFTEN Real LS_(atan_from_cube)(Real x) {
    Real sum = -0x1.f025e2p-5f;
    sum = LS_(fused)(sum, x, 0x1.b18af4p-4f);
    sum = LS_(fused)(sum, x, -0x1.23add8p-3f);
    sum = LS_(fused)(sum, x, 0x1.999124p-3f);
    return LS_(fused)(sum, x, -0x1.555548p-2f);
}

/* (erf t - (t - t^3/3) 2/sqrt(pi)) / t^5 where x = t^2, for x from 0 to 1. */
LS_OFTEN Real LS_(erf_from_fifth)(Real x) {
    Real sum = 0x1.546658p-14f;
    sum = LS_(fused)(sum, x, -0x1.a8439cp-11f);
    sum = LS_(fused)(sum, x, 0x1.54a8f4p-8f);
    sum = LS_(fused)(sum, x, -0x1.b80fb4p-6f);
    return LS_(fused)(sum, x, 0x1.ce2e6ap-4f);
}

/* (g(1 + x) - g(1)) / x where g(t) = e^(t^2) erfc t, for x from 0 to 3. */
LS_OFTEN Real LS_(erfcx_past_one)(Real x) {
    Real sum = 0x1.b67276p-14f;
    sum = LS_(fused)(sum, x, -0x1.119ee8p-10f);
    sum = LS_(fused)(sum, x, 0x1.3ffe0cp-8f);
    sum = LS_(fused)(sum, x, -0x1.ee337ep-7f);
    sum = LS_(fused)(sum, x, 0x1.2dfb0cp-5f);
    sum = LS_(fused)(sum, x, -0x1.43cca2p-4f);
    sum = LS_(fused)(sum, x, 0x1.3c1c9p-3f);
    return LS_(fused)(sum, x, -0x1.17c4bp-2f);
}
