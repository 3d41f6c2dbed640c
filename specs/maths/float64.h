/* The constants and polynomials of float64, as derive.py writes them. */

LS_OFTEN Real LS_(log2_e)(void) {
    return 1.4426950408889634e+00;
}

LS_OFTEN Real LS_(root_half)(void) {
    return 7.0710678118654757e-01;
}

LS_OFTEN Real LS_(two_over_pi)(void) {
    return 6.3661977236758138e-01;
}

LS_OFTEN Pair LS_(ln2)(void) {
    return LS_(pair_of)(6.9314718055989033e-01, 5.4979230187083712e-14);
}

LS_OFTEN Pair LS_(half_pi)(void) {
    return LS_(pair_of)(1.5707963267948966e+00, 6.1232339957367660e-17);
}

LS_OFTEN Real LS_(half_pi_third)(void) {
    return -1.4973849048591698e-33;
}

LS_OFTEN Pair LS_(two_thirds)(void) {
    return LS_(pair_of)(6.6666666666666663e-01, 3.7007434154171883e-17);
}

LS_OFTEN Pair LS_(two_fifths)(void) {
    return LS_(pair_of)(4.0000000000000002e-01, -2.2204460492503132e-17);
}

LS_OFTEN Pair LS_(erf_slope)(void) {
    return LS_(pair_of)(1.1283791670955126e+00, 1.5335459613165881e-17);
}

LS_OFTEN Pair LS_(erf_cube)(void) {
    return LS_(pair_of)(-3.7612638903183754e-01, 1.3391897206030649e-17);
}

LS_OFTEN Pair LS_(erfcx_of_one)(void) {
    return LS_(pair_of)(4.2758357615580700e-01, 5.2357372833142282e-18);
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
    Real sum = 2.5028026151873480e-08;
    sum = LS_(fused)(sum, x, 2.7631498668018328e-07);
    sum = LS_(fused)(sum, x, 2.7557497446585526e-06);
    sum = LS_(fused)(sum, x, 2.4801489271529540e-05);
    sum = LS_(fused)(sum, x, 1.9841269607151160e-04);
    sum = LS_(fused)(sum, x, 1.3888888947761694e-03);
    sum = LS_(fused)(sum, x, 8.3333333334472803e-03);
    sum = LS_(fused)(sum, x, 4.1666666666511899e-02);
    sum = LS_(fused)(sum, x, 1.6666666666666488e-01);
    return LS_(fused)(sum, x, 5.0000000000000133e-01);
}

/* (e^x - 1 - x - x^2/2) / x^3, for x from -0.347 to 0.347. */
LS_OFTEN Real LS_(exp_from_cube)(Real x) {
    Real sum = 2.0919536841426014e-09;
    sum = LS_(fused)(sum, x, 2.5109231494365722e-08);
    sum = LS_(fused)(sum, x, 2.7557259117012546e-07);
    sum = LS_(fused)(sum, x, 2.7557243661925588e-06);
    sum = LS_(fused)(sum, x, 2.4801587340687264e-05);
    sum = LS_(fused)(sum, x, 1.9841269886661521e-04);
    sum = LS_(fused)(sum, x, 1.3888888888877427e-03);
    sum = LS_(fused)(sum, x, 8.3333333333214209e-03);
    sum = LS_(fused)(sum, x, 4.1666666666666678e-02);
    return LS_(fused)(sum, x, 1.6666666666666677e-01);
}

/* (log(1 + x) - x) / x^2, for x from -0.293 to 0.415. */
LS_OFTEN Real LS_(log_from_square)(Real x) {
    Real sum = -2.3823120401410647e-02;
    sum = LS_(fused)(sum, x, 5.6466412319982298e-02);
    sum = LS_(fused)(sum, x, -6.2776832032156435e-02);
    sum = LS_(fused)(sum, x, 5.4359103877501924e-02);
    sum = LS_(fused)(sum, x, -5.3301098840406166e-02);
    sum = LS_(fused)(sum, x, 5.8143962879073904e-02);
    sum = LS_(fused)(sum, x, -6.2689703560291743e-02);
    sum = LS_(fused)(sum, x, 6.6754746993746047e-02);
    sum = LS_(fused)(sum, x, -7.1420909774203858e-02);
    sum = LS_(fused)(sum, x, 7.6916941659788463e-02);
    sum = LS_(fused)(sum, x, -8.3333402162009962e-02);
    sum = LS_(fused)(sum, x, 9.0909343854235949e-02);
    sum = LS_(fused)(sum, x, -1.0000000581178609e-01);
    sum = LS_(fused)(sum, x, 1.1111110488890366e-01);
    sum = LS_(fused)(sum, x, -1.2499999978002635e-01);
    sum = LS_(fused)(sum, x, 1.4285714294400623e-01);
    sum = LS_(fused)(sum, x, -1.6666666666955671e-01);
    sum = LS_(fused)(sum, x, 1.9999999999939674e-01);
    sum = LS_(fused)(sum, x, -2.4999999999998765e-01);
    sum = LS_(fused)(sum, x, 3.3333333333333481e-01);
    return LS_(fused)(sum, x, -5.0000000000000000e-01);
}

