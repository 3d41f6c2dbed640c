name: awkward_ListArray_rpad_axis1
summary: Pads each list with -1 to at least `target`, giving an index and the padded lists' starts and stops.
specializations:
  awkward_ListArray32_rpad_axis1_64: {I: int32}
  awkward_ListArrayU32_rpad_axis1_64: {I: uint32}
  awkward_ListArray64_rpad_axis1_64: {I: int64}
uses: [../../shared/padding.yml]
args:
  toindex: out int64[sum(max(target, n) for n in range_lengths(fromstarts, fromstops))]
  fromstarts: in I[length]
  fromstops: in I[length]
  tostarts: out I[length]
  tostops: out I[length]
  target: int64
  length: int64
requires: |
  assert length >= 0
  assert valid_ranges(fromstarts, fromstops)
  assert sum(max(target, n) for n in range_lengths(fromstarts, fromstops)) <= highest(I)
given: |
  fromstarts, fromstops, content = draw_ranges(I, far=True)
  length = len(fromstarts)
  target = draw_target(range_lengths(fromstarts, fromstops))
definition: |
  total = 0
  for i in range(length):
      first = fromstarts[i]
      size = fromstops[i] - first
      tostarts[i] = total
      for j in range(max(target, size)):
          toindex[total] = first + j if j < size else -1
          total += 1
      tostops[i] = total
ensures: |
  for i in range(length):
      block, size = toindex[tostarts[i]:tostops[i]], fromstops[i] - fromstarts[i]
      assert tostarts[i] == (tostops[i - 1] if i > 0 else 0)
      assert len(block) == (target if size < target else size)
      assert is_padded(block, fromstarts[i], size)
tests:
  - name: short lists are padded and long ones kept
    inputs: {fromstarts: [4, 9, 0], fromstops: [7, 9, 1], target: 2, length: 3}
    outputs: {toindex: [4, 5, 6, -1, -1, 0, -1], tostarts: [0, 3, 5], tostops: [3, 5, 7]}
  - name: a negative target only packs the lists
    inputs: {fromstarts: [5, 2], fromstops: [5, 4], target: -3, length: 2}
    outputs: {toindex: [2, 3], tostarts: [0, 0], tostops: [0, 2]}
