name: language_sorting
summary: A sort is stable and puts NaNs first, in both directions.
types: {T: [uint64, float64]}
symbol: language_sorting_{T}
args:
  order: out int64[n]
  values: in T[n]
  n: int64
  descending: bool
given: |
  n = draw_length()
  values = draw_values(T, n)
  descending = draw_bool()
definition: |
  ranked = sorted(range(n), key=lambda j: values[j], reverse=descending)
  for i in range(n):
      order[i] = ranked[i]
tests:
  - inputs: {values: &odd [1, 0, -.nan, -0.0, .nan, -.inf, 1], n: 7, descending: false}
    outputs: {order: [2, 4, 5, 1, 3, 0, 6]}
  - inputs: {values: *odd, n: 7, descending: true}
    outputs: {order: [2, 4, 0, 6, 1, 3, 5]}
  - inputs: {values: [0x8000000000000000, 1, 0], n: 3, descending: false}
    outputs: {order: [2, 1, 0]}
