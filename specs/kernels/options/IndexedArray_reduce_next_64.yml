name: awkward_IndexedArray_reduce_next_64
summary: Drops the missing entries from each list, and gives an index that puts them back.
specializations:
  awkward_IndexedArray32_reduce_next_64: {I: int32}
  awkward_IndexedArrayU32_reduce_next_64: {I: uint32}
  awkward_IndexedArray64_reduce_next_64: {I: int64}
uses: [../../shared/lists.yml, ../../shared/missing.yml]
args:
  nextcarry: out int64[count_present(index[offsets[0]:])]
  nextoffsets: out int64[outlength + 1]
  outindex: out int64[offsets[outlength]]
  index: in I[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
requires: |
  assert outlength >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  index = draw_option_index(I, offsets[outlength])
definition: |
  kept = 0
  nextoffsets[0] = 0
  for b in range(outlength):
      for i in range(offsets[b], offsets[b + 1]):
          if index[i] >= 0:
              nextcarry[kept] = index[i]
              outindex[i] = kept
              kept += 1
          else:
              outindex[i] = -1
      nextoffsets[b + 1] = kept
ensures: |
  assert numbers_in_order(outindex[offsets[0]:])
  for i in range(offsets[0], offsets[outlength]):
      assert max(index[i], -1) == (nextcarry[outindex[i]] if outindex[i] >= 0 else -1)
  assert nextoffsets[0] == 0
  for b in range(outlength):
      assert nextoffsets[b + 1] - nextoffsets[b] == count_present(index[offsets[b]:offsets[b + 1]])
tests:
  - name: the carry holds the entries, not their positions
    inputs: {index: [7, -1, 5, -3, 0], offsets: [0, 3, 3, 4, 5], outlength: 4}
    outputs: {nextcarry: [7, 5, 0], nextoffsets: [0, 2, 2, 2, 3], outindex: [0, -1, 1, -1, 2]}
  - name: entries before the first list are left alone
    inputs: {index: [4, 4, 9], offsets: [2, 3], outlength: 1}
    outputs: {nextcarry: [9], nextoffsets: [0, 1], outindex: [~, ~, 0]}
  - name: no lists
    inputs: {index: [], offsets: [0], outlength: 0}
    outputs: {nextcarry: [], nextoffsets: [0], outindex: []}
