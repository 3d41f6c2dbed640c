name: language_narrow_scalars
summary: A scalar argument is widened as an element is.
types: {I: [int8, int32, uint32]}
symbol: language_narrow_scalars_{I}
args:
  results: out int64[2 * n]
  n: uint8
  factor: I
given: |
  n, factor = draw_value(uint8), draw_value(I)
definition: |
  for i in range(n):
      results[2 * i] = factor * factor + i * factor
      results[2 * i + 1] = -factor if i - n < -1 else ~factor
tests:
  - inputs: {n: 2, factor: -128}
    outputs: {results: [16384, 128, 16256, 127]}
  - inputs: {n: 2, factor: 65536}
    outputs: {results: [0x100000000, -65536, 0x100010000, -65537]}
