name: awkward_RegularArray_getitem_next_array
summary: The positions that one array of subscripts selects from every row, for `array[:, subscripts]`.
symbol: awkward_RegularArray_getitem_next_array_64
uses: [../../shared/regular.yml]
args:
  tocarry: out int64[length * lenarray]
  toadvanced: out int64[length * lenarray]
  fromarray: in int64[lenarray]
  length: int64
  lenarray: int64
  size: int64
requires: |
  assert length >= 0 and lenarray >= 0
given: |
  length, lenarray = draw_grid()
  size = draw_row_size()
  fromarray = draw_index(int64, lenarray, below=size, wrap=draw_bool())
definition: |
  for i in range(length):
      for j in range(lenarray):
          tocarry[i * lenarray + j] = i * size + fromarray[j]
          toadvanced[i * lenarray + j] = j
ensures: |
  for i in range(length):
      assert counts_from(row_of(toadvanced, i, lenarray), 0)
      assert [p - i * size for p in row_of(tocarry, i, lenarray)] == fromarray
tests:
  - name: subscripts may repeat and come in any order
    inputs: {fromarray: [3, 0, 3], length: 2, lenarray: 3, size: 4}
    outputs: {tocarry: [3, 0, 3, 7, 4, 7], toadvanced: [0, 1, 2, 0, 1, 2]}
  - name: a negative subscript does not count from the end
    inputs: {fromarray: [-1], length: 2, lenarray: 1, size: 4}
    outputs: {tocarry: [-1, 3], toadvanced: [0, 0]}
