name: awkward_ListArray_getitem_jagged_shrink
summary: The positions in a jagged slice that are not missing, with its offsets without and with the rest.
symbol: awkward_ListArray_getitem_jagged_shrink_64
uses: [../../shared/lists.yml]
args:
  tocarry: out int64[sum(count_present(missing[slicestarts[i]:slicestops[i]]) for i in range(length))]
  tosmalloffsets: out int64[length + 1]
  tolargeoffsets: out int64[length + 1]
  slicestarts: in int64[length]
  slicestops: in int64[length]
  length: int64
  missing: in int64[ranges_end(slicestarts, slicestops)]
functions: |
  def count_present(index):
      return sum(x >= 0 for x in index)
requires: |
  assert length >= 0
  assert valid_ranges(slicestarts, slicestops)
given: |
  slicestarts, slicestops, content = draw_ranges(int64)
  length = len(slicestarts)
  missing = draw_index(int64, content, below=draw_bound(int64), missing=True)
definition: |
  base = slicestarts[0] if length > 0 else 0
  tosmalloffsets[0] = base
  tolargeoffsets[0] = base
  kept = 0
  seen = 0
  for i in range(length):
      for j in range(slicestarts[i], slicestops[i]):
          if missing[j] >= 0:
              tocarry[kept] = j
              kept += 1
      seen += slicestops[i] - slicestarts[i]
      tosmalloffsets[i + 1] = base + kept
      tolargeoffsets[i + 1] = base + seen
ensures: |
  base = tolargeoffsets[0]
  assert tosmalloffsets[0] == base and (length == 0 or tolargeoffsets[1] == slicestops[0])
  assert offset_lengths(tolargeoffsets) == range_lengths(slicestarts, slicestops)
  for i in range(length):
      kept = tocarry[tosmalloffsets[i] - base:tosmalloffsets[i + 1] - base]
      assert len(kept) == count_present(missing[slicestarts[i]:slicestops[i]])
      assert all(slicestarts[i] <= j < slicestops[i] and missing[j] >= 0 for j in kept)
      assert all(gap > 0 for gap in offset_lengths(kept))
tests:
  - name: both offsets begin where the slice does, and tocarry holds positions
    inputs: {slicestarts: [2, 0], slicestops: [5, 2], length: 2, missing: [-1, 7, 0, -3, 9]}
    outputs: {tocarry: [2, 4, 1], tosmalloffsets: [2, 4, 5], tolargeoffsets: [2, 5, 7]}
  - name: with no lists they begin at 0
    inputs: {slicestarts: [], slicestops: [], length: 0, missing: []}
    outputs: {tocarry: [], tosmalloffsets: [0], tolargeoffsets: [0]}
