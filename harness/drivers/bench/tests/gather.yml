name: gather
args:
  taken: out int8[count]
  values: in int8[count]
  index: in int32[count]
  count: int64
given: |
  count = draw_length()
  values = draw_values(int8, count)
  index = draw_index(int32, count, count)
definition: |
  for i in range(count):
      taken[i] = values[index[i]]
