name: awkward_RegularArray_getitem_next_at
summary: The position of element `at` of each row, for `array[:, at]`.
symbol: awkward_RegularArray_getitem_next_at_64
uses: [../../shared/regular.yml, ../../shared/slices.yml]
args:
  tocarry: out int64[length]
  at: int64
  length: int64
  size: int64
requires: |
  assert length >= 0 and size >= 0
given: |
  length = draw_length()
  size = draw_row_size()
  at = draw_position(size, wrap=True, faulty=True)
definition: |
  if not -size <= at < size:
      fail("index out of range", attempt=at)
  for i in range(length):
      tocarry[i] = i * size + from_start(at, size)
ensures: |
  assert all(tocarry[i] // size == i and tocarry[i] % size == at % size for i in range(length))
tests:
  - name: a negative subscript counts from the row's end
    inputs: {at: -1, length: 3, size: 4}
    outputs: {tocarry: [3, 7, 11]}
  - name: the subscript is checked even with no rows
    inputs: {at: 4, length: 0, size: 4}
    error: {message: index out of range, attempt: 4}
