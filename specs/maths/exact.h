/* A float's parts, and the functions whose result is exact or rounded once. */

LS_OFTEN Word LS_(word)(Real x) {
    Word word;
    memcpy(&word, &x, sizeof word);
    return word;
}

LS_OFTEN Real LS_(from_word)(Word word) {
    Real x;
    memcpy(&x, &word, sizeof x);
    return x;
}

LS_OFTEN Real LS_(infinity)(void) {
    return LS_(from_word)((Word)(2 * LS_BIAS + 1) << LS_FRACTION);
}

/* The only NaN that these functions give. */
LS_OFTEN Real LS_(nan)(void) {
    return LS_(from_word)((Word)(4 * LS_BIAS + 3) << (LS_FRACTION - 1));
}

LS_OFTEN Real LS_(magnitude)(Real x) {
#if defined(__GNUC__) || defined(__clang__)
    return LS_EITHER(__builtin_fabsf, __builtin_fabs)(x);
#else
    return LS_(from_word)(LS_(word)(x) & ~LS_SIGN);
#endif
}

LS_OFTEN bool LS_(has_sign)(Real x) {
    return (LS_(word)(x) & LS_SIGN) != 0;
}

LS_OFTEN Real LS_(copysign)(Real x, Real sign) {
    return LS_(from_word)((LS_(word)(x) & ~LS_SIGN) | (LS_(word)(sign) & LS_SIGN));
}

LS_OFTEN bool LS_(isnan)(Real x) {
    return x != x;
}

LS_OFTEN bool LS_(isinf)(Real x) {
    return LS_(magnitude)(x) == LS_(infinity)();
}

LS_OFTEN bool LS_(isfinite)(Real x) {
    return LS_(magnitude)(x) < LS_(infinity)();
}

LS_OFTEN Real LS_(settled)(Real x) {
    return LS_(isnan)(x) ? LS_(nan)() : x;
}

/* 2^k, which must be a normal number. */
LS_OFTEN Real LS_(two_to)(int k) {
    return LS_(from_word)((Word)(k + LS_BIAS) << LS_FRACTION);
}

/* x * 2^k, where half of k is a normal exponent. */
LS_OFTEN Real LS_(scaled)(Real x, int k) {
    return x * LS_(two_to)(k / 2) * LS_(two_to)(k - k / 2);
}

/* |x| is the result, whose highest bit is bit LS_FRACTION, times 2^exponent. x is finite, not 0. */
LS_OFTEN Word LS_(significand)(Real x, int *exponent) {
    const int lift = LS_(magnitude)(x) < LS_(two_to)(1 - LS_BIAS) ? LS_FRACTION : 0;
    const Word word = LS_(word)(x * LS_(two_to)(lift)) & ~LS_SIGN;
    const Word top = (Word)1 << LS_FRACTION;
    *exponent = (int)(word >> LS_FRACTION) - LS_BIAS - LS_FRACTION - lift;
    return top | (word & (top - 1));
}

/* An unsigned number of 128 bits, which standard C lacks. */
typedef struct LS_(wide) {
    uint64_t high, low;
} LS_(wide);

LS_OFTEN LS_(wide) LS_(wide_of)(uint64_t high, uint64_t low) {
    const LS_(wide) x = {high, low};
    return x;
}

LS_OFTEN LS_(wide) LS_(wide_product)(uint64_t a, uint64_t b) {
#if defined(__GNUC__) && defined(__SIZEOF_INT128__)
    return LS_(wide_of)((uint64_t)(__extension__(unsigned __int128) a * b >> 64), a * b);
#else
    const uint64_t lower = (a >> 32) * (uint32_t)b + ((a & 0xffffffff) * (uint32_t)b >> 32);
    const uint64_t upper = (b >> 32) * (uint32_t)a + (uint32_t)lower;
    return LS_(wide_of)((a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32), a * b);
#endif
}

LS_OFTEN LS_(wide) LS_(wide_sum)(LS_(wide) a, LS_(wide) b) {
    return LS_(wide_of)(a.high + b.high + (a.low + b.low < a.low), a.low + b.low);
}

