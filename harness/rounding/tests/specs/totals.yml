name: totals
types: {T: [float32, float64, bfloat16]}
symbol: totals_{T}
args:
  out: out T[lists]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
freedom: {rounding: true}
given: |
  offsets = draw_offsets(int64)
  lists = len(offsets) - 1
  x = draw_content(T, offsets)
definition: |
  for i in range(lists):
      out[i] = T(sum(x[offsets[i]:offsets[i + 1]]))
