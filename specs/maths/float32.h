/* The constants and polynomials of float32, as derive.py writes them. */

LS_OFTEN Real LS_(log2_e)(void) {
    return 1.44269502e+00f;
}

LS_OFTEN Real LS_(root_half)(void) {
    return 7.07106769e-01f;
}

LS_OFTEN Real LS_(two_over_pi)(void) {
    return 6.36619747e-01f;
}

LS_OFTEN Pair LS_(ln2)(void) {
    return LS_(pair_of)(6.93145752e-01f, 1.42860677e-06f);
}

LS_OFTEN Pair LS_(half_pi)(void) {
    return LS_(pair_of)(1.57079637e+00f, -4.37113883e-08f);
}

LS_OFTEN Real LS_(half_pi_third)(void) {
    return -1.71512451e-15f;
}

LS_OFTEN Pair LS_(two_thirds)(void) {
    return LS_(pair_of)(6.66666687e-01f, -1.98682155e-08f);
}

LS_OFTEN Pair LS_(two_fifths)(void) {
    return LS_(pair_of)(4.00000006e-01f, -5.96046457e-09f);
}

LS_OFTEN Pair LS_(erf_slope)(void) {
    return LS_(pair_of)(1.12837923e+00f, -5.86353828e-08f);
}

LS_OFTEN Pair LS_(erf_cube)(void) {
    return LS_(pair_of)(-3.76126379e-01f, -1.02571942e-08f);
}

LS_OFTEN Pair LS_(erfcx_of_one)(void) {
    return LS_(pair_of)(4.27583575e-01f, 9.07088737e-10f);
}

/* 64 bits of 2 / pi. Bit 64 is the first after the point. */
LS_OFTEN uint64_t LS_(two_over_pi_bits)(int first) {
    static const uint64_t words[] = {0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
                                     0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0};
    return words[first / 64] << first % 64 | words[first / 64 + 1] >> 1 >> (63 - first % 64);
}

/* (e^x - 1 - x) / x^2, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_square)(Real x) {
    Real sum = 1.37448544e-03f;
    sum = LS_(fused)(sum, x, 8.36896524e-03f);
    sum = LS_(fused)(sum, x, 4.16696556e-02f);
    sum = LS_(fused)(sum, x, 1.66665182e-01f);
    return LS_(fused)(sum, x, 4.99999881e-01f);
}

/* (e^x - 1 - x - x^2/2) / x^3, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_cube)(Real x) {
    Real sum = 1.99584465e-04f;
    sum = LS_(fused)(sum, x, 1.39337149e-03f);
    sum = LS_(fused)(sum, x, 8.33319221e-03f);
    sum = LS_(fused)(sum, x, 4.16664779e-02f);
    return LS_(fused)(sum, x, 1.66666672e-01f);
}

/* (log(1 + x) - x) / x^2, for x from -0.293 to 0.415. */
LS_OFTEN Real LS_(log_from_square)(Real x) {
    Real sum = 6.65900931e-02f;
    sum = LS_(fused)(sum, x, -1.16429478e-01f);
    sum = LS_(fused)(sum, x, 1.19099751e-01f);
    sum = LS_(fused)(sum, x, -1.24121822e-01f);
    sum = LS_(fused)(sum, x, 1.42173052e-01f);
    sum = LS_(fused)(sum, x, -1.66675732e-01f);
    sum = LS_(fused)(sum, x, 2.00022310e-01f);
    sum = LS_(fused)(sum, x, -2.50000179e-01f);
    sum = LS_(fused)(sum, x, 3.33333105e-01f);
    return LS_(fused)(sum, x, -5.00000000e-01f);
}

/* (2 atanh s - 2s - 2s^3/3 - 2s^5/5) / s^7 where x = s^2, for x from 0 to 0.0295. */
LS_OFTEN Real LS_(log_from_seventh)(Real x) {
    Real sum = 1.92801818e-01f;
    sum = LS_(fused)(sum, x, 2.21975297e-01f);
    return LS_(fused)(sum, x, 2.85716057e-01f);
}

/* (sin r - r) / r^3 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(sin_from_cube)(Real x) {
    Real sum = 2.80409540e-06f;
    sum = LS_(fused)(sum, x, -1.98502821e-04f);
    sum = LS_(fused)(sum, x, 8.33337288e-03f);
    return LS_(fused)(sum, x, -1.66666672e-01f);
}

/* (cos r - 1 + r^2/2) / r^4 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(cos_from_fourth)(Real x) {
    Real sum = 2.44324983e-05f;
    sum = LS_(fused)(sum, x, -1.38873106e-03f);
    return LS_(fused)(sum, x, 4.16666456e-02f);
}

/* (atan t - t) / t^3 where x = t^2, for x from 0 to 0.172. */
LS_OFTEN Real LS_(atan_from_cube)(Real x) {
    Real sum = -6.05649389e-02f;
    sum = LS_(fused)(sum, x, 1.05845407e-01f);
    sum = LS_(fused)(sum, x, -1.42421424e-01f);
    sum = LS_(fused)(sum, x, 1.99983865e-01f);
    return LS_(fused)(sum, x, -3.33333135e-01f);
}

/* (erf t - (t - t^3/3) 2/sqrt(pi)) / t^5 where x = t^2, for x from 0 to 1. */
LS_OFTEN Real LS_(erf_from_fifth)(Real x) {
    Real sum = 8.11576319e-05f;
    sum = LS_(fused)(sum, x, -8.09219549e-04f);
    sum = LS_(fused)(sum, x, 5.19805867e-03f);
    sum = LS_(fused)(sum, x, -2.68592127e-02f);
    return LS_(fused)(sum, x, 1.12837233e-01f);
}

/* (g(1 + x) - g(1)) / x where g(t) = e^(t^2) erfc t, for x from 0 to 3. */
LS_OFTEN Real LS_(erfcx_past_one)(Real x) {
    Real sum = 1.04533938e-04f;
    sum = LS_(fused)(sum, x, -1.04378024e-03f);
    sum = LS_(fused)(sum, x, 4.88269608e-03f);
    sum = LS_(fused)(sum, x, -1.50818219e-02f);
    sum = LS_(fused)(sum, x, 3.68628725e-02f);
    sum = LS_(fused)(sum, x, -7.90525749e-02f);
    sum = LS_(fused)(sum, x, 1.54351354e-01f);
    return LS_(fused)(sum, x, -2.73211241e-01f);
}
