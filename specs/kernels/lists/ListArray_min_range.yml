name: awkward_ListArray_min_range
summary: The length of the shortest list, or 0 if there are none.
specializations:
  awkward_ListArray32_min_range: {I: int32}
  awkward_ListArrayU32_min_range: {I: uint32}
  awkward_ListArray64_min_range: {I: int64}
uses: [../../shared/lists.yml]
args:
  tomin: out int64[1]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  lenstarts: int64
requires: |
  assert lenstarts >= 0
  assert valid_ranges(fromstarts, fromstops)
given: |
  shortest = draw_int(0, 3)
  fromstarts, fromstops, content = draw_ranges(I, shortest=shortest, vast=True)
  lenstarts = len(fromstarts)
  for i in draw_spots(lenstarts):
      fromstops[i] = fromstarts[i] + draw_position(shortest)
definition: |
  tomin[0] = min((fromstops[i] - fromstarts[i] for i in range(lenstarts)), default=0)
ensures: |
  lengths = range_lengths(fromstarts, fromstops)
  assert all(tomin[0] <= n for n in lengths)
  assert any(tomin[0] == n for n in lengths) or tomin[0] == lenstarts == 0
tests:
  - name: the shortest list may come anywhere
    inputs: {fromstarts: [6, 0, 1], fromstops: [9, 2, 5], lenstarts: 3}
    outputs: {tomin: [2]}
  - name: with no lists nothing is read
    inputs: {fromstarts: [], fromstops: [], lenstarts: 0}
    outputs: {tomin: [0]}
