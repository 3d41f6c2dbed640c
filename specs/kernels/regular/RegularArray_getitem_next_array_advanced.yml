name: awkward_RegularArray_getitem_next_array_advanced
summary: The position that each row's own subscript selects, when several index arrays move together.
symbol: awkward_RegularArray_getitem_next_array_advanced_64
uses: [../../shared/regular.yml]
args:
  tocarry: out int64[length]
  toadvanced: out int64[length]
  fromadvanced: in int64[length]
  fromarray: in int64[]
  length: int64
  size: int64
requires: |
  assert length >= 0
  assert all(0 <= k < len(fromarray) for k in fromadvanced)
given: |
  length = draw_length()
  size = draw_row_size()
  fromarray = draw_index(int64, 1 + draw_length(most=length), below=size, wrap=draw_bool())
  fromadvanced = draw_index(int64, length, below=len(fromarray))
definition: |
  for i in range(length):
      tocarry[i] = i * size + fromarray[fromadvanced[i]]
      toadvanced[i] = i
ensures: |
  assert counts_from(toadvanced, 0)
  assert counts_from(range_lengths([fromarray[k] for k in fromadvanced], tocarry), 0, step=size)
tests:
  - name: toadvanced numbers the rows, whatever fromadvanced holds
    inputs: {fromadvanced: [1, 0, 1], fromarray: [3, 2], length: 3, size: 4}
    outputs: {tocarry: [2, 7, 10], toadvanced: [0, 1, 2]}
  - name: a negative subscript does not count from the end
    inputs: {fromadvanced: [0, 0], fromarray: [-1], length: 2, size: 4}
    outputs: {tocarry: [-1, 3], toadvanced: [0, 1]}
