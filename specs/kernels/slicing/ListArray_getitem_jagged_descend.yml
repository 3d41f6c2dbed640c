name: awkward_ListArray_getitem_jagged_descend
summary: Checks that a jagged slice has the array's list lengths, and gives its packed offsets.
specializations:
  awkward_ListArray32_getitem_jagged_descend_64: {I: int32}
  awkward_ListArrayU32_getitem_jagged_descend_64: {I: uint32}
  awkward_ListArray64_getitem_jagged_descend_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tooffsets: out int64[sliceouterlen + 1]
  slicestarts: in int64[sliceouterlen]
  slicestops: in int64[sliceouterlen]
  sliceouterlen: int64
  fromstarts: in I[sliceouterlen]
  fromstops: in I[sliceouterlen]
requires: |
  assert sliceouterlen >= 0
  assert lengths_fit(I, fromstarts, fromstops)
given: |
  fromstarts, fromstops, content = draw_ranges(I, faulty=True, vast=True)
  sliceouterlen = len(fromstarts)
  slicestarts = draw_ints(int64, sliceouterlen, 0, draw_bound(int64))
  slicestops = [slicestarts[i] + fromstops[i] - fromstarts[i] for i in range(sliceouterlen)]
  for i in draw_spots(sliceouterlen):
      slicestops[i] += [1, -1, 1 << 32][draw_int(0, 2)]
definition: |
  total = slicestarts[0] if sliceouterlen > 0 else 0
  tooffsets[0] = total
  for i in range(sliceouterlen):
      length = slicestops[i] - slicestarts[i]
      if length != I(fromstops[i] - fromstarts[i]):
          fail("jagged slice inner length differs from array inner length", at=i)
      total += length
      tooffsets[i + 1] = total
ensures: |
  assert sliceouterlen == 0 or tooffsets[1] == slicestops[0]
  assert offset_lengths(tooffsets) == range_lengths(slicestarts, slicestops)
tests:
  - name: the offsets begin where the slice does
    inputs: {slicestarts: [4, 0], slicestops: [6, 3], sliceouterlen: 2, fromstarts: [0, 7],
             fromstops: [2, 10]}
    outputs: {tooffsets: [4, 6, 9]}
  - name: with no lists they begin at 0
    inputs: {slicestarts: [], slicestops: [], sliceouterlen: 0, fromstarts: [], fromstops: []}
    outputs: {tooffsets: [0]}
  - name: lengths must match list by list, not only in total
    inputs: {slicestarts: [0, 1], slicestops: [1, 3], sliceouterlen: 2, fromstarts: [0, 2],
             fromstops: [2, 3]}
    error: {message: jagged slice inner length differs from array inner length, at: 0}
