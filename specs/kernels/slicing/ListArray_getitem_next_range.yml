name: awkward_ListArray_getitem_next_range
summary: The positions that `array[:, start:stop:step]` selects, and their offsets.
specializations:
  awkward_ListArray32_getitem_next_range_64: {I: int32}
  awkward_ListArrayU32_getitem_next_range_64: {I: uint32}
  awkward_ListArray64_getitem_next_range_64: {I: int64}
uses: [../../shared/slices.yml]
args:
  tooffsets: out I[lenstarts + 1]
  tocarry: out int64[sum(slice_length(n, start, stop, step) for n in range_lengths(fromstarts, fromstops))]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  lenstarts: int64
  start: int64
  stop: int64
  step: int64
requires: |
  assert lenstarts >= 0
  assert valid_ranges(fromstarts, fromstops)
given: |
  fromstarts, fromstops, content = draw_ranges(I, vast=True)
  lenstarts = len(fromstarts)
  start, stop, step = draw_slice(range_lengths(fromstarts, fromstops))
definition: |
  if step == 0:
      for i in range(lenstarts):
          first, last = slice_bounds(fromstops[i] - fromstarts[i], start, stop, step)
          if first > last:
              fail("slice step cannot be zero", at=i)
  count = 0
  tooffsets[0] = 0
  for i in range(lenstarts):
      origin = fromstarts[i]
      first, last = slice_bounds(fromstops[i] - origin, start, stop, step)
      for j in range(first, last, step):
          tocarry[count] = origin + j
          count += 1
      tooffsets[i + 1] = count
ensures: |
  assert tooffsets[0] == 0 and tooffsets[lenstarts] == len(tocarry)
  for i in range(lenstarts):
      taken = tocarry[tooffsets[i]:tooffsets[i + 1]]
      assert len(taken) == slice_length(fromstops[i] - fromstarts[i], start, stop, step)
      assert all(fromstarts[i] <= p < fromstops[i] for p in taken)
      assert all(gap == step for gap in offset_lengths(taken))
tests:
  - name: "1:-1 drops both ends"
    inputs: {fromstarts: [5, 9, 0], fromstops: [9, 9, 3], lenstarts: 3, start: 1, stop: -1, step: 1}
    outputs: {tooffsets: [0, 2, 2, 3], tocarry: [6, 7, 1]}
  - name: "::-2 starts from each list's last element"
    inputs: {fromstarts: [0, 5], fromstops: [5, 7], lenstarts: 2,
             start: 9223372036854775807, stop: 9223372036854775807, step: -2}
    outputs: {tooffsets: [0, 3, 4], tocarry: [4, 2, 0, 6]}
  - name: bounds outside the list are clamped
    inputs: {fromstarts: [2], fromstops: [5], lenstarts: 1, start: 9, stop: -9, step: -1}
    outputs: {tooffsets: [0, 3], tocarry: [4, 3, 2]}
  - name: the largest step takes one element
    inputs: {fromstarts: [0], fromstops: [3], lenstarts: 1, start: 1, stop: 3,
             step: 9223372036854775807}
    outputs: {tooffsets: [0, 1], tocarry: [1]}
  - name: a step of 0 is refused at the first list where it would never arrive
    inputs: {fromstarts: [0, 0], fromstops: [0, 2], lenstarts: 2, start: 1, stop: 0, step: 0}
    error: {message: slice step cannot be zero, at: 1}
