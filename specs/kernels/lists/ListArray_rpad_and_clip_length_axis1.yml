name: awkward_ListArray_rpad_and_clip_length_axis1
summary: The total length of lists once each is padded to at least `target`. None is clipped.
specializations:
  awkward_ListArray32_rpad_and_clip_length_axis1: {I: int32}
  awkward_ListArrayU32_rpad_and_clip_length_axis1: {I: uint32}
  awkward_ListArray64_rpad_and_clip_length_axis1: {I: int64}
uses: [../../shared/padding.yml]
args:
  tomin: out int64[1]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  target: int64
  lenstarts: int64
requires: |
  assert lenstarts >= 0
  assert valid_ranges(fromstarts, fromstops)
given: |
  fromstarts, fromstops, content = draw_ranges(I, vast=True)
  lenstarts = len(fromstarts)
  target = draw_vast_target(range_lengths(fromstarts, fromstops))
definition: |
  tomin[0] = sum(max(target, fromstops[i] - fromstarts[i]) for i in range(lenstarts))
ensures: |
  lengths = range_lengths(fromstarts, fromstops)
  assert tomin[0] == sum(lengths) + padding_needed(lengths, target)
tests:
  - name: a long list keeps its length
    inputs: {fromstarts: [4, 0, 9], fromstops: [9, 1, 9], target: 2, lenstarts: 3}
    outputs: {tomin: [9]}
  - name: a negative target pads nothing
    inputs: {fromstarts: [0, 3], fromstops: [3, 3], target: -1, lenstarts: 2}
    outputs: {tomin: [3]}
