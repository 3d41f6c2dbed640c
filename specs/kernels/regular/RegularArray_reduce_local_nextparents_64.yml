name: awkward_RegularArray_reduce_local_nextparents_64
summary: The number of the row that each element belongs to.
args:
  nextparents: out int64[length * size]
  size: int64
  length: int64
requires: |
  assert length >= 0 and size >= 0
given: |
  length, size = draw_grid()
definition: |
  for i in range(length):
      for j in range(size):
          nextparents[i * size + j] = i
ensures: |
  assert all(nextparents[k] == k // size for k in range(len(nextparents)))
tests:
  - name: a row's number is repeated for its elements
    inputs: {size: 3, length: 2}
    outputs: {nextparents: [0, 0, 0, 1, 1, 1]}
  - name: rows of no elements get nothing
    inputs: {size: 0, length: 2}
    outputs: {nextparents: []}
