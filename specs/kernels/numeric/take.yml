name: numeric_take
summary: Gathers elements. A negative index counts from the end, and one beyond an end gets that end.
types: {T: [int8, int32, int64]}
symbol: numeric_take_{T}
args:
  y: out T[n]
  x: in T[count]
  index: in int64[n]
  count: int64
  n: int64
requires: |
  assert n >= 0 and count > 0
given: |
  n, count = draw_length(), 1 + draw_length()
  x = draw_values(T, count)
  if draw_bool():
      index = draw_ints(int64, n, -count - 2, count + 2) if draw_bool() else draw_values(int64, n)
  else:
      index = draw_index(int64, n, below=count)
definition: |
  for i in range(n):
      k = index[i] + count if index[i] < 0 else index[i]
      y[i] = x[min(max(k, 0), count - 1)]
tests:
  - name: from either end, and beyond either
    inputs: {x: [10, 20, 30], index: [2, 0, -1, -3, 3, -4], count: 3, n: 6}
    outputs: {y: [30, 10, 30, 10, 30, 10]}
