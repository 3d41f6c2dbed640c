name: awkward_RegularArray_localindex
summary: Each element's position within its row.
symbol: awkward_RegularArray_localindex_64
args:
  toindex: out int64[length * size]
  size: int64
  length: int64
requires: |
  assert length >= 0 and size >= 0
given: |
  length, size = draw_grid()
definition: |
  for i in range(length):
      for j in range(size):
          toindex[i * size + j] = j
ensures: |
  assert all(toindex[k] == k % size for k in range(len(toindex)))
tests:
  - name: numbering restarts in each row
    inputs: {size: 3, length: 2}
    outputs: {toindex: [0, 1, 2, 0, 1, 2]}
  - name: rows of no elements get nothing
    inputs: {size: 0, length: 2}
    outputs: {toindex: []}
