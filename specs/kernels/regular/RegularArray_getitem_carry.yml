name: awkward_RegularArray_getitem_carry
summary: The positions of the elements of some chosen rows.
symbol: awkward_RegularArray_getitem_carry_64
uses: [../../shared/regular.yml]
args:
  tocarry: out int64[lencarry * size]
  fromcarry: in int64[lencarry]
  lencarry: int64
  size: int64
requires: |
  assert lencarry >= 0 and size >= 0
given: |
  lencarry, size = draw_grid()
  fromcarry = draw_index(int64, lencarry, below=draw_row_size(), wrap=draw_bool())
definition: |
  for i in range(lencarry):
      for j in range(size):
          tocarry[i * size + j] = fromcarry[i] * size + j
ensures: |
  for k in range(len(tocarry)):
      assert tocarry[k] // size == fromcarry[k // size] and tocarry[k] % size == k % size
tests:
  - name: rows may repeat and come in any order
    inputs: {fromcarry: [2, 0, 2], lencarry: 3, size: 2}
    outputs: {tocarry: [4, 5, 0, 1, 4, 5]}
  - name: a negative row does not count from the end
    inputs: {fromcarry: [-1], lencarry: 1, size: 3}
    outputs: {tocarry: [-3, -2, -1]}