LS_OFTEN LS_(wide) LS_(wide_negated)(LS_(wide) x) {
    return LS_(wide_of)(~x.high + (x.low == 0), 0 - x.low);
}

/* This and the next shift by 0 to 127. */
LS_OFTEN LS_(wide) LS_(wide_left)(LS_(wide) x, int by) {
    return by > 63 ? LS_(wide_of)(x.low << (by - 64), 0)
                   : LS_(wide_of)(x.high << by | x.low >> 1 >> (63 - by), x.low << by);
}

LS_OFTEN LS_(wide) LS_(wide_right)(LS_(wide) x, int by) {
    return by > 63 ? LS_(wide_of)(0, x.high >> (by - 64))
                   : LS_(wide_of)(x.high >> by, x.low >> by | x.high << 1 << (63 - by));
}

/* Shifts right, and keeps in the lowest bit whether anything was lost. */
LS_OFTEN LS_(wide) LS_(shifted_out)(LS_(wide) x, int by) {
    if (by == 0 || by > 127) {
        return by == 0 ? x : LS_(wide_of)(0, (x.high | x.low) != 0);
    }
    const LS_(wide) kept = LS_(wide_right)(x, by), lost = LS_(wide_left)(x, 128 - by);
    return LS_(wide_of)(kept.high, kept.low | ((lost.high | lost.low) != 0));
}

/* For a processor without the instruction. */
LS_SELDOM Real LS_(fused_by_hand)(Real a, Real b, Real c) {
    if (a == 0 || b == 0 || !LS_(isfinite)(a) || !LS_(isfinite)(b)) {
        return a * b + c;
    }
    if (c == 0 || !LS_(isfinite)(c)) {
        return c == 0 ? a * b : c;
    }
    int of_a, of_b, of_c;
    LS_(wide) product = LS_(wide_product)(LS_(significand)(a, &of_a), LS_(significand)(b, &of_b));
    LS_(wide) addend = LS_(wide_of)(0, LS_(significand)(c, &of_c));
    const int of_product = of_a + of_b - (124 - 2 * LS_FRACTION);
    const int of_addend = of_c - (124 - LS_FRACTION);
    int exponent = of_product > of_addend ? of_product : of_addend;
    product =
        LS_(shifted_out)(LS_(wide_left)(product, 124 - 2 * LS_FRACTION), exponent - of_product);
    addend = LS_(shifted_out)(LS_(wide_left)(addend, 124 - LS_FRACTION), exponent - of_addend);
    const bool cancels = ((a < 0) != (b < 0)) != (c < 0);
    LS_(wide) sum = LS_(wide_sum)(addend, cancels ? LS_(wide_negated)(product) : product);
    const bool product_wins = sum.high >> 63 != 0;
    const bool is_negative = (c < 0) != product_wins;
    sum = product_wins ? LS_(wide_negated)(sum) : sum;
    if ((sum.high | sum.low) == 0) {
        return 0;
    }
    for (; sum.high >> 63 == 0; sum = LS_(wide_left)(sum, 1)) {
        exponent--;
    }
    /* Keep two bits below the result's last, and round to even. */
    const int least = 1 - LS_BIAS - LS_FRACTION;
    const int last = exponent + 127 - LS_FRACTION > least ? exponent + 127 - LS_FRACTION : least;
    const Word kept = (Word)LS_(shifted_out)(sum, last - 2 - exponent).low;
    const Word rounded = (kept + 1 + (kept >> 2 & 1)) >> 2;
    const Real result = LS_(scaled)((Real)rounded, last);
    return is_negative ? -result : result;
}

