name: awkward_IndexedArray_ranges_carry_next_64
summary: The present entries in each range of an index, packed end to end.
specializations:
  awkward_IndexedArray32_ranges_carry_next_64: {I: int32}
  awkward_IndexedArrayU32_ranges_carry_next_64: {I: uint32}
  awkward_IndexedArray64_ranges_carry_next_64: {I: int64}
uses: [../../shared/index_ranges.yml]
args:
  index: in I[]
  fromstarts: in int64[length]
  fromstops: in int64[length]
  length: int64
  tocarry: out int64[present_in_ranges(index, fromstarts, fromstops)]
requires: |
  assert length >= 0 and ranges_inside(index, fromstarts, fromstops)
given: |
  index, fromstarts, fromstops = draw_index_ranges(I)
  length = len(fromstarts)
definition: |
  kept = 0
  for i in range(length):
      for j in range(fromstarts[i], fromstops[i]):
          if index[j] >= 0:
              tocarry[kept] = index[j]
              kept += 1
ensures: |
  seen = 0
  for i in range(length):
      present = [x for x in index[fromstarts[i]:fromstops[i]] if x >= 0]
      assert tocarry[seen:seen + len(present)] == present
      seen += len(present)
tests:
  - name: overlapping ranges repeat their entries
    inputs: {index: [4, -1, 0, -2], fromstarts: [2, 0, 3], fromstops: [4, 3, 4], length: 3}
    outputs: {tocarry: [0, 4, 0]}
  - name: a reversed range gives nothing
    inputs: {index: [6, 7], fromstarts: [2, 1], fromstops: [0, 2], length: 2}
    outputs: {tocarry: [7]}
