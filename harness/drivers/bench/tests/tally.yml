name: tally
summary: Counts each list's negatives, in arrays of every role.
args:
  counts: out int64[lists]
  totals: inout int16[lists]
  flags: inout int8[lists]  # only written
  values: in int32[offsets[lists]]
  offsets: in int64[lists + 1]
  unused: in int64[]
  lists: int64
given: |
  offsets = draw_offsets(int64)
  values = draw_content(int32, offsets)
  lists = len(offsets) - 1
  totals = draw_values(int16, lists)
  flags = draw_values(int8, lists)
  unused = offsets
definition: |
  for b in range(lists):
      count = sum(x < 0 for x in values[offsets[b]:offsets[b + 1]])
      counts[b] = count
      totals[b] += count
      flags[b] = count % 2
