name: segment_reduce
summary: The sum, the mean and the largest element of each list.
types: {T: [float32, float64, float16, bfloat16]}
symbol: segment_reduce_{T}
args:
  sums: out T[lists]
  means: out T[lists]
  maxima: out T[lists]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
given: |
  offsets = draw_offsets(int64, from_zero=True)
  lists = len(offsets) - 1
  x = draw_floats(T, offsets[lists], -20, 20) if draw_bool() else draw_content(T, offsets)
definition: |
  for b in range(lists):
      xs = x[offsets[b]:offsets[b + 1]]
      total = sum(xs)
      sums[b] = total
      means[b] = total / len(xs)
      top = -inf
      for v in xs:
          if v > top or isnan(v):
              top = v
      maxima[b] = top
freedom: {rounding: true}
tests:
  - inputs: {x: [1, 2, .nan, 5], offsets: [0, 2, 2, 4], lists: 3}
    outputs: {sums: [3, 0, .nan], means: [1.5, .nan, .nan], maxima: [2, -.inf, .nan]}
