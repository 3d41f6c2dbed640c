name: awkward_IndexedArray_fill_count
summary: Fills part of an index with consecutive numbers from a base.
symbol: awkward_IndexedArray_fill_to64_count
args:
  toindex: out int64[toindexoffset + length]
  toindexoffset: int64
  length: int64
  base: int64
requires: |
  assert toindexoffset >= 0 and length >= 0
given: |
  length, toindexoffset, base = draw_length(), draw_length(), draw_bound(int64)
definition: |
  for i in range(length):
      toindex[toindexoffset + i] = base + i
ensures: |
  filled = toindex[toindexoffset:]
  assert all(filled[i] == (filled[i - 1] + 1 if i > 0 else base) for i in range(length))
tests:
  - name: the front is left alone
    inputs: {toindexoffset: 1, length: 3, base: 5}
    outputs: {toindex: [~, 5, 6, 7]}
  - name: the count passes 2^32
    inputs: {toindexoffset: 0, length: 2, base: 4294967295}
    outputs: {toindex: [4294967295, 4294967296]}
