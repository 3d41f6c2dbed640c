name: awkward_UnionArray_fillna
summary: Copies an index, pointing every missing entry at element 0.
specializations:
  awkward_UnionArray_fillna_from32_to64: {I: int32}
  awkward_UnionArray_fillna_fromU32_to64: {I: uint32}
  awkward_UnionArray_fillna_from64_to64: {I: int64}
args:
  toindex: out int64[length]
  fromindex: in I[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  fromindex = draw_values(I, length)
definition: |
  for i in range(length):
      toindex[i] = max(fromindex[i], 0)
ensures: |
  assert all(toindex[i] == fromindex[i] for i in range(length) if fromindex[i] >= 0)
  assert all(toindex[i] == 0 for i in range(length) if fromindex[i] < 0)
tests:
  - name: any negative entry becomes 0
    inputs: {fromindex: [2, -1, 0, -9], length: 4}
    outputs: {toindex: [2, 0, 0, 0]}
  - name: an unsigned entry is never negative
    inputs: {fromindex: [2147483648, 4294967295], length: 2}
    outputs: {toindex: [2147483648, 4294967295]}
