/* The constants and polynomials of float64, as derive.py writes them. */

LS_OFTEN Real LS_(log2_e)(void) {
    return 0x1.71547652b82fep+0;
}

LS_OFTEN Real LS_(root_half)(void) {
    return 0x1.6a09e667f3bcdp-1;
}

LS_OFTEN Real LS_(two_over_pi)(void) {
    return 0x1.45f306dc9c883p-1;
}

LS_OFTEN Pair LS_(ln2)(void) {
    return LS_(pair_of)(0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45);
}

LS_OFTEN Pair LS_(half_pi)(void) {
    return LS_(pair_of)(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54);
}

LS_OFTEN Real LS_(half_pi_third)(void) {
    return -0x1.f1976b7ed8fbcp-110;
}

LS_OFTEN Pair LS_(two_thirds)(void) {
    return LS_(pair_of)(0x1.5555555555555p-1, 0x1.5555555555555p-55);
}

LS_OFTEN Pair LS_(two_fifths)(void) {
    return LS_(pair_of)(0x1.999999999999ap-2, -0x1.999999999999ap-56);
}

LS_OFTEN Pair LS_(erf_slope)(void) {
    return LS_(pair_of)(0x1.20dd750429b6dp+0, 0x1.1ae3a914fed8p-56);
}

LS_OFTEN Pair LS_(erf_cube)(void) {
    return LS_(pair_of)(-0x1.812746b0379e7p-2, 0x1.ee12e49cab7p-57);
}

LS_OFTEN Pair LS_(erfcx_of_one)(void) {
    return LS_(pair_of)(0x1.b5d8780f956b2p-2, 0x1.825447f231a67p-58);
}

