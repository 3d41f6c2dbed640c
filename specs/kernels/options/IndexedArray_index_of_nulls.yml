name: awkward_IndexedArray_index_of_nulls
summary: The position of each missing entry, measured from the start given for its list.
specializations:
  awkward_IndexedArray32_index_of_nulls: {I: int32}
  awkward_IndexedArrayU32_index_of_nulls: {I: uint32}
  awkward_IndexedArray64_index_of_nulls: {I: int64}
uses: [../../shared/lists.yml, ../../shared/missing.yml]
args:
  toindex: out int64[sum(x < 0 for x in fromindex[offsets[0]:])]
  fromindex: in I[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  starts: in int64[outlength]
requires: |
  assert outlength >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  outlength = len(offsets) - 1
  fromindex = draw_option_index(I, offsets[outlength])
  starts = offsets[:outlength]
  if draw_bool():
      starts = draw_ints(int64, outlength, 0, draw_bound(int64))
definition: |
  found = 0
  for b in range(outlength):
      start = starts[b]
      for i in range(offsets[b], offsets[b + 1]):
          if fromindex[i] < 0:
              toindex[found] = i - start
              found += 1
ensures: |
  seen = 0
  for b in range(outlength):
      nulls = [i for i in range(offsets[b], offsets[b + 1]) if fromindex[i] < 0]
      assert [starts[b] + x for x in toindex[seen:seen + len(nulls)]] == nulls
      seen += len(nulls)
tests:
  - name: positions restart in each list
    inputs: {fromindex: [0, -1, -4, 1, -1], offsets: [0, 2, 2, 5], outlength: 3, starts: [0, 2, 2]}
    outputs: {toindex: [1, 0, 2]}
  - name: entries before the first list are skipped, and a start need not be the offset
    inputs: {fromindex: [-1, 0, -1], offsets: [1, 3], outlength: 1, starts: [7]}
    outputs: {toindex: [-5]}
  - name: nothing is missing
    inputs: {fromindex: [1, 0], offsets: [0, 2], outlength: 1, starts: [0]}
    outputs: {toindex: []}
