name: awkward_ListArray_getitem_jagged_apply
summary: The positions that a list of subscripts selects from each list, and their offsets.
specializations:
  awkward_ListArray32_getitem_jagged_apply_64: {I: int32}
  awkward_ListArrayU32_getitem_jagged_apply_64: {I: uint32}
  awkward_ListArray64_getitem_jagged_apply_64: {I: int64}
uses: [../../shared/slices.yml]
args:
  tooffsets: out int64[sliceouterlen + 1]
  tocarry: out int64[sum(range_lengths(slicestarts, slicestops))]
  slicestarts: in int64[sliceouterlen]
  slicestops: in int64[sliceouterlen]
  sliceouterlen: int64
  sliceindex: in int64[sliceinnerlen]
  sliceinnerlen: int64
  fromstarts: in I[sliceouterlen]
  fromstops: in I[sliceouterlen]
  contentlen: int64
requires: |
  assert sliceouterlen >= 0 and sliceinnerlen >= 0
  assert all(slicestarts[i] >= 0 for i in range(sliceouterlen) if slicestarts[i] < slicestops[i])
given: |
  slicestarts, slicestops, sliceinnerlen = draw_ranges(int64, faulty=True)
  sliceouterlen = len(slicestarts)
  fromstarts, fromstops, contentlen, shortest = draw_ranges_to_subscript(I, sliceouterlen)
  # Where slices overlap, a subscript has to suit several lists.
  below = [contentlen for j in range(sliceinnerlen)]
  for i in range(sliceouterlen):
      for j in range(slicestarts[i], min(slicestops[i], sliceinnerlen)):
          below[j] = min(below[j], fromstops[i] - fromstarts[i])
  sliceindex = draw_index_each(int64, below, wrap=True, faulty=True)
definition: |
  # A reversed slice subtracts from the length of tocarry, which then cannot hold the earlier lists.
  # The call is going to fail, so they are only checked.
  has_room = all(slicestarts[i] <= slicestops[i] for i in range(sliceouterlen))
  count = 0
  tooffsets[0] = 0
  for i in range(sliceouterlen):
      length = fromstops[i] - fromstarts[i]
      if slicestops[i] < slicestarts[i]:
          fail("jagged slice's stops[i] < starts[i]", at=i)
      if slicestarts[i] != slicestops[i]:
          if slicestops[i] > sliceinnerlen:
              fail("jagged slice's offsets extend beyond its content", at=i, attempt=slicestops[i])
          if length < 0:
              fail("stops[i] < starts[i]", at=i)
          if length != 0 and fromstops[i] > contentlen:
              fail("stops[i] > len(content)", at=i)
      for j in range(slicestarts[i], slicestops[i]):
          if not -length <= sliceindex[j] < length:
              fail("index out of range", at=i, attempt=sliceindex[j])
      for k in range((slicestops[i] - slicestarts[i]) * has_room):
          tocarry[count] = fromstarts[i] + from_start(sliceindex[slicestarts[i] + k], length)
          count += 1
      tooffsets[i + 1] = count
ensures: |
  assert tooffsets[0] == 0
  assert offset_lengths(tooffsets) == range_lengths(slicestarts, slicestops)
  for i in range(sliceouterlen):
      for k in range(slicestops[i] - slicestarts[i]):
          p, x = tocarry[tooffsets[i] + k], sliceindex[slicestarts[i] + k]
          assert fromstarts[i] <= p < fromstops[i] <= contentlen
          assert x == p - fromstarts[i] or x == p - fromstops[i]
tests:
  - name: subscripts may repeat and count from the end, and an unsliced list is not checked
    inputs: {slicestarts: [1, 0, 0], slicestops: [4, 0, 2], sliceouterlen: 3,
             sliceindex: [1, -1, 0, 0], sliceinnerlen: 4,
             fromstarts: [4, 9, 0], fromstops: [7, 8, 2], contentlen: 7}
    outputs: {tooffsets: [0, 3, 3, 5], tocarry: [6, 4, 4, 1, 1]}
  - name: a subscript equal to the list's length is refused (scikit-hep/awkward#3619)
    inputs: {slicestarts: [0], slicestops: [1], sliceouterlen: 1, sliceindex: [1], sliceinnerlen: 1,
             fromstarts: [0], fromstops: [1], contentlen: 2}
    error: {message: index out of range, at: 0, attempt: 1}
  - name: a bad subscript comes before a later list's bad bounds
    inputs: {slicestarts: [0, 1], slicestops: [1, 9], sliceouterlen: 2, sliceindex: [-2],
             sliceinnerlen: 1, fromstarts: [0, 0], fromstops: [1, 1], contentlen: 1}
    error: {message: index out of range, at: 0, attempt: -2}
  - name: a reversed slice is refused without overrunning tocarry
    inputs: {slicestarts: [0, 3], slicestops: [3, 1], sliceouterlen: 2, sliceindex: [0, 0, 0],
             sliceinnerlen: 3, fromstarts: [0, 1], fromstops: [1, 2], contentlen: 2}
    error: {message: "jagged slice's stops[i] < starts[i]", at: 1}
equivalent_mutants:
  'range(sliceouterlen) -> range(1, sliceouterlen)': a reversed first slice fails before any store
