name: awkward_UnionArray_fillindex
summary: Copies a union's index into part of a longer one.
specializations:
  awkward_UnionArray_fillindex_to64_from32: {I: int32}
  awkward_UnionArray_fillindex_to64_fromU32: {I: uint32}
  awkward_UnionArray_fillindex_to64_from64: {I: int64}
args:
  toindex: out int64[toindexoffset + length]
  toindexoffset: int64
  fromindex: in I[length]
  length: int64
requires: |
  assert toindexoffset >= 0 and length >= 0
given: |
  length, toindexoffset = draw_length(), draw_length()
  fromindex = draw_values(I, length)
definition: |
  for i in range(length):
      toindex[toindexoffset + i] = fromindex[i]
ensures: |
  assert toindex[toindexoffset:] == fromindex
tests:
  - name: the front is left alone
    inputs: {toindexoffset: 2, fromindex: [3, 0, 3], length: 3}
    outputs: {toindex: [~, ~, 3, 0, 3]}
  - name: an unsigned entry is widened with zeros
    inputs: {toindexoffset: 0, fromindex: [4294967295], length: 1}
    outputs: {toindex: [4294967295]}
