name: decisions
summary: All that may turn on a total, each in an output of its own.
args:
  best: out int64[1]
  signs: out int8[lists]
  whole: out int32[lists]
  order: out int64[lists]
  passed: out int64[1]
  x: in float32[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
freedom: {rounding: true}
functions: |
  def sign(v):
      if v > 0:
          return 1
      return -1 if v < 0 else 0
given: |
  offsets = draw_offsets(int64)
  lists = len(offsets) - 1
  x = draw_floats(float32, offsets[lists], -4, 4)
definition: |
  totals = temp(float32, lists)
  for i in range(lists):
      totals[i] = sum(x[offsets[i]:offsets[i + 1]])
      if totals[i] == 7:
          fail("seven", at=i)
  for i in range(lists):
      signs[i] = sign(totals[i])
      if totals[i] <= 0:
          continue
      whole[i] = int32(totals[i])
  best[0] = max(range(lists), key=lambda i: totals[i], default=-1)
  ranked = sorted(range(lists), key=lambda i: totals[i], reverse=True)
  for i in range(lists):
      order[i] = ranked[i]
  count = 0
  while count < lists and totals[count] >= 0:
      count += 1
  passed[0] = count
