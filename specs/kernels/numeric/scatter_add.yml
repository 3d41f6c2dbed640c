name: numeric_scatter_add
summary: Adds each value to the bin that its index names, in the order of the values.
types: {T: [float32]}
symbol: numeric_scatter_add_{T}
args:
  bins: inout T[count]
  values: in T[n]
  index: in int64[n]
  count: int64
  n: int64
requires: |
  assert n >= 0 and count >= 0 and all(0 <= k < count for k in index)
given: |
  n, count = draw_length(), 1 + draw_length()
  values, bins = draw_values(T, n), draw_values(T, count)
  index = draw_index(int64, n, below=count)
definition: |
  for i in range(n):
      bins[index[i]] += values[i]
ensures: |
  assert all(isnan(bins[index[i]]) for i in range(n) if isnan(values[i]))
freedom:
  rounding: true  # so atomic additions, in any order, are right
tests:
  - name: a bin may get several values, or none
    inputs: {bins: [10, 20, 30], values: [1, 2, 0.5], index: [2, 0, 2], count: 3, n: 3}
    outputs: {bins: [12, 20, 31.5]}
  - name: each value is added to the bin, not first to the other values
    inputs: {bins: [16777216], values: [1, 1], index: [0, 0], count: 1, n: 2}
    outputs: {bins: [16777216]}