/* 64 bits of 2 / pi. Bit 64 is the first after the point. */
LS_OFTEN uint64_t LS_(two_over_pi_bits)(int first) {
    static const uint64_t words[] = {
        0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
        0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
        0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
        0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    return words[first / 64] << first % 64 | words[first / 64 + 1] >> 1 >> (63 - first % 64);
}

/* (e^x - 1 - x) / x^2, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_square)(Real x) {
    Real sum = 0x1.adfa6c5016e11p-26;
    sum = LS_(fused)(sum, x, 0x1.28b0e29c32f38p-22);
    sum = LS_(fused)(sum, x, 0x1.71ded71995d62p-19);
    sum = LS_(fused)(sum, x, 0x1.a01995d717e69p-16);
    sum = LS_(fused)(sum, x, 0x1.a01a014dba786p-13);
    sum = LS_(fused)(sum, x, 0x1.6c16c185fb3e8p-10);
    sum = LS_(fused)(sum, x, 0x1.11111111211a7p-7);
    sum = LS_(fused)(sum, x, 0x1.555555554fe35p-5);
    sum = LS_(fused)(sum, x, 0x1.5555555555515p-3);
    return LS_(fused)(sum, x, 0x1.000000000000cp-1);
}

/* (e^x - 1 - x - x^2/2) / x^3, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_cube)(Real x) {
    Real sum = 0x1.1f8413aa2dd63p-29;
    sum = LS_(fused)(sum, x, 0x1.af5f9166805e5p-26);
    sum = LS_(fused)(sum, x, 0x1.27e4d12ba113p-22);
    sum = LS_(fused)(sum, x, 0x1.71ddf7de5c3ccp-19);
    sum = LS_(fused)(sum, x, 0x1.a01a01ab1b74ap-16);
    sum = LS_(fused)(sum, x, 0x1.a01a01b012868p-13);
    sum = LS_(fused)(sum, x, 0x1.6c16c16c15771p-10);
    sum = LS_(fused)(sum, x, 0x1.111111110f63ep-7);
    sum = LS_(fused)(sum, x, 0x1.5555555555557p-5);
    return LS_(fused)(sum, x, 0x1.5555555555559p-3);
}

/* (log(1 + x) - x) / x^2, for x from -0.293 to 0.415. */
LS_OFTEN Real LS_(log_from_square)(Real x) {
    Real sum = -0x1.865168c0d08ddp-6;
    sum = LS_(fused)(sum, x, 0x1.ce92a64793aa2p-5);
    sum = LS_(fused)(sum, x, -0x1.0122478864bffp-4);
    sum = LS_(fused)(sum, x, 0x1.bd4f4dac997f8p-5);
    sum = LS_(fused)(sum, x, -0x1.b4a4818b88766p-5);
    sum = LS_(fused)(sum, x, 0x1.dc50ba60d0926p-5);
    sum = LS_(fused)(sum, x, -0x1.00c6eb2965f0cp-4);
    sum = LS_(fused)(sum, x, 0x1.116d6cf30de67p-4);
    sum = LS_(fused)(sum, x, -0x1.248a407bb13e5p-4);
    sum = LS_(fused)(sum, x, 0x1.3b0d424efe7d8p-4);
    sum = LS_(fused)(sum, x, -0x1.555567cf3437cp-4);
    sum = LS_(fused)(sum, x, 0x1.745d5b2c13815p-4);
    sum = LS_(fused)(sum, x, -0x1.99999b28fb9f4p-4);
    sum = LS_(fused)(sum, x, 0x1.c71c701b8636ap-4);
    sum = LS_(fused)(sum, x, -0x1.fffffff0e22ecp-4);
    sum = LS_(fused)(sum, x, 0x1.249249278e581p-3);
    sum = LS_(fused)(sum, x, -0x1.555555556ec12p-3);
    sum = LS_(fused)(sum, x, 0x1.99999999944b3p-3);
    sum = LS_(fused)(sum, x, -0x1.ffffffffffe43p-3);
    sum = LS_(fused)(sum, x, 0x1.555555555557p-2);
    return LS_(fused)(sum, x, -0x1p-1);
}

/* (2 atanh s - 2s - 2s^3/3 - 2s^5/5) / s^7 where x = s^2, for x from 0 to 0.0295. */
LS_OFTEN Real LS_(log_from_seventh)(Real x) {
    Real sum = 0x1.e83c7f9f16a58p-4;
    sum = LS_(fused)(sum, x, 0x1.de936d8c17187p-4);
    sum = LS_(fused)(sum, x, 0x1.111e1359bdb3p-3);
    sum = LS_(fused)(sum, x, 0x1.3b13767903e32p-3);
    sum = LS_(fused)(sum, x, 0x1.745d17dd6d05cp-3);
    sum = LS_(fused)(sum, x, 0x1.c71c71c64f46dp-3);
    return LS_(fused)(sum, x, 0x1.249249249280ap-2);
}

/* (sin r - r) / r^3 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(sin_from_cube)(Real x) {
    Real sum = 0x1.5d8ca36ded477p-33;
    sum = LS_(fused)(sum, x, -0x1.ae5e4ff5d7264p-26);
    sum = LS_(fused)(sum, x, 0x1.71de355a95e44p-19);
    sum = LS_(fused)(sum, x, -0x1.a01a019beea53p-13);
    sum = LS_(fused)(sum, x, 0x1.111111110f74fp-7);
    return LS_(fused)(sum, x, -0x1.5555555555548p-3);
}

/* (cos r - 1 + r^2/2) / r^4 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(cos_from_fourth)(Real x) {
    Real sum = -0x1.8fa6f70cbee39p-37;
    sum = LS_(fused)(sum, x, 0x1.1ee9dcfb2576ep-29);
    sum = LS_(fused)(sum, x, -0x1.27e4f7f39861ep-22);
    sum = LS_(fused)(sum, x, 0x1.a01a019c91fc8p-16);
    sum = LS_(fused)(sum, x, -0x1.6c16c16c1502bp-10);
    return LS_(fused)(sum, x, 0x1.555555555554bp-5);
}

/* (atan t - t) / t^3 where x = t^2, for x from 0 to 0.172. */
LS_OFTEN Real LS_(atan_from_cube)(Real x) {
    Real sum = -0x1.247e14c57f957p-6;
    sum = LS_(fused)(sum, x, 0x1.3768d43d01a6ep-5);
    sum = LS_(fused)(sum, x, -0x1.9ca7722ccf3bcp-5);
    sum = LS_(fused)(sum, x, 0x1.df058e3e08e89p-5);
    sum = LS_(fused)(sum, x, -0x1.10eb0a08832afp-4);
    sum = LS_(fused)(sum, x, 0x1.3b110971cfd1dp-4);
    sum = LS_(fused)(sum, x, -0x1.745cf7f4718c8p-4);
    sum = LS_(fused)(sum, x, 0x1.c71c70ddacf8ap-4);
    sum = LS_(fused)(sum, x, -0x1.2492492296b1cp-3);
    sum = LS_(fused)(sum, x, 0x1.999999999547fp-3);
    return LS_(fused)(sum, x, -0x1.555555555553bp-2);
}

/* (erf t - (t - t^3/3) 2/sqrt(pi)) / t^5 where x = t^2, for x from 0 to 1. */
LS_OFTEN Real LS_(erf_from_fifth)(Real x) {
    Real sum = 0x1.085cf9cf39a4ep-34;
    sum = LS_(fused)(sum, x, -0x1.398774ee85c01p-30);
    sum = LS_(fused)(sum, x, 0x1.f80457c7d7764p-27);
    sum = LS_(fused)(sum, x, -0x1.5f269ac14fc7bp-23);
    sum = LS_(fused)(sum, x, 0x1.b9e01c9a4c599p-20);
    sum = LS_(fused)(sum, x, -0x1.f4d1f7f2a2ec6p-17);
    sum = LS_(fused)(sum, x, 0x1.f9a323013dbc4p-14);
    sum = LS_(fused)(sum, x, -0x1.c02db3e5f75a7p-11);
    sum = LS_(fused)(sum, x, 0x1.565bcd0dffba2p-8);
    sum = LS_(fused)(sum, x, -0x1.b82ce31286e24p-6);
    return LS_(fused)(sum, x, 0x1.ce2f21a042bafp-4);
}

/* (g(1 + x) - g(1)) / x where g(t) = e^(t^2) erfc t, for x from 0 to 5. */
LS_OFTEN Real LS_(erfcx_past_one)(Real x) {
    Real sum = -0x1.d0e5be1bccd81p-43;
    sum = LS_(fused)(sum, x, 0x1.063bc23c0dceep-37);
    sum = LS_(fused)(sum, x, -0x1.16ef4d9a7af5ep-33);
    sum = LS_(fused)(sum, x, 0x1.7654906bbf928p-30);
    sum = LS_(fused)(sum, x, -0x1.66b39a06eb789p-27);
    sum = LS_(fused)(sum, x, 0x1.0854f80ad1ef7p-24);
    sum = LS_(fused)(sum, x, -0x1.3c70888669792p-22);
    sum = LS_(fused)(sum, x, 0x1.4241fa449acp-20);
    sum = LS_(fused)(sum, x, -0x1.22e16c61b6d54p-18);
    sum = LS_(fused)(sum, x, 0x1.e1dc53371d12ap-17);
    sum = LS_(fused)(sum, x, -0x1.77a9daef6d3afp-15);
    sum = LS_(fused)(sum, x, 0x1.17c29af777876p-13);
    sum = LS_(fused)(sum, x, -0x1.905a1652bf04dp-12);
    sum = LS_(fused)(sum, x, 0x1.134e08365bf5ap-10);
    sum = LS_(fused)(sum, x, -0x1.6af1afc39cc1fp-9);
    sum = LS_(fused)(sum, x, 0x1.c8cb8012392c6p-8);
    sum = LS_(fused)(sum, x, -0x1.10fcf0d2ddf9dp-6);
    sum = LS_(fused)(sum, x, 0x1.33cad0e325951p-5);
    sum = LS_(fused)(sum, x, -0x1.44837f88a256ep-4);
    sum = LS_(fused)(sum, x, 0x1.3c27283c31295p-3);
    return LS_(fused)(sum, x, -0x1.17c4e3f17c02ap-2);
}
