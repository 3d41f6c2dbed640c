name: awkward_IndexedArray_numnull_parents
summary: Flags the missing entries of an index, and counts them.
specializations:
  awkward_IndexedArray32_numnull_parents: {I: int32}
  awkward_IndexedArrayU32_numnull_parents: {I: uint32}
  awkward_IndexedArray64_numnull_parents: {I: int64}
uses: [../../shared/missing.yml]
args:
  numnull: out int64[lenindex]
  tolength: out int64[1]
  fromindex: in I[lenindex]
  lenindex: int64
requires: |
  assert lenindex >= 0
given: |
  lenindex = draw_length()
  fromindex = draw_option_index(I, lenindex)
definition: |
  missing = 0
  for i in range(lenindex):
      numnull[i] = fromindex[i] < 0
      missing += fromindex[i] < 0
  tolength[0] = missing
ensures: |
  assert all(0 <= flag <= 1 for flag in numnull) and sum(numnull) == tolength[0]
  assert valid_positions(numnull, False) == present_positions(fromindex)
tests:
  - name: any negative entry is flagged
    inputs: {fromindex: [-1, 0, -8, 3], lenindex: 4}
    outputs: {numnull: [1, 0, 1, 0], tolength: [2]}
  - name: a present entry's flag is written too (scikit-hep/awkward#1232)
    inputs: {fromindex: [0], lenindex: 1}
    outputs: {numnull: [0], tolength: [0]}
