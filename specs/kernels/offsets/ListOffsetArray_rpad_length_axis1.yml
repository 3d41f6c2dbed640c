name: awkward_ListOffsetArray_rpad_length_axis1
summary: The offsets and total length of lists once each is padded to at least `target`.
specializations:
  awkward_ListOffsetArray32_rpad_length_axis1: {I: int32}
  awkward_ListOffsetArrayU32_rpad_length_axis1: {I: uint32}
  awkward_ListOffsetArray64_rpad_length_axis1: {I: int64}
uses: [../../shared/padding.yml]
args:
  tooffsets: out I[fromlength + 1]
  fromoffsets: in I[offsets_read(fromlength)]
  fromlength: int64
  target: int64
  tolength: out int64[1]
requires: |
  assert fromlength >= 0
given: |
  fromoffsets = draw_offsets(I, vast=True)
  fromlength = len(fromoffsets) - 1
  target = draw_vast_target(offset_lengths(fromoffsets))
  for i in draw_spots(fromlength + 1):
      fromoffsets[i] //= 2
definition: |
  total = 0
  tooffsets[0] = 0
  for i in range(fromlength):
      total += max(target, I(fromoffsets[i + 1] - fromoffsets[i]))
      tooffsets[i + 1] = total
  tolength[0] = total
ensures: |
  assert tooffsets[0] == 0 and tooffsets[fromlength] == I(tolength[0])
  if increasing(fromoffsets):
      lengths, padded = offset_lengths(fromoffsets), offset_lengths(tooffsets)
      assert tolength[0] == sum(lengths) + padding_needed(lengths, target)
      assert all(I(padded[i]) == I(target if lengths[i] < target else lengths[i]) for i in range(fromlength))
tests:
  - name: the new offsets start at 0
    inputs: {fromoffsets: [1, 4, 4, 5], fromlength: 3, target: 2}
    outputs: {tooffsets: [0, 3, 5, 7], tolength: [7]}
  - name: the offsets wrap in the index type, and the total does not
    types: {I: uint32}
    inputs: {fromoffsets: [0, 0, 0], fromlength: 2, target: 2147483649}
    outputs: {tooffsets: [0, 2147483649, 2], tolength: [4294967298]}
