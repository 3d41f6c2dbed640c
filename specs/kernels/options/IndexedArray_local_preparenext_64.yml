name: awkward_IndexedArray_local_preparenext_64
summary: An index that spreads packed lists back over their old lengths, with the -1s last.
uses: [../../shared/lists.yml]
args:
  tocarry: out int64[offsets[outlength]]
  starts: in int64[]  # never read
  offsets: in int64[outlength + 1]
  nextoffsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert outlength >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  starts = offsets[:outlength]
  if draw_bool():
      nextoffsets = draw_offsets(int64, lists=outlength, far=True)
  else:
      # As callers have it: what is left of each list once some elements are dropped.
      dropped = draw_mask(bool, offsets[outlength])
      nextoffsets = temp(int64, outlength + 1)
      for b in range(outlength):
          left = sum(not flag for flag in dropped[offsets[b]:offsets[b + 1]])
          nextoffsets[b + 1] = nextoffsets[b] + left
definition: |
  for b in range(outlength):
      for i in range(offsets[b], offsets[b + 1]):
          source = nextoffsets[b] + (i - offsets[b])
          tocarry[i] = source if source < nextoffsets[b + 1] else -1
ensures: |
  for b in range(outlength):
      row = tocarry[offsets[b]:offsets[b + 1]]
      used = max(0, min(len(row), nextoffsets[b + 1] - nextoffsets[b]))
      assert row[:used] == [k for k in range(nextoffsets[b], nextoffsets[b] + used)]
      assert all(x == -1 for x in row[used:])
tests:
  - name: each list is padded at its end
    inputs: {starts: [], offsets: [0, 3, 3, 5, 6], nextoffsets: [0, 2, 2, 2, 3], outlength: 4}
    outputs: {tocarry: [0, 1, -1, -1, -1, 2]}
  - name: numbers that do not fit are dropped, and the front is left alone
    inputs: {starts: [], offsets: [1, 3, 4], nextoffsets: [0, 5, 6], outlength: 2}
    outputs: {tocarry: [~, 0, 1, 5]}
