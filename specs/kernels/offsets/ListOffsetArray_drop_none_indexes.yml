name: awkward_ListOffsetArray_drop_none_indexes
summary: The offsets that lists have once their missing elements are dropped.
specializations:
  awkward_ListOffsetArray_drop_none_indexes_32: {I: int32}
  awkward_ListOffsetArray_drop_none_indexes_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tooffsets: out I[length_offsets]
  noneindexes: in I[length_indexes]
  fromoffsets: in I[length_offsets]
  length_offsets: int64
  length_indexes: int64
requires: |
  assert length_offsets >= 0 and length_indexes >= 0
  assert valid_offsets(fromoffsets)
given: |
  fromoffsets = draw_offsets(I)
  length_offsets = len(fromoffsets) - draw_int(0, 7) // 7
  length_indexes = max(fromoffsets) + draw_int(0, 2)
  for i in draw_spots(max(fromoffsets)):
      length_indexes = i
  noneindexes = draw_index(I, length_indexes, below=draw_bound(I), missing=True)
definition: |
  if length_offsets > 0 and fromoffsets[length_offsets - 1] > length_indexes:
      fail("offsets[i] > len(content)", at=length_offsets - 1)
  kept = 0
  for i in range(length_offsets):
      previous = fromoffsets[i - 1] if i > 0 else 0
      kept += sum(x >= 0 for x in noneindexes[previous:fromoffsets[i]])
      tooffsets[i] = kept
ensures: |
  dropped = [0 for p in range(length_indexes + 1)]
  for p in range(length_indexes):
      dropped[p + 1] = dropped[p] + (noneindexes[p] < 0)
  assert all(tooffsets[i] + dropped[fromoffsets[i]] == fromoffsets[i] for i in range(length_offsets))
tests:
  - name: missing elements before the first list count too
    inputs: {noneindexes: [-1, 0, 1, -4, -1, 2], fromoffsets: [2, 4, 5, 6], length_offsets: 4,
             length_indexes: 6}
    outputs: {tooffsets: [1, 2, 2, 3]}
  - name: offsets are not followed past the index (scikit-hep/awkward#3898)
    inputs: {noneindexes: [0], fromoffsets: [0, 2], length_offsets: 2, length_indexes: 1}
    error: {message: "offsets[i] > len(content)", at: 1}
  - name: with no offsets there is no last one to check
    inputs: {noneindexes: [], fromoffsets: [], length_offsets: 0, length_indexes: 0}
    outputs: {tooffsets: []}
