name: list_max
summary: The largest element of each list, or the type's lowest value for an empty list.
args:
  largest: out int32[lists]
  values: in int32[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
definition: |
  for i in range(lists):
      largest[i] = max(values[offsets[i]:offsets[i + 1]], default=lowest(int32))
given: |
  offsets = draw_offsets(int64)
  values = draw_content(int32, offsets)
  lists = len(offsets) - 1
ensures: |
  for i in range(lists):
      assert all(x <= largest[i] for x in values[offsets[i]:offsets[i + 1]])
tests:
  - inputs: {values: [3, 9, 4, 7], offsets: [0, 3, 3, 4], lists: 3}
    outputs: {largest: [9, -2147483648, 7]}
