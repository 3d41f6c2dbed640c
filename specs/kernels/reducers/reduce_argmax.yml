name: awkward_reduce_argmax
summary: The position of each list's largest element, or -1 for an empty list.
types: {T: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_argmax_{T}_64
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
      toptr[b] = max(range(offsets[b], offsets[b + 1]), key=lambda j: fromptr[j], default=-1)
ensures: |
  for b in range(outlength):
      first, stop, winner = offsets[b], offsets[b + 1], toptr[b]
      if first == stop:
          assert winner == -1
      elif fromptr[first] != fromptr[first]:
          assert winner == first
      else:
          assert first <= winner < stop and fromptr[winner] == fromptr[winner]
          assert not any(x >= fromptr[winner] for x in fromptr[first:winner])
          assert not any(x > fromptr[winner] for x in fromptr[winner:stop])
tests:
  - name: positions are absolute, and the earliest tie wins
    inputs: {fromptr: [9, 1, 7, 7, 2], offsets: [1, 4, 4, 5], starts: [], outlength: 3}
    outputs: {toptr: [2, -1, 4]}
  - name: a leading NaN wins and a later one is skipped
    inputs: {fromptr: [.nan, 1, 2, .nan, 3], offsets: [0, 2, 5], starts: [], outlength: 2}
    outputs: {toptr: [0, 4]}
