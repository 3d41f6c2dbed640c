name: awkward_UnionArray_fillindex_count
summary: Fills part of a union's index with 0, 1, 2 and so on.
symbol: awkward_UnionArray_fillindex_to64_count
args:
  toindex: out int64[toindexoffset + length]
  toindexoffset: int64
  length: int64
requires: |
  assert toindexoffset >= 0 and length >= 0
given: |
  length, toindexoffset = draw_length(), draw_length()
definition: |
  for i in range(length):
      toindex[toindexoffset + i] = i
ensures: |
  filled = toindex[toindexoffset:]
  assert all(filled[i] == (filled[i - 1] + 1 if i > 0 else 0) for i in range(length))
tests:
  - name: the count starts at 0, not at the offset
    inputs: {toindexoffset: 2, length: 3}
    outputs: {toindex: [~, ~, 0, 1, 2]}
  - name: a length of 0 writes nothing
    inputs: {toindexoffset: 1, length: 0}
    outputs: {toindex: [~]}
