name: awkward_ListArray_getitem_next_range_spreadadvanced
summary: Repeats each list's value for every element of that list.
specializations:
  awkward_ListArray32_getitem_next_range_spreadadvanced_64: {I: int32}
  awkward_ListArrayU32_getitem_next_range_spreadadvanced_64: {I: uint32}
  awkward_ListArray64_getitem_next_range_spreadadvanced_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  toadvanced: out int64[max(fromoffsets, default=0)]
  fromadvanced: in int64[lenstarts]
  fromoffsets: in I[offsets_read(lenstarts)]
  lenstarts: int64
requires: |
  assert lenstarts >= 0
  assert valid_offsets(fromoffsets)
given: |
  fromoffsets = draw_offsets(I)
  lenstarts = len(fromoffsets) - 1
  fromadvanced = draw_values(int64, lenstarts)
definition: |
  for i in range(lenstarts):
      for j in range(fromoffsets[i], fromoffsets[i + 1]):
          toadvanced[j] = fromadvanced[i]
ensures: |
  for i in range(lenstarts):
      assert all(x == fromadvanced[i] for x in toadvanced[fromoffsets[i]:fromoffsets[i + 1]])
tests:
  - name: an empty list's value is dropped
    inputs: {fromadvanced: [7, 8, 9], fromoffsets: [0, 2, 2, 3], lenstarts: 3}
    outputs: {toadvanced: [7, 7, 9]}
  - name: positions before the first list are left alone
    inputs: {fromadvanced: [4], fromoffsets: [1, 3], lenstarts: 1}
    outputs: {toadvanced: [~, 4, 4]}
