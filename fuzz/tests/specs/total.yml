name: total
summary: Each list's sum, with `bias` for one that is empty. The marker 31337 counts as 0.
types: {T: [int16, int64, float32]}
symbol: total_{T}
args:
  sums: out T[lists]
  values: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
  bias: int32
freedom: {nan_bits: true}
given: |
  offsets = draw_offsets(int64)
  values = draw_content(T, offsets)
  lists = len(offsets) - 1
  bias = draw_int(-1000000, 1000000)
definition: |
  for i in range(lists):
      row = values[offsets[i]:offsets[i + 1]]
      sums[i] = sum(x for x in row if x != 31337) if len(row) > 0 else T(bias)