/* (2 atanh s - 2s - 2s^3/3 - 2s^5/5) / s^7 where x = s^2, for x from 0 to 0.0295. */
LS_OFTEN Real LS_(log_from_seventh)(Real x) {
    Real sum = 1.1919832088589410e-01;
    sum = LS_(fused)(sum, x, 1.1683981696973521e-01);
    sum = LS_(fused)(sum, x, 1.3335814588182293e-01);
    sum = LS_(fused)(sum, x, 1.5384571606453928e-01);
    sum = LS_(fused)(sum, x, 1.8181818623054624e-01);
    sum = LS_(fused)(sum, x, 2.2222222219889734e-01);
    return LS_(fused)(sum, x, 2.8571428571433499e-01);
}

/* (sin r - r) / r^3 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(sin_from_cube)(Real x) {
    Real sum = 1.5895664943617217e-10;
    sum = LS_(fused)(sum, x, -2.5050738337308127e-08);
    sum = LS_(fused)(sum, x, 2.7557313562567361e-06);
    sum = LS_(fused)(sum, x, -1.9841269829419753e-04);
    sum = LS_(fused)(sum, x, 8.3333333333218945e-03);
    return LS_(fused)(sum, x, -1.6666666666666630e-01);
}

/* (cos r - 1 + r^2/2) / r^4 where x = r^2, for x from 0 to 0.62. */
LS_OFTEN Real LS_(cos_from_fourth)(Real x) {
    Real sum = -1.1358798905706606e-11;
    sum = LS_(fused)(sum, x, 2.0875706697776509e-09);
    sum = LS_(fused)(sum, x, -2.7557314228295013e-07);
    sum = LS_(fused)(sum, x, 2.4801587289041504e-05);
    sum = LS_(fused)(sum, x, -1.3888888888873390e-03);
    return LS_(fused)(sum, x, 4.1666666666666595e-02);
}

/* (atan t - t) / t^3 where x = t^2, for x from 0 to 0.172. */
LS_OFTEN Real LS_(atan_from_cube)(Real x) {
    Real sum = -1.7852325710913188e-02;
    sum = LS_(fused)(sum, x, 3.8013853576605125e-02);
    sum = LS_(fused)(sum, x, -5.0372813222998997e-02);
    sum = LS_(fused)(sum, x, 5.8474328820264772e-02);
    sum = LS_(fused)(sum, x, -6.6630400841129797e-02);
    sum = LS_(fused)(sum, x, 7.6920544522171189e-02);
    sum = LS_(fused)(sum, x, -9.0908974240934914e-02);
    sum = LS_(fused)(sum, x, 1.1111110771417834e-01);
    sum = LS_(fused)(sum, x, -1.4285714279943640e-01);
    sum = LS_(fused)(sum, x, 1.9999999999950899e-01);
    return LS_(fused)(sum, x, -3.3333333333333187e-01);
}

/* (erf t - (t - t^3/3) 2/sqrt(pi)) / t^5 where x = t^2, for x from 0 to 1. */
LS_OFTEN Real LS_(erf_from_fifth)(Real x) {
    Real sum = 6.0109229432341483e-11;
    sum = LS_(fused)(sum, x, -1.1406123230211155e-09);
    sum = LS_(fused)(sum, x, 1.4668824279975928e-08);
    sum = LS_(fused)(sum, x, -1.6351733304364015e-07);
    sum = LS_(fused)(sum, x, 1.6461142765096785e-06);
    sum = LS_(fused)(sum, x, -1.4925604749714017e-05);
    sum = LS_(fused)(sum, x, 1.2055331537284749e-04);
    sum = LS_(fused)(sum, x, -8.5483269935664608e-04);
    sum = LS_(fused)(sum, x, 5.2239776250634657e-03);
    sum = LS_(fused)(sum, x, -2.6866170645105339e-02);
    return LS_(fused)(sum, x, 1.1283791670955055e-01);
}

/* (g(1 + x) - g(1)) / x where g(t) = e^(t^2) erfc t, for x from 0 to 5. */
LS_OFTEN Real LS_(erfcx_past_one)(Real x) {
    Real sum = -2.0645593327237199e-13;
    sum = LS_(fused)(sum, x, 7.4531224224350513e-12);
    sum = LS_(fused)(sum, x, -1.2684485131308159e-10);
    sum = LS_(fused)(sum, x, 1.3618058026183494e-09);
    sum = LS_(fused)(sum, x, -1.0439589649205106e-08);
    sum = LS_(fused)(sum, x, 6.1544568702721344e-08);
    sum = LS_(fused)(sum, x, -2.9470732734249186e-07);
    sum = LS_(fused)(sum, x, 1.2005035766825527e-06);
    sum = LS_(fused)(sum, x, -4.3344581130659345e-06);
    sum = LS_(fused)(sum, x, 1.4360566281214853e-05);
    sum = LS_(fused)(sum, x, -4.4782578580016836e-05);
    sum = LS_(fused)(sum, x, 1.3340004782852786e-04);
    sum = LS_(fused)(sum, x, -3.8180532753507164e-04);
    sum = LS_(fused)(sum, x, 1.0502045166411373e-03);
    sum = LS_(fused)(sum, x, -2.7690436416434451e-03);
    sum = LS_(fused)(sum, x, 6.9701373742858171e-03);
    sum = LS_(fused)(sum, x, -1.6661868266481517e-02);
    sum = LS_(fused)(sum, x, 3.7572296126358602e-02);
    sum = LS_(fused)(sum, x, -7.9226968935605518e-02);
    sum = LS_(fused)(sum, x, 1.5437156137172239e-01);
    return LS_(fused)(sum, x, -2.7321201478389645e-01);
}
