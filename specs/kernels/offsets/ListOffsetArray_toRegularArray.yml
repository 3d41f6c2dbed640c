name: awkward_ListOffsetArray_toRegularArray
summary: The one length that all the lists have, or an error if they differ.
specializations:
  awkward_ListOffsetArray32_toRegularArray: {I: int32}
  awkward_ListOffsetArrayU32_toRegularArray: {I: uint32}
  awkward_ListOffsetArray64_toRegularArray: {I: int64}
uses: [../../shared/lists.yml]
args:
  size: out int64[1]
  fromoffsets: in I[offsetslength]
  offsetslength: int64
requires: |
  assert offsetslength >= 0
given: |
  offsetslength = draw_length()
  common = min(draw_bound(I), highest(I) // (2 * offsetslength + 2))
  first = draw_bound(I) // 2
  fromoffsets = [first + i * common for i in range(offsetslength)]
  for i in draw_spots(offsetslength):
      fromoffsets[i] += [1, -1, -common, -common - 1, 1 << 32][draw_int(0, 4)]
definition: |
  common = fromoffsets[1] - fromoffsets[0] if offsetslength > 1 else 0
  for i in range(offsetslength - 1):
      if fromoffsets[i + 1] < fromoffsets[i]:
          fail("offsets must be monotonically increasing", at=i)
      if fromoffsets[i + 1] - fromoffsets[i] != common:
          fail("cannot convert to RegularArray because subarray lengths are not regular", at=i)
  size[0] = common
ensures: |
  if offsetslength > 1:
      assert size[0] >= 0 and counts_from(fromoffsets, fromoffsets[0], step=size[0])
  else:
      assert size[0] == 0
tests:
  - name: the offsets need not start at 0
    inputs: {fromoffsets: [2, 5, 8], offsetslength: 3}
    outputs: {size: [3]}
  - name: with no lists the size is 0
    inputs: {fromoffsets: [7], offsetslength: 1}
    outputs: {size: [0]}
  - name: the first list sets the size
    inputs: {fromoffsets: [0, 1, 3, 5], offsetslength: 4}
    error: {message: cannot convert to RegularArray because subarray lengths are not regular, at: 1}
  - name: a decrease has its own message
    inputs: {fromoffsets: [0, 2, 1], offsetslength: 3}
    error: {message: offsets must be monotonically increasing, at: 1}
