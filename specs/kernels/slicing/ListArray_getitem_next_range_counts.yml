name: awkward_ListArray_getitem_next_range_counts
summary: The total length of the lists that some offsets describe.
specializations:
  awkward_ListArray32_getitem_next_range_counts_64: {I: int32}
  awkward_ListArrayU32_getitem_next_range_counts_64: {I: uint32}
  awkward_ListArray64_getitem_next_range_counts_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  total: out int64[1]
  fromoffsets: in I[offsets_read(lenstarts)]
  lenstarts: int64
requires: |
  assert lenstarts >= 0
given: |
  fromoffsets = draw_offsets(I, vast=True)
  lenstarts = len(fromoffsets) - 1
  for i in draw_spots(lenstarts + 1):
      fromoffsets[i] //= 2
definition: |
  total[0] = fromoffsets[lenstarts] - fromoffsets[0] if lenstarts > 0 else 0
ensures: |
  assert total[0] == sum(offset_lengths(fromoffsets))
tests:
  - name: the offsets need not start at 0
    inputs: {fromoffsets: [2, 5, 5, 9], lenstarts: 3}
    outputs: {total: [7]}
  - name: an unsigned decrease does not wrap
    inputs: {fromoffsets: [5, 2], lenstarts: 1}
    outputs: {total: [-3]}
  - name: with no lists nothing is read
    inputs: {fromoffsets: [], lenstarts: 0}
    outputs: {total: [0]}
