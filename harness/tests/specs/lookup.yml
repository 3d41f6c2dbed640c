name: lookup
summary: Twice the value at each subscript.
types: {T: [float32, float64]}
symbol: lookup_{T}
args:
  result: out T[length]
  values: in T[count]
  count: int64
  index: in int64[length]
  length: int64
requires: |
  assert count >= 0
given: |
  length = draw_length()
  count = draw_length()
  values = draw_values(T, count)
  index = draw_index(int64, length, below=count, faulty=True)
definition: |
  for i in range(length):
      if not 0 <= index[i] < count:
          fail("out of range", at=i, attempt=index[i])
      result[i] = values[index[i]] * 2
ensures: |
  assert all((result[i] > 0) == (values[index[i]] > 0) for i in range(length))
freedom: {nan_bits: true}
tests:
  - inputs: {values: [1.5, -3], count: 2, index: [1, 1, 0], length: 3}
    outputs: {result: [-6, -6, 3]}
