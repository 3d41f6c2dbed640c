name: order
summary: The positions of the values, smallest first.
args:
  positions: out int64[length]
  values: in int8[length]
  length: int64
  stable: bool
given: |
  length = draw_length()
  values = draw_values(int8, length)
  stable = draw_bool()
definition: |
  ranked = sorted(range(length), key=lambda j: values[j])
  for i in range(length):
      positions[i] = ranked[i]
ensures: |
  assert sorted(positions) == [j for j in range(length)]
  assert all(values[positions[i - 1]] <= values[positions[i]] for i in range(1, length))
freedom: {ties: not stable}
tests:
  - inputs: {values: [3, 1, 3], length: 3, stable: true}
    outputs: {positions: [1, 0, 2]}
