name: numeric_softmax
summary: The softmax of each list. An element of -inf is masked out.
types: {T: [float32, float16]}
symbol: numeric_softmax_{T}
uses: [../../shared/numeric.yml]
args:
  y: out T[offsets[lists]]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
requires: |
  assert lists >= 0 and valid_offsets(offsets)
given: |
  x, offsets, lists = draw_float_lists(T)
definition: |
  for b in range(lists):
      first = offsets[b]
      xs = x[first:offsets[b + 1]]
      top = max(xs, default=0)
      scale = 1 / tree_sum(exp(v - top) for v in xs)
      for k in range(len(xs)):
          y[first + k] = exp(xs[k] - top) * scale
ensures: |
  for b in range(lists):
      if are_finite(x[offsets[b]:offsets[b + 1]]):
          assert all(0 <= share <= 1.001 for share in y[offsets[b]:offsets[b + 1]])
freedom:
  rounding: true
tests:
  - name: large elements do not overflow, and -inf gets nothing
    inputs: {x: [1000, -.inf, 1000, -7], offsets: [0, 3, 3, 4], lists: 3}
    outputs: {y: [0.5, 0, 0.5, 1]}
  - name: a list that is wholly masked, or holds +inf or a NaN, is all NaN
    inputs: {x: [-.inf, 1, .inf, 1, .nan], offsets: [0, 1, 3, 5], lists: 3}
    outputs: {y: [.nan, .nan, .nan, .nan, .nan]}
  - name: 1 / (1 + e) and e / (1 + e)
    types: {T: float16}
    inputs: {x: [0, 1], offsets: [0, 2], lists: 1}
    outputs: {y: [0.26894, 0.73106]}
equivalent_mutants:
  'max(..., default=0) -> max(..., default=1)': an empty list has no outputs
  'max(..., default=0) -> max(..., default=-1)': an empty list has no outputs
