name: awkward_reduce_argmin
summary: The position of each list's smallest element, or -1 for an empty list.
types: {T: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_argmin_{T}_64
uses: [../../shared/reducers.yml]
args:
  toptr: out int64[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  starts: in int64[]  # never read
  outlength: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
  starts = offsets[:outlength]
definition: |
  for b in range(outlength):
      toptr[b] = min(range(offsets[b], offsets[b + 1]), key=lambda j: fromptr[j], default=-1)
ensures: |
  for b in range(outlength):
      first, stop, winner = offsets[b], offsets[b + 1], toptr[b]
      if first == stop:
          assert winner == -1
      elif fromptr[first] != fromptr[first]:
          assert winner == first
      else:
          assert first <= winner < stop and fromptr[winner] == fromptr[winner]
          assert not any(x <= fromptr[winner] for x in fromptr[first:winner])
          assert not any(x < fromptr[winner] for x in fromptr[winner:stop])
tests:
  - name: positions are absolute, and the earliest tie wins
    inputs: {fromptr: [0, 7, 1, 1, 2], offsets: [1, 4, 4, 5], starts: [], outlength: 3}
    outputs: {toptr: [2, -1, 4]}
  - name: a leading NaN wins and a later one is skipped
    inputs: {fromptr: [.nan, 1, 3, .nan, 2], offsets: [0, 2, 5], starts: [], outlength: 2}
    outputs: {toptr: [0, 4]}
  - name: an empty last list reads nothing (scikit-hep/awkward#3838)
    inputs: {fromptr: [4], offsets: [0, 1, 1], starts: [0, 1], outlength: 2}
    outputs: {toptr: [0, -1]}
