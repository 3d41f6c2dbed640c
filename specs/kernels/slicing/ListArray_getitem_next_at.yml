name: awkward_ListArray_getitem_next_at
summary: The position of element `at` of each list, for `array[:, at]`.
specializations:
  awkward_ListArray32_getitem_next_at_64: {I: int32}
  awkward_ListArrayU32_getitem_next_at_64: {I: uint32}
  awkward_ListArray64_getitem_next_at_64: {I: int64}
uses: [../../shared/slices.yml]
args:
  tocarry: out int64[lenstarts]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  lenstarts: int64
  at: int64
requires: |
  assert lenstarts >= 0
  assert lengths_fit(I, fromstarts, fromstops)
given: |
  fromstarts, fromstops, content, below = draw_ranges_to_subscript(I)
  lenstarts = len(fromstarts)
  at = draw_position(below, wrap=True, faulty=True)
definition: |
  for i in range(lenstarts):
      length = fromstops[i] - fromstarts[i]
      if not -length <= at < length:
          fail("index out of range", at=i, attempt=at)
      tocarry[i] = fromstarts[i] + from_start(at, length)
ensures: |
  for i in range(lenstarts):
      assert fromstarts[i] <= tocarry[i] < fromstops[i]
      assert at == tocarry[i] - fromstarts[i] or at == tocarry[i] - fromstops[i]
tests:
  - name: a negative subscript counts from each list's end
    inputs: {fromstarts: [4, 0], fromstops: [7, 2], lenstarts: 2, at: -2}
    outputs: {tocarry: [5, 0]}
  - name: the subscript is reported as it was given
    inputs: {fromstarts: [4, 0], fromstops: [7, 2], lenstarts: 2, at: -3}
    error: {message: index out of range, at: 1, attempt: -3}
  - name: a reversed list has no elements, even if unsigned
    inputs: {fromstarts: [3], fromstops: [1], lenstarts: 1, at: -1}
    error: {message: index out of range, at: 0, attempt: -1}
