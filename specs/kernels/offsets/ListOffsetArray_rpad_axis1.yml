name: awkward_ListOffsetArray_rpad_axis1
summary: An index that pads each list with -1 to at least `target` elements.
specializations:
  awkward_ListOffsetArray32_rpad_axis1_64: {I: int32}
  awkward_ListOffsetArrayU32_rpad_axis1_64: {I: uint32}
  awkward_ListOffsetArray64_rpad_axis1_64: {I: int64}
uses: [../../shared/padding.yml]
args:
  toindex: out int64[sum(max(target, n) for n in offset_lengths(fromoffsets))]
  fromoffsets: in I[offsets_read(fromlength)]
  fromlength: int64
  target: int64
requires: |
  assert fromlength >= 0
  assert valid_offsets(fromoffsets)
given: |
  fromoffsets = draw_offsets(I, far=True)
  fromlength = len(fromoffsets) - 1
  target = draw_target(offset_lengths(fromoffsets))
definition: |
  total = 0
  for i in range(fromlength):
      first = fromoffsets[i]
      size = fromoffsets[i + 1] - first
      for j in range(max(target, size)):
          toindex[total] = first + j if j < size else -1
          total += 1
ensures: |
  lengths = offset_lengths(fromoffsets)
  padding = 0
  for i in range(fromlength):
      first = fromoffsets[i] - fromoffsets[0] + padding
      added = padding_needed(lengths[i:i + 1], target)
      assert is_padded(toindex[first:first + lengths[i] + added], fromoffsets[i], lengths[i])
      padding += added
tests:
  - name: short lists are padded and long ones kept
    inputs: {fromoffsets: [1, 4, 4, 5], fromlength: 3, target: 2}
    outputs: {toindex: [1, 2, 3, -1, -1, 4, -1]}
  - name: a negative target pads nothing
    inputs: {fromoffsets: [2, 2, 4], fromlength: 2, target: -1}
    outputs: {toindex: [2, 3]}
