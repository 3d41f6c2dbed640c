name: awkward_RegularArray_getitem_next_range_spreadadvanced
summary: Repeats each row's value for every element of that row.
symbol: awkward_RegularArray_getitem_next_range_spreadadvanced_64
args:
  toadvanced: out int64[length * nextsize]
  fromadvanced: in int64[length if nextsize > 0 else 0]
  length: int64
  nextsize: int64
requires: |
  assert length >= 0
given: |
  length, nextsize = draw_grid()
  fromadvanced = draw_values(int64, length)
definition: |
  for i in range(length):
      for j in range(nextsize):
          toadvanced[i * nextsize + j] = fromadvanced[i]
ensures: |
  assert all(toadvanced[k] == fromadvanced[k // nextsize] for k in range(len(toadvanced)))
tests:
  - name: a value's copies are adjacent
    inputs: {fromadvanced: [7, 2], length: 2, nextsize: 3}
    outputs: {toadvanced: [7, 7, 7, 2, 2, 2]}
  - name: rows of no elements get nothing
    inputs: {fromadvanced: [7, 2], length: 2, nextsize: 0}
    outputs: {toadvanced: []}
