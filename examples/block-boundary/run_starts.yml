name: run_starts
summary: Marks each element that differs from the one before it.
args:
  is_start: out bool[n]
  values: in int32[n]
  n: int64
given: |
  n = draw_length()
  values = draw_values(int32, n)
definition: |
  for i in range(n):
      is_start[i] = i == 0 or values[i] != values[i - 1]
tests:
  - inputs: {values: [5, 5, 7, 5], n: 4}
    outputs: {is_start: [true, false, true, true]}
