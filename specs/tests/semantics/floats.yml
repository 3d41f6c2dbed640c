name: language_floats
summary: Each operation rounds alone, a computed NaN is the plain one, and copies keep their bits.
types: {T: [float32, float64]}
symbol: language_floats_{T}
args:
  results: out T[8 * n]
  alike: out bool[n]
  left: in T[n]
  right: in T[n]
  n: int64
given: |
  n = draw_length()
  left, right = draw_values(T, n), draw_values(T, n)
definition: |
  for i in range(n):
      a, b = left[i], right[i]
      results[8 * i] = a - b
      results[8 * i + 1] = a * a - b
      results[8 * i + 2] = a / b
      results[8 * i + 3] = -a
      results[8 * i + 4] = abs(a)
      results[8 * i + 5] = min(a, b)
      results[8 * i + 6] = max(a, b)
      results[8 * i + 7] = a if a != b else 0.1
      alike[i] = same(a, b)
ensures: |
  assert all(alike[i] == (bits(left[i]) == bits(right[i])) for i in range(n))
  assert bits(T(-2)) == uint64(0xc) << (28 if T == float32 else 60) and bits(-1) == highest(uint64)
tests:  # each row is a-b a*a-b a/b -a abs min max choice
  - name: zeros and infinities
    inputs: {left: [-0.0, .inf, 1], right: [0, .inf, -0.0], n: 3}
    outputs:
      results: [-0.0, 0, .nan, 0, 0, -0.0, -0.0, 0.1,
                .nan, .nan, .nan, -.inf, .inf, .inf, .inf, 0.1,
                1, 1, -.inf, -1, 1, -0.0, 1, 1]
      alike: [false, true, false]
  - name: a payload survives only a selection, and min and max keep their first unless beaten
    inputs: {left: [-nan(0x5), 2, nan(0x5)], right: [2, nan(0x5), nan(0x5)], n: 3}
    outputs:
      results: [.nan, .nan, .nan, .nan, .nan, -nan(0x5), -nan(0x5), -nan(0x5),
                .nan, .nan, .nan, -2, 2, 2, 2, 2,
                .nan, .nan, .nan, .nan, .nan, nan(0x5), nan(0x5), nan(0x5)]
      alike: [false, false, true]
  - name: fused, a * a - b would keep a last bit of 2^-24
    types: {T: float32}
    inputs: {left: [0x1.001p0], right: [1], n: 1}
    outputs:
      results: [0x1p-12, 0x1p-11, 0x1.001p0, -0x1.001p0, 0x1.001p0, 1, 0x1.001p0, 0x1.001p0]
      alike: [false]
  - name: and here one of 2^-56
    types: {T: float64}
    inputs: {left: [0x1.0000001p0], right: [1], n: 1}
    outputs:
      results: [0x1p-28, 0x1p-27, 0x1.0000001p0, -0x1.0000001p0, 0x1.0000001p0, 1, 0x1.0000001p0,
                0x1.0000001p0]
      alike: [false]
  - name: subnormals are not flushed
    types: {T: float32}
    inputs: {left: [0x1p-148], right: [0x1p-149], n: 1}
    outputs:
      results: [0x1p-149, -0x1p-149, 2, -0x1p-148, 0x1p-148, 0x1p-149, 0x1p-148, 0x1p-148]
      alike: [false]
