name: sparing
summary: Touches little of what it declares.
args:
  firsts: out int32[2 * lists]  # only the first half
  reused: inout int16[lists]    # read only after it is written
  bumped: inout int8[lists]
  work: scratch int64[lists]
  values: in int32[offsets[lists]]  # the first of each list, twice
  offsets: in int64[lists + 1]
  lists: int64
  scale: float32
given: |
  lists = draw_length()
  offsets = draw_offsets(int64, lists=lists)
  values = draw_content(int32, offsets)
  reused = draw_values(int16, lists)
  bumped = draw_values(int8, lists)
  scale = draw_value(float32)
definition: |
  for b in range(lists):
      work[b] = offsets[b + 1] - offsets[b]
      reused[b] = work[b]
      bumped[b] = 1 - bumped[b] * 3
      part = values[offsets[b]:offsets[b + 1]]
      firsts[b] = part[0] + part[0] + reused[b] if work[b] > 0 else 0
