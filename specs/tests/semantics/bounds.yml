name: language_bounds
summary: A filter that bounds a min or a max drops NaNs, and may pass the worst value of a type.
types: {T: [int8, int64, float32]}
symbol: language_bounds_{T}
args:
  best: out T[4]
  beyond: out int64[1]
  narrow: in int8[n]
  values: in T[n]
  n: int64
  bound: T
  wide: int64
given: |
  n = draw_length()
  values = draw_values(T, n)
  narrow = draw_values(int8, n)
  bound = draw_value(T)
  wide = draw_int(-130, 130)
definition: |
  best[0] = max((x for x in values if x > bound), default=T(7))
  best[1] = min((x for x in values if bound > x), default=T(7))
  best[2] = max((x for x in values if x >= bound), default=T(7))
  best[3] = max((x for x in values if x < bound), default=T(7))
  beyond[0] = max((x for x in narrow if x > wide), default=7)
tests:
  - inputs: {values: [1, 3, -2, 2], bound: 2, narrow: [1, 3, -2, 2], wide: 3, n: 4}
    outputs: {best: [3, -2, 3, 1], beyond: [7]}
  - inputs: {values: [-128, -128], bound: -128, narrow: [-128, -128], wide: -129, n: 2}
    outputs: {best: [7, 7, -128, 7], beyond: [-128]}
  - inputs: {values: [.nan, -0.0, 0.0, -.inf], bound: -.inf, narrow: [0, 5, 9, 1], wide: 4, n: 4}
    outputs: {best: [-0.0, 7, -0.0, 7], beyond: [9]}
