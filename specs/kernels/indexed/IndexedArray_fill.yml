name: awkward_IndexedArray_fill
summary: Copies an index into part of a longer one, moving its present entries up by a base.
specializations:
  awkward_IndexedArray_fill_to64_from32: {I: int32}
  awkward_IndexedArray_fill_to64_fromU32: {I: uint32}
  awkward_IndexedArray_fill_to64_from64: {I: int64}
uses: [../../shared/missing.yml]
args:
  toindex: out int64[toindexoffset + length]
  toindexoffset: int64
  fromindex: in I[length]
  length: int64
  base: int64
requires: |
  assert toindexoffset >= 0 and length >= 0
given: |
  length = draw_length()
  fromindex = draw_option_index(I, length)
  toindexoffset, base = draw_length(), draw_bound(int64)
definition: |
  for i in range(length):
      toindex[toindexoffset + i] = fromindex[i] + base if fromindex[i] >= 0 else -1
ensures: |
  filled = toindex[toindexoffset:]
  assert all(filled[i] - fromindex[i] == base for i in present_positions(fromindex))
  assert all(filled[i] == -1 for i in range(length) if fromindex[i] < 0)
tests:
  - name: every negative entry becomes -1, and the front is left alone
    inputs: {toindexoffset: 2, fromindex: [1, -6, 0], length: 3, base: 10}
    outputs: {toindex: [~, ~, 11, -1, 10]}
  - name: the sum has 64 bits
    inputs: {toindexoffset: 0, fromindex: [2147483647], length: 1, base: 4294967296}
    outputs: {toindex: [6442450943]}
