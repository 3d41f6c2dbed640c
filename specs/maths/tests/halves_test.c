/* The conversions of float16 and bfloat16, on every element and beside every tie. */
#include <math.h>

#include "lockstep/halves.h"
#include "specs/tests/expect.h"

typedef struct Half {
    int fraction_bits;
    float (*widen)(uint16_t);
    uint16_t (*narrow)(float);
} Half;

/* What the bits would mean if no exponent stood for infinity. */
static double meaning(const Half *half, int size) {
    const int exponent = size >> half->fraction_bits;
    const int fraction = size - (exponent << half->fraction_bits);
    const int bias = (1 << (14 - half->fraction_bits)) - 1;
    return ldexp(fraction + (exponent > 0 ? 1 << half->fraction_bits : 0),
                 (exponent > 0 ? exponent : 1) - bias - half->fraction_bits);
}

static bool rounds_between(const Half *half, int size, int sign) {
    const double way = sign != 0 ? -1 : 1;
    const double tie = way * (meaning(half, size) + meaning(half, size + 1)) / 2;
    const int below = sign | size, above = below + 1;
    bool holds = half->widen((uint16_t)below) == way * meaning(half, size) &&
                 half->narrow((float)tie) == (below % 2 == 0 ? below : above) &&
                 half->narrow(nextafterf((float)tie, 0)) == below &&
                 half->narrow(nextafterf((float)tie, (float)way * INFINITY)) == above &&
                 half->narrow(ls_sticky_float64(nextafter(tie, 0))) == below &&
                 half->narrow(ls_sticky_float64(nextafter(tie, 2 * tie))) == above;
    if (fabs(tie) > 0x1p12 && fabs(tie) < 0x1p63) {
        holds &= half->narrow(ls_sticky_int64((int64_t)tie - (int64_t)way)) == below &&
                 half->narrow(ls_sticky_int64((int64_t)tie + (int64_t)way)) == above &&
                 half->narrow(ls_sticky_int64((int64_t)tie)) == half->narrow((float)tie);
    }
    return holds;
}

static void test_half(const Half *half) {
    const int infinity = 0x7fff >> half->fraction_bits << half->fraction_bits;
    const int quiet = infinity | 1 << (half->fraction_bits - 1);
    int changed = 0, misrounded = 0;
    for (int bits = 0; bits <= 0xffff; bits++) {
        changed += half->narrow(half->widen((uint16_t)bits)) != bits;
        misrounded +=
            (bits & 0x7fff) < infinity && !rounds_between(half, bits & 0x7fff, bits & 0x8000);
    }
    EXPECT(changed == 0);
    EXPECT(misrounded == 0);
    EXPECT(half->widen((uint16_t)infinity) == INFINITY);
    EXPECT(isnan(half->widen((uint16_t)(infinity + 1))));
    EXPECT(half->narrow(ls_float_with(0x7f800001)) == quiet);
    EXPECT(half->narrow(ls_sticky_float64(-NAN)) == quiet);
    EXPECT(half->narrow(ls_sticky_float64(1e300)) == infinity);
    EXPECT(half->narrow(ls_sticky_float64(-1e-300)) == 0x8000);
}

int main(void) {
    test_half(&(Half){10, ls_widen_float16, ls_narrow_float16});
    test_half(&(Half){7, ls_widen_bfloat16, ls_narrow_bfloat16});
    return expect_summary();
}