/* a * b + c, rounded once. Where the compiler would call libm, ask the processor. */
LS_OFTEN Real LS_(fused)(Real a, Real b, Real c) {
#if defined(__CUDA_ARCH__)
    return LS_EITHER(__fmaf_rn, __fma_rn)(a, b, c);
#elif (defined(__GNUC__) || defined(__clang__)) && (defined(__FMA__) || defined(__aarch64__))
    return LS_EITHER(__builtin_fmaf, __builtin_fma)(a, b, c);
#else
#if defined(__GNUC__) && defined(__x86_64__) /* clang-cl links nothing that could answer */
    if (__builtin_cpu_supports("fma")) {
        __asm__ volatile("vfmadd213s" LS_EITHER("s", "d") " %2, %1, %0" : "+x"(a) : "x"(b), "x"(c));
        return a;
    }
#endif
    return LS_(fused_by_hand)(a, b, c);
#endif
}

LS_OFTEN Real LS_(fma)(Real a, Real b, Real c) {
    return LS_(settled)(LS_(fused)(a, b, c));
}

/* The compiler's own would call libm, to set errno. */
LS_OFTEN Real LS_(sqrt)(Real x) {
#if defined(__CUDA_ARCH__)
    x = LS_EITHER(__fsqrt_rn, __dsqrt_rn)(x);
#elif !defined(__GNUC__) && !defined(__clang__)
    x = LS_EITHER(sqrtf, sqrt)(x);
#elif defined(__x86_64__)
    __asm__("sqrts" LS_EITHER("s", "d") " %0, %0" : "+x"(x));
#elif defined(__aarch64__)
    __asm__(LS_EITHER("fsqrt %s0, %s0", "fsqrt %d0, %d0") : "+w"(x));
#else
    x = LS_EITHER(__builtin_sqrtf, __builtin_sqrt)(x);
#endif
    return LS_(settled)(x);
}

/* A tie goes to the even number, as in Python. */
LS_OFTEN Real LS_(round)(Real x) {
    const Real whole = LS_(two_to)(LS_FRACTION);
    const Real size = LS_(magnitude)(x);
    return size < whole ? LS_(copysign)(size + whole - whole, x) : LS_(settled)(x);
}

LS_OFTEN Real LS_(floor)(Real x) {
    const Real nearest = LS_(round)(x);
    return nearest > x ? nearest - 1 : nearest;
}

LS_OFTEN Real LS_(ceil)(Real x) {
    const Real nearest = LS_(round)(x);
    return nearest < x ? LS_(copysign)(nearest + 1, x) : nearest;
}

LS_OFTEN Real LS_(trunc)(Real x) {
    return x < 0 ? LS_(ceil)(x) : LS_(floor)(x);
}

/* Python's a % b, which has the sign of b. Long division makes the remainder exact. */
LS_SELDOM Real LS_(mod)(Real a, Real b) {
    if (!LS_(isfinite)(a) || LS_(isnan)(b) || b == 0) {
        return LS_(nan)();
    }
    Real rest = a;
    if (LS_(magnitude)(a) >= LS_(magnitude)(b)) {
        int of_a, of_b;
        const uint64_t divisor = LS_(significand)(b, &of_b);
        uint64_t left = LS_(significand)(a, &of_a) % divisor;
        while (of_a > of_b) {
            const int step = of_a - of_b < 63 - LS_FRACTION ? of_a - of_b : 63 - LS_FRACTION;
            left = (left << step) % divisor;
            of_a -= step;
        }
        rest = LS_(copysign)(LS_(scaled)((Real)left, of_b), a);
    }
    if (rest == 0) {
        return LS_(copysign)(0, b);
    }
    return (rest < 0) != (b < 0) ? rest + b : rest;
}

/* A tree_sum so far: one finished subtree for each bit of the count, which starts at 0. */
typedef struct LS_(tree) {
    uint64_t count;
    Real subtrees[64];
} LS_(tree);

LS_OFTEN void LS_(tree_add)(LS_(tree) * tree, Real x) {
    int level = 0;
    for (; tree->count >> level & 1; level++) {
        x = tree->subtrees[level] + x;
    }
    tree->subtrees[level] = x;
    tree->count++;
}

LS_OFTEN Real LS_(tree_total)(const LS_(tree) * tree) {
    Real total = 0;
    for (int level = 0; tree->count >> level != 0; level++) {
        if (tree->count >> level & 1) {
            total = tree->subtrees[level] + total;
        }
    }
    return LS_(settled)(total);
}
