# The tests name this file's lines.
name: tally
types: {T: [int32, uint32]}
symbol: tally_{T}
args:
  total: out int64[1]
  values: in T[length]
  length: int64
functions: |
  def weight(x):
      if x < 0:
          return 3
      return 1
given: |
  length = draw_length()
  values = draw_values(T, length)
definition: |
  count = 0
  for i in range(length):
      value = values[i]
      if value != 7:
          count += weight(value)
  total[0] = count
tests:
  - inputs: {values: [4, 7, 0], length: 3}
    outputs: {total: [2]}
