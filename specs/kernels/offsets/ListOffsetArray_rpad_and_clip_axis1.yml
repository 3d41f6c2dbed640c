name: awkward_ListOffsetArray_rpad_and_clip_axis1
summary: An index that cuts each list to `target` elements, or pads it to that many with -1.
specializations:
  awkward_ListOffsetArray32_rpad_and_clip_axis1_64: {I: int32}
  awkward_ListOffsetArrayU32_rpad_and_clip_axis1_64: {I: uint32}
  awkward_ListOffsetArray64_rpad_and_clip_axis1_64: {I: int64}
uses: [../../shared/padding.yml, ../../shared/regular.yml]
args:
  toindex: out int64[length * target]
  fromoffsets: in I[length + 1]
  length: int64
  target: int64
requires: |
  assert length >= 0 and target >= 0
  assert valid_offsets(fromoffsets)
given: |
  length, target = draw_grid()
  fromoffsets = draw_offsets(I, lists=length, shortest=draw_length(most=target), vast=True)
definition: |
  for i in range(length):
      for j in range(target):
          p = fromoffsets[i] + j
          toindex[i * target + j] = p if p < fromoffsets[i + 1] else -1
ensures: |
  lengths = offset_lengths(fromoffsets)
  assert all(is_padded(row_of(toindex, i, target), fromoffsets[i], lengths[i]) for i in range(length))
tests:
  - name: long lists are cut and short ones padded
    inputs: {fromoffsets: [1, 4, 4, 5], length: 3, target: 2}
    outputs: {toindex: [1, 2, -1, -1, 4, -1]}
  - name: a target of 0 leaves nothing
    inputs: {fromoffsets: [0, 3], length: 1, target: 0}
    outputs: {toindex: []}
