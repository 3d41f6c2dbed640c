name: language_to_float
summary: An integer is rounded once, to the nearest float.
types: {T: [int64, uint64]}
symbol: language_to_float_{T}
args:
  single: out float32[n]
  double: out float64[n]
  values: in T[n]
  n: int64
given: |
  n = draw_length()
  values = draw_values(T, n)
definition: |
  for i in range(n):
      single[i] = float32(values[i])
      double[i] = float64(values[i])
tests:
  - name: by way of float64, the second would round down to 2^60
    inputs: {values: [16777219, 0x1000001000000001], n: 2}
    outputs: {single: [16777220, 0x1.000002p60], double: [16777219, 0x1.000001p60]}
  - inputs: {values: [0xffffffffffffffff], n: 1}
    outputs: {single: [0x1p64], double: [0x1p64]}
  - inputs: {values: [-0x7fffffffffffffff], n: 1}
    outputs: {single: [-0x1p63], double: [-0x1p63]}
