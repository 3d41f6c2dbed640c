name: argmax
summary: The position of each list's largest element within that list, or -1 for an empty list.
args:
  winners: out int64[lists]
  values: in float32[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
given: |
  offsets = draw_offsets(int64)
  values = draw_content(float32, offsets)
  lists = len(offsets) - 1
definition: |
  for i in range(lists):
      first = offsets[i]
      winners[i] = max(range(offsets[i + 1] - first), key=lambda j: values[first + j], default=-1)
tests:
  - inputs: {values: [1, 7, 7, 2], offsets: [0, 3, 3, 4], lists: 3}
    outputs: {winners: [1, -1, 0]}
