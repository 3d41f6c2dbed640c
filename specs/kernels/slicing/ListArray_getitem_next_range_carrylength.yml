name: awkward_ListArray_getitem_next_range_carrylength
summary: How many elements `array[:, start:stop:step]` selects.
specializations:
  awkward_ListArray32_getitem_next_range_carrylength: {I: int32}
  awkward_ListArrayU32_getitem_next_range_carrylength: {I: uint32}
  awkward_ListArray64_getitem_next_range_carrylength: {I: int64}
uses: [../../shared/slices.yml]
args:
  carrylength: out int64[1]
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
  for i in range(lenstarts):
      first, last = slice_bounds(fromstops[i] - fromstarts[i], start, stop, step)
      count += range_length(first, last, step)
  carrylength[0] = count
ensures: |
  visited = 0
  for length in range_lengths(fromstarts, fromstops):
      first, last = slice_bounds(length, start, stop, step)
      visited += sum(0 <= j < length for j in range(first, last, step))
  assert carrylength[0] == visited
tests:
  - name: "1::2 rounds each list's count up"
    inputs: {fromstarts: [0, 4, 4], fromstops: [4, 4, 9], lenstarts: 3,
             start: 1, stop: 9223372036854775807, step: 2}
    outputs: {carrylength: [4]}
  - name: the most negative step takes one element of each list
    inputs: {fromstarts: [0, 3], fromstops: [3, 4], lenstarts: 2,
             start: -1, stop: 9223372036854775807, step: -9223372036854775808}
    outputs: {carrylength: [2]}
  - name: the largest step takes one element
    inputs: {fromstarts: [0], fromstops: [3], lenstarts: 1, start: 1, stop: 3,
             step: 9223372036854775807}
    outputs: {carrylength: [1]}
  - name: a step of 0 is refused at the first list where it would never arrive
    inputs: {fromstarts: [0, 0], fromstops: [0, 2], lenstarts: 2, start: 1, stop: 0, step: 0}
    error: {message: slice step cannot be zero, at: 1}
