name: language_from_float
summary: A float is truncated, clamped to 64 bits and then wrapped; a NaN becomes 0.
types: {T: [float32, float64]}
symbol: language_from_float_{T}
args:
  signed: out int64[n]
  unsigned: out uint64[n]
  narrow: out int8[n]
  truth: out bool[n]
  single: out float32[n]
  double: out float64[n]
  values: in T[n]
  n: int64
given: |
  n = draw_length()
  values = draw_values(T, n)
definition: |
  for i in range(n):
      signed[i] = int64(values[i])
      unsigned[i] = uint64(values[i])
      narrow[i] = int8(values[i])
      truth[i] = bool(values[i])
      single[i] = float32(values[i])
      double[i] = float64(values[i])
tests:
  - inputs: {values: &plain [-1.75, 200.5, -0.0, 0.5, 0x1p63, .inf, -.inf], n: 7}
    outputs:
      signed: [-1, 200, 0, 0, 0x7fffffffffffffff, 0x7fffffffffffffff, -0x8000000000000000]
      unsigned: [0, 200, 0, 0, 0x8000000000000000, 0xffffffffffffffff, 0]
      narrow: [-1, -56, 0, 0, -1, -1, 0]
      truth: [true, true, false, true, true, true, true]
      single: *plain
      double: *plain
  - name: widening loses a payload, and a cast to the same type is a copy
    types: {T: float32}
    inputs: {values: [-nan(0x5)], n: 1}
    outputs: {signed: [0], unsigned: [0], narrow: [0], truth: [true], single: [-nan(0x5)],
              double: [.nan]}
  - name: narrowing loses a payload, rounds to even and may overflow
    types: {T: float64}
    inputs: {values: &wide [-nan(0x5), 16777217, 1e300], n: 3}
    outputs:
      signed: [0, 16777217, 0x7fffffffffffffff]
      unsigned: [0, 16777217, 0xffffffffffffffff]
      narrow: [0, 1, -1]
      truth: [true, true, true]
      single: [.nan, 16777216, .inf]
      double: *wide
