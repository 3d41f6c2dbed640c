name: twice
types: {T: [int32, int64]}
symbol: twice_{T}
args:
  result: out T[length]
  values: in T[length]
  length: int64
given: |
  length = draw_length()
  values = draw_values(T, length)
definition: |
  for i in range(length):
      result[i] = values[i] + values[i]
