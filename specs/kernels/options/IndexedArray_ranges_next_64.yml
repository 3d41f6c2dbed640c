name: awkward_IndexedArray_ranges_next_64
summary: Where each range of an index lies once its present entries are packed end to end.
specializations:
  awkward_IndexedArray32_ranges_next_64: {I: int32}
  awkward_IndexedArrayU32_ranges_next_64: {I: uint32}
  awkward_IndexedArray64_ranges_next_64: {I: int64}
uses: [../../shared/index_ranges.yml]
args:
  index: in I[]
  fromstarts: in int64[length]
  fromstops: in int64[length]
  length: int64
  tostarts: out int64[length]
  tostops: out int64[length]
  tolength: out int64[1]
requires: |
  assert length >= 0 and ranges_inside(index, fromstarts, fromstops)
given: |
  index, fromstarts, fromstops = draw_index_ranges(I)
  length = len(fromstarts)
definition: |
  total = 0
  for i in range(length):
      tostarts[i] = total
      total += sum(index[j] >= 0 for j in range(fromstarts[i], fromstops[i]))
      tostops[i] = total
  tolength[0] = total
ensures: |
  assert tolength[0] == present_in_ranges(index, fromstarts, fromstops)
  for i in range(length):
      assert tostarts[i] == (tostops[i - 1] if i > 0 else 0)
      assert tostops[i] - tostarts[i] == count_present(index[fromstarts[i]:fromstops[i]])
tests:
  - name: overlapping ranges each count their own entries
    inputs: {index: [4, -1, 0, -2], fromstarts: [2, 0, 3], fromstops: [4, 3, 4], length: 3}
    outputs: {tostarts: [0, 1, 3], tostops: [1, 3, 3], tolength: [3]}
  - name: a reversed range is empty
    inputs: {index: [1, 1], fromstarts: [2, 0], fromstops: [0, 2], length: 2}
    outputs: {tostarts: [0, 0], tostops: [0, 2], tolength: [2]}
