name: awkward_ListOffsetArray_flatten_offsets
summary: The offsets of lists of lists once the inner lists of each are joined.
specializations:
  awkward_ListOffsetArray32_flatten_offsets_64: {I: int32}
  awkward_ListOffsetArrayU32_flatten_offsets_64: {I: uint32}
  awkward_ListOffsetArray64_flatten_offsets_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tooffsets: out int64[outeroffsetslen]
  outeroffsets: in I[outeroffsetslen]
  outeroffsetslen: int64
  inneroffsets: in int64[]
requires: |
  assert outeroffsetslen >= 0
  assert all(0 <= k < len(inneroffsets) for k in outeroffsets)
given: |
  outeroffsets = draw_offsets(I)
  outeroffsetslen = len(outeroffsets)
  inneroffsets = draw_offsets(int64, lists=max(outeroffsets) + draw_int(0, 2), vast=True)
definition: |
  for i in range(outeroffsetslen):
      tooffsets[i] = inneroffsets[outeroffsets[i]]
ensures: |
  if outeroffsetslen > 0 and increasing(outeroffsets):
      inner = offset_lengths(inneroffsets)
      assert tooffsets[0] == inneroffsets[0] + sum(inner[:outeroffsets[0]])
      for i in range(1, outeroffsetslen):
          assert tooffsets[i] - tooffsets[i - 1] == sum(inner[outeroffsets[i - 1]:outeroffsets[i]])
tests:
  - name: an outer list is as long as its inner lists together
    inputs: {outeroffsets: [0, 2, 2, 3], outeroffsetslen: 4, inneroffsets: [0, 3, 4, 9]}
    outputs: {tooffsets: [0, 4, 4, 9]}
  - name: neither level need start at 0
    inputs: {outeroffsets: [1, 3], outeroffsetslen: 2, inneroffsets: [5, 6, 6, 8, 9]}
    outputs: {tooffsets: [6, 8]}
