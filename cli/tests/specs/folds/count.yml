name: count_negatives
summary: How many elements are below zero.
args:
  total: out int64[1]
  values: in int32[length]
  length: int64
given: |
  length = draw_length()
  values = draw_values(int32, length)
definition: |
  count = 0
  for i in range(length):
      if values[i] < 0:
          count += 1
  total[0] = count
tests:
  - inputs: {values: [4, -1, 0, -9], length: 4}
    outputs: {total: [2]}
