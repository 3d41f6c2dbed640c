name: awkward_IndexedArray_getitem_nextcarry_outindex
summary: Splits an option index into its present entries and an index that puts the gaps back.
specializations:
  awkward_IndexedArray32_getitem_nextcarry_outindex_64: {I: int32}
  awkward_IndexedArrayU32_getitem_nextcarry_outindex_64: {I: uint32}
  awkward_IndexedArray64_getitem_nextcarry_outindex_64: {I: int64}
uses: [../../shared/missing.yml]
args:
  tocarry: out int64[count_present(fromindex)]
  toindex: out I[lenindex]
  fromindex: in I[lenindex]
  lenindex: int64
  lencontent: int64
requires: |
  assert lenindex >= 0 and lencontent >= 0
given: |
  lenindex, lencontent = draw_length(), draw_bound(int64)
  fromindex = draw_index(I, lenindex, below=lencontent, missing=True, faulty=True)
definition: |
  kept = 0
  for i in range(lenindex):
      if fromindex[i] >= lencontent:
          fail("index out of range", at=i, attempt=fromindex[i])
      if fromindex[i] >= 0:
          tocarry[kept] = fromindex[i]
          toindex[i] = kept
          kept += 1
      else:
          toindex[i] = -1
ensures: |
  assert numbers_in_order(toindex)
  assert [tocarry[k] if k >= 0 else -1 for k in toindex] == [max(x, -1) for x in fromindex]
  assert all(x < lencontent for x in tocarry)
tests:
  - name: every negative entry becomes -1
    inputs: {fromindex: [3, -9, 0, -1, 3], lenindex: 5, lencontent: 4}
    outputs: {tocarry: [3, 0, 3], toindex: [0, -1, 1, -1, 2]}
  - name: the content's length is one too far
    inputs: {fromindex: [1, 4, 5], lenindex: 3, lencontent: 4}
    error: {message: index out of range, at: 1, attempt: 4}
