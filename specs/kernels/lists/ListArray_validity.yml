name: awkward_ListArray_validity
summary: Fails at the first list that is not empty and does not lie within its content.
specializations:
  awkward_ListArray32_validity: {I: int32}
  awkward_ListArrayU32_validity: {I: uint32}
  awkward_ListArray64_validity: {I: int64}
uses: [../../shared/lists.yml]
args:
  starts: in I[length]
  stops: in I[length]
  length: int64
  lencontent: int64
requires: |
  assert length >= 0
given: |
  starts, stops, lencontent = draw_ranges(I, faulty=True, vast=True)
  length = len(starts)
  for i in draw_spots(length):
      starts[i] = draw_value(I) if draw_bool() else -1
  # Content too long for the index type.
  if draw_int(0, 7) == 7:
      lencontent = max(lencontent, 1 << 32)
definition: |
  for i in range(length):
      if starts[i] > stops[i]:
          fail("start[i] > stop[i]", at=i)
      if starts[i] != stops[i]:
          if starts[i] < 0:
              fail("start[i] < 0", at=i)
          if stops[i] > lencontent:
              fail("stop[i] > len(content)", at=i)
ensures: |
  assert valid_ranges(starts, stops) and ranges_end(starts, stops) <= max(lencontent, 0)
tests:
  - name: an empty list may lie anywhere
    inputs: {starts: [0, 99, 1], stops: [3, 99, 2], length: 3, lencontent: 3}
    outputs: {}
  - name: a negative start is reported before a stop past the end
    inputs: {starts: [-5, -1], stops: [-5, 9], length: 2, lencontent: 3}
    error: {message: "start[i] < 0", at: 1}
  - name: the first bad list is reported, whatever is wrong with later ones
    inputs: {starts: [0, 2], stops: [4, 1], length: 2, lencontent: 3}
    error: {message: "stop[i] > len(content)", at: 0}
