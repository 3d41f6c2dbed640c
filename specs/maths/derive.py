"""Writes float32.h or float64.h: python3 derive.py 32 | clang-format > float32.h. Needs mpmath.

Each polynomial is a weighted least-squares fit at Chebyshev nodes, which is close to the minimax
one. The lowest coefficient is rounded to the float's width, the others are fitted again to make up
for that, and so on. The degree is the least whose error meets the target.
"""

import sys
from collections.abc import Callable

import mpmath as mp

mp.mp.prec = 400
WIDTH = int(sys.argv[1])
PRECISION = {32: 24, 64: 53}[WIDTH]
Function = Callable[[mp.mpf], mp.mpf]


def rounded(x: mp.mpf, bits: int = PRECISION) -> mp.mpf:
    with mp.workprec(bits):
        return +x


def literal(x: mp.mpf) -> str:
    """Enough digits to name one float. C++ had no hexadecimal floats before C++17."""
    return f"{float(x):.8e}f" if WIDTH == 32 else f"{float(x):.16e}"


def constant(name: str, x: mp.mpf) -> None:
    print(f"\nLS_OFTEN Real LS_({name})(void) {{ return {literal(rounded(x))}; }}")


def pair(name: str, x: mp.mpf, bits: int = PRECISION) -> None:
    high = rounded(x, bits)
    parts = f"{literal(high)}, {literal(rounded(x - high))}"
    print(f"\nLS_OFTEN Pair LS_({name})(void) {{ return LS_(pair_of)({parts}); }}")


def fit(points: list[tuple[mp.mpf, mp.mpf, mp.mpf]], count: int) -> list[mp.mpf]:
    moments = [mp.fsum(w * w * x**i for x, _, w in points) for i in range(2 * count)]
    wanted = [mp.fsum(w * w * y * x**i for x, y, w in points) for i in range(count)]
    found: list[mp.mpf] = []
    for first in range(count):
        free = range(first, count)
        left = [wanted[i] - mp.fdot(found, moments[i : i + first]) for i in free]
        solution = mp.lu_solve([[moments[i + j] for j in free] for i in free], left)
        found.append(rounded(solution[0]))
    return found


def polynomial(
    name: str, what: str, f: Function, weight: Function, low: float, high: float, spare: int
) -> None:
    """weight * (polynomial - f) is the caller's relative error: `spare` bits below its last."""
    nodes = [low + (high - low) * (1 + mp.cospi((i + 0.5) / 200)) / 2 for i in range(200)]
    points = [(x, f(x), weight(x)) for x in nodes]
    for count in range(2, 30):
        found = fit(points, count)
        error = max(abs(w * (mp.polyval(found[::-1], x) - y)) for x, y, w in points)
        if error < mp.ldexp(1, -PRECISION - spare):
            break
    else:
        sys.exit(f"{name} does not meet its target")
    print(f"\n/* {what}, for x from {low} to {high}. */")
    print(f"LS_OFTEN Real LS_({name})(Real x) {{ Real sum = {literal(found[-1])};")
    for coefficient in found[-2:0:-1]:
        print(f"sum = LS_(fused)(sum, x, {literal(coefficient)});")
    print(f"return LS_(fused)(sum, x, {literal(found[0])}); }}")


def of_root(f: Function) -> Function:
    return lambda x: f(mp.sqrt(x))


def erfcx(x: mp.mpf) -> mp.mpf:
    return mp.erfc(x) * mp.exp(x * x)


def two_over_pi_bits() -> None:
    count = {32: 6, 64: 20}[WIDTH]
    with mp.workprec(64 * count + 64):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (count - 1)))
    words = ", ".join(f"0x{bits >> 64 * i & 2**64 - 1:016x}" for i in reversed(range(count)))
    print(f"""
/* 64 bits of 2 / pi. Bit 64 is the first after the point. */
LS_OFTEN uint64_t LS_(two_over_pi_bits)(int first) {{
static const uint64_t words[] = {{{words}}};
return words[first / 64] << first % 64 | words[first / 64 + 1] >> 1 >> (63 - first % 64); }}""")


print(f"/* The constants and polynomials of float{WIDTH}, as derive.py writes them. */")
SLOPE = 2 / mp.sqrt(mp.pi)
constant("log2_e", 1 / mp.ln2)
constant("root_half", mp.sqrt(0.5))
constant("two_over_pi", 2 / mp.pi)
# Short enough that its product with any exponent is exact.
pair("ln2", +mp.ln2, PRECISION - {32: 8, 64: 11}[WIDTH])
pair("half_pi", mp.pi / 2)
REST = mp.pi / 2 - rounded(mp.pi / 2)
constant("half_pi_third", REST - rounded(REST))
pair("two_thirds", mp.mpf(2) / 3)
pair("two_fifths", mp.mpf(2) / 5)
pair("erf_slope", SLOPE)
pair("erf_cube", -SLOPE / 3)
pair("erfcx_of_one", erfcx(mp.mpf(1)))
two_over_pi_bits()
# fmt: off
polynomial("exp_from_square", "(e^x - 1 - x) / x^2",
           lambda x: (mp.expm1(x) - x) / x**2, lambda x: x**2 / mp.exp(x), -0.347, 0.347, 3)
polynomial("exp_from_cube", "(e^x - 1 - x - x^2/2) / x^3",
           lambda x: (mp.expm1(x) - x - x**2 / 2) / x**3, lambda x: x**2, -0.347, 0.347, 5)
polynomial("log_from_square", "(log(1 + x) - x) / x^2",
           lambda x: (mp.log1p(x) - x) / x**2, lambda x: x**2 / mp.log1p(x), -0.293, 0.415, 4)
polynomial("log_from_seventh", "(2 atanh s - 2s - 2s^3/3 - 2s^5/5) / s^7 where x = s^2",
           of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3 - s**5 / 5) / s**7),
           lambda x: x**3 / 2, 0, 0.0295, 15)
polynomial("sin_from_cube", "(sin r - r) / r^3 where x = r^2",
           of_root(lambda r: (mp.sin(r) - r) / r**3), lambda x: x, 0, 0.62, 4)
polynomial("cos_from_fourth", "(cos r - 1 + r^2/2) / r^4 where x = r^2",
           of_root(lambda r: (mp.cos(r) - 1 + r**2 / 2) / r**4), lambda x: x**2, 0, 0.62, 4)
polynomial("atan_from_cube", "(atan t - t) / t^3 where x = t^2",
           of_root(lambda t: (mp.atan(t) - t) / t**3), lambda x: x, 0, 0.172, 4)
polynomial("erf_from_fifth", "(erf t - (t - t^3/3) 2/sqrt(pi)) / t^5 where x = t^2",
           of_root(lambda t: (mp.erf(t) - SLOPE * (t - t**3 / 3)) / t**5), lambda x: x**2, 0, 1, 4)
polynomial("erfcx_past_one", "(g(1 + x) - g(1)) / x where g(t) = e^(t^2) erfc t",
           lambda x: (erfcx(1 + x) - erfcx(mp.mpf(1))) / x, lambda x: x * mp.exp(-(1 + x) ** 2),
           0, {32: 3, 64: 5}[WIDTH], 4)
