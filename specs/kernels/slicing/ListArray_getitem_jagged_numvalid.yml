name: awkward_ListArray_getitem_jagged_numvalid
summary: How many subscripts of a jagged slice are not missing.
symbol: awkward_ListArray_getitem_jagged_numvalid_64
args:
  numvalid: out int64[1]
  slicestarts: in int64[length]
  slicestops: in int64[length]
  length: int64
  missing: in int64[missinglength]
  missinglength: int64
requires: |
  assert length >= 0 and missinglength >= 0
  assert all(slicestarts[i] >= 0 for i in range(length) if slicestarts[i] < slicestops[i])
given: |
  slicestarts, slicestops, missinglength = draw_ranges(int64, faulty=True)
  length = len(slicestarts)
  missing = draw_index(int64, missinglength, below=draw_bound(int64), missing=True)
definition: |
  count = 0
  numvalid[0] = count  # even a call that fails needs the buffer
  for i in range(length):
      if slicestops[i] < slicestarts[i]:
          fail("jagged slice's stops[i] < starts[i]", at=i)
      if slicestarts[i] != slicestops[i] and slicestops[i] > missinglength:
          fail("jagged slice's offsets extend beyond its content", at=i, attempt=slicestops[i])
      count += sum(missing[j] >= 0 for j in range(slicestarts[i], slicestops[i]))
  numvalid[0] = count
ensures: |
  absent = sum(sum(x < 0 for x in missing[slicestarts[i]:slicestops[i]]) for i in range(length))
  assert numvalid[0] + absent == sum(slicestops) - sum(slicestarts)
tests:
  - name: a position counts once for each list that holds it, and an empty list may lie anywhere
    inputs: {slicestarts: [0, 9, 2], slicestops: [3, 9, 4], length: 3, missing: [0, -1, 5, -2],
             missinglength: 4}
    outputs: {numvalid: [3]}
  - name: a list may not pass the end
    inputs: {slicestarts: [0, 1], slicestops: [1, 3], length: 2, missing: [0, 0], missinglength: 2}
    error: {message: "jagged slice's offsets extend beyond its content", at: 1, attempt: 3}
  - name: being reversed is reported before passing the end
    inputs: {slicestarts: [9], slicestops: [8], length: 1, missing: [], missinglength: 0}
    error: {message: "jagged slice's stops[i] < starts[i]", at: 0}
equivalent_mutants:
  'numvalid[0] = count -> pass':
    success stores it again, and outputs are not compared after a failure
