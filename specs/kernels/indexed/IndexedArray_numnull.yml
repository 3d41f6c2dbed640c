name: awkward_IndexedArray_numnull
summary: How many entries of an index are missing.
specializations:
  awkward_IndexedArray32_numnull: {I: int32}
  awkward_IndexedArrayU32_numnull: {I: uint32}
  awkward_IndexedArray64_numnull: {I: int64}
uses: [../../shared/missing.yml]
args:
  numnull: out int64[1]
  fromindex: in I[lenindex]
  lenindex: int64
requires: |
  assert lenindex >= 0
given: |
  lenindex = draw_length()
  fromindex = draw_option_index(I, lenindex)
definition: |
  numnull[0] = sum(x < 0 for x in fromindex)
ensures: |
  assert numnull[0] + count_present(fromindex) == lenindex
tests:
  - name: any negative entry is missing, and 0 is not
    inputs: {fromindex: [0, -1, 5, -2147483648], lenindex: 4}
    outputs: {numnull: [2]}
  - name: an unsigned entry is never missing
    inputs: {fromindex: [4294967295, 2147483648], lenindex: 2}
    outputs: {numnull: [0]}
  - name: an empty index still writes its count
    inputs: {fromindex: [], lenindex: 0}
    outputs: {numnull: [0]}
