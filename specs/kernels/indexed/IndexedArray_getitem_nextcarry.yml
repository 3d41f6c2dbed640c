name: awkward_IndexedArray_getitem_nextcarry
summary: Widens an index to 64 bits, checking that every entry lies inside the content.
specializations:
  awkward_IndexedArray32_getitem_nextcarry_64: {I: int32}
  awkward_IndexedArrayU32_getitem_nextcarry_64: {I: uint32}
  awkward_IndexedArray64_getitem_nextcarry_64: {I: int64}
args:
  tocarry: out int64[lenindex]
  fromindex: in I[lenindex]
  lenindex: int64
  lencontent: int64
requires: |
  assert lenindex >= 0 and lencontent >= 0
given: |
  lenindex, lencontent = draw_length(), draw_bound(int64)
  fromindex = draw_index(I, lenindex, below=lencontent, faulty=True)
definition: |
  for i in range(lenindex):
      if not 0 <= fromindex[i] < lencontent:
          fail("index out of range", at=i, attempt=fromindex[i])
      tocarry[i] = fromindex[i]
ensures: |
  assert tocarry == [x for x in fromindex if 0 <= x < lencontent]
tests:
  - name: entries repeat and come in any order
    inputs: {fromindex: [2, 0, 2], lenindex: 3, lencontent: 3}
    outputs: {tocarry: [2, 0, 2]}
  - name: a negative entry is an error here
    inputs: {fromindex: [0, -1, 5], lenindex: 3, lencontent: 3}
    error: {message: index out of range, at: 1, attempt: -1}
  - name: the content's length is one too far
    inputs: {fromindex: [3], lenindex: 1, lencontent: 3}
    error: {message: index out of range, at: 0, attempt: 3}
