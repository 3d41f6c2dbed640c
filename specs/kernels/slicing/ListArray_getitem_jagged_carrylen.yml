name: awkward_ListArray_getitem_jagged_carrylen
summary: The total length of a jagged slice's lists.
symbol: awkward_ListArray_getitem_jagged_carrylen_64
args:
  carrylen: out int64[1]
  slicestarts: in int64[sliceouterlen]
  slicestops: in int64[sliceouterlen]
  sliceouterlen: int64
requires: |
  assert sliceouterlen >= 0
given: |
  slicestarts, slicestops, content = draw_ranges(int64, faulty=True, vast=True)
  sliceouterlen = len(slicestarts)
definition: |
  carrylen[0] = sum(slicestops[i] - slicestarts[i] for i in range(sliceouterlen))
ensures: |
  assert sum(slicestarts) + carrylen[0] == sum(slicestops)
tests:
  - name: a repeated list counts each time
    inputs: {slicestarts: [2, 7, 2], slicestops: [5, 7, 5], sliceouterlen: 3}
    outputs: {carrylen: [6]}
  - name: a reversed list subtracts
    inputs: {slicestarts: [0, 5], slicestops: [1, 2], sliceouterlen: 2}
    outputs: {carrylen: [-2]}
