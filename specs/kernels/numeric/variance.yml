name: numeric_variance
summary: The variance of each list, with its length less ddof as the divisor, or 0 if that is negative.
types: {T: [float32]}
symbol: numeric_variance_{T}
uses: [../../shared/numeric.yml]
args:
  result: out T[lists]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
  ddof: int64
requires: |
  assert lists >= 0 and ddof >= 0 and valid_offsets(offsets)
given: |
  x, offsets, lists = draw_float_lists(T)
  ddof = draw_int(0, 2)
definition: |
  for b in range(lists):
      xs = x[offsets[b]:offsets[b + 1]]
      mean = tree_sum(xs) / len(xs)
      squares = tree_sum((v - mean) ** 2 for v in xs)
      result[b] = squares / max(len(xs) - ddof, 0)
ensures: |
  for b in range(lists):
      assert not result[b] < 0
      if not are_finite(x[offsets[b]:offsets[b + 1]]):
          assert isnan(result[b])
freedom:
  rounding: true  # for two passes. Welford's one pass is another algorithm, and needs a `tolerance`
tests:
  - name: of a population
    inputs: {x: [2, 4, 4, 4, 5, 5, 7, 9, 3], offsets: [0, 8, 8, 9], lists: 3, ddof: 0}
    outputs: {result: [4, .nan, 0]}
  - name: of a sample, whose large mean costs no digits
    inputs: {x: [1000001, 1000002, 1000003, 3], offsets: [0, 3, 4], lists: 2, ddof: 1}
    outputs: {result: [1, .nan]}
  - name: too few elements give infinity or NaN, as in NumPy
    inputs: {x: [1, 2, 3], offsets: [0, 2, 3], lists: 2, ddof: 2}
    outputs: {result: [.inf, .nan]}
