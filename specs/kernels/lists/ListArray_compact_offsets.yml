name: awkward_ListArray_compact_offsets
summary: The offsets that lists would have if they were packed together from 0.
specializations:
  awkward_ListArray32_compact_offsets_64: {I: int32}
  awkward_ListArrayU32_compact_offsets_64: {I: uint32}
  awkward_ListArray64_compact_offsets_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tooffsets: out int64[length + 1]
  fromstarts: in I[length]
  fromstops: in I[length]
  length: int64
requires: |
  assert length >= 0
  assert lengths_fit(I, fromstarts, fromstops)
given: |
  fromstarts, fromstops, content = draw_ranges(I, faulty=True, vast=True)
  length = len(fromstarts)
definition: |
  total = 0
  tooffsets[0] = 0
  for i in range(length):
      if fromstops[i] < fromstarts[i]:
          fail("stops[i] < starts[i]", at=i)
      total += fromstops[i] - fromstarts[i]
      tooffsets[i + 1] = total
ensures: |
  assert tooffsets[0] == 0 and increasing(tooffsets)
  assert offset_lengths(tooffsets) == range_lengths(fromstarts, fromstops)
tests:
  - name: lists may overlap and come in any order
    inputs: {fromstarts: [5, 9, 0, 1], fromstops: [7, 9, 3, 2], length: 4}
    outputs: {tooffsets: [0, 2, 2, 5, 6]}
  - name: the total is not kept in the index type
    inputs: {fromstarts: [0, 0, 0], fromstops: [{repeat: 2000000000, times: 3}], length: 3}
    outputs: {tooffsets: [0, 2000000000, 4000000000, 6000000000]}
  - name: the first reversed list is the one reported
    inputs: {fromstarts: [0, 3, 9], fromstops: [1, 2, 4], length: 3}
    error: {message: "stops[i] < starts[i]", at: 1}
