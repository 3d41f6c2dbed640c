name: language_halves
summary: Halves widen on load and round once on store, and moving one keeps its bits.
types: {H: [float16, bfloat16]}
symbol: language_halves_{H}
args:
  results: out H[4 * n]
  in_order: out H[n]
  totals: inout H[2]
  largest: out int64[1]
  values: in H[n]
  wide: in float64[n]
  whole: in int64[n]
  scale: H
  n: int64
given: |
  n, scale, totals = draw_length(), draw_value(H), [0, 0.5]
  values, wide, whole = draw_values(H, n), draw_values(float64, n), draw_values(int64, n)
definition: |
  ordered = sorted(values)
  largest[0] = max(range(n), key=lambda j: values[j], default=-1)
  for i in range(n):
      results[4 * i] = values[i]
      results[4 * i + 1] = values[i] * scale
      results[4 * i + 2] = H(wide[i])
      results[4 * i + 3] = H(whole[i])
      in_order[i] = ordered[i]
  for i in serial(range(n), "each step rounds"):
      totals[i % 2] += values[i]
ensures: |
  assert all(same(results[4 * i], values[i]) for i in range(n))
  assert highest(H) == inf and H(0.1) != float32(0.1)
tests:
  - name: ties go to even, but not what lies just past one
    types: {H: float16}
    inputs:
      totals: [2048, 0]
      values: [1, -nan(0x1), 0x1.8p-23]
      wide: [0x1.0020000000001p0, 65520, -nan(0x1)]
      whole: [2049, 2051, -65519]
      scale: 0.5
      n: 3
    outputs:
      results: [1, 0.5, 0x1.004p0, 2048, -nan(0x1), .nan, .inf, 2052, 0x1.8p-23, 0x1p-23, .nan, -65504]
      in_order: [-nan(0x1), 0x1.8p-23, 1]
      totals: [2048, .nan]
      largest: [0]
  - types: {H: bfloat16}
    inputs:
      totals: [256, 0]
      values: [1, 3]
      wide: [0x1.0100000000001p0, 1e-300]
      whole: [0x4040000000000001, 257]
      scale: 0x1.02p0
      n: 2
    outputs:
      results: [1, 0x1.02p0, 0x1.02p0, 0x1.02p62, 3, 0x1.84p1, 0, 256]
      in_order: [1, 3]
      totals: [256, 3]
      largest: [1]
