name: language_shortcuts
summary: The forms that the plain C writes without a division or a branch.
args:
  results: out int64[6 * n]
  extremes: out float32[3]
  values: in int64[n]
  reals: in float32[n]
  start: float32
  n: int64
given: |
  n = draw_length()
  values = draw_values(int64, n)
  reals = draw_values(float32, n)
  start = draw_value(float32)
definition: |
  for i in range(n):
      a = values[i]
      results[6 * i] = a // 8
      results[6 * i + 1] = a % 8
      results[6 * i + 2] = a // 1 + a % 1
      results[6 * i + 3] = a % 4611686018427387904
      results[6 * i + 4] = a // 3
      results[6 * i + 5] = a if values[i] > 0 else -5
  extremes[0] = max((x for x in reals if x > start), default=start)
  extremes[1] = min((x for x in reals if x < start), default=start)
  extremes[2] = min((x for x in reals if x > start), default=start)
tests:
  - name: negative and wide dividends, and a zero that ties with the start
    inputs: {values: [-9, 4294967297, 7], reals: [.nan, 0.0, 2], start: -0.0, n: 3}
    outputs:
      results: [-2, 7, -9, 4611686018427387895, -3, -5,
                536870912, 1, 4294967297, 4294967297, 1431655765, 4294967297,
                0, 7, 7, 7, 2, 7]
      extremes: [2, -0.0, 2]
