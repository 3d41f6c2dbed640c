name: awkward_RegularArray_getitem_next_array_regularize
summary: Checks subscripts against the size of a row, and counts the negative ones from its end.
symbol: awkward_RegularArray_getitem_next_array_regularize_64
uses: [../../shared/slices.yml]
args:
  toarray: out int64[lenarray]
  fromarray: in int64[lenarray]
  lenarray: int64
  size: int64
requires: |
  assert lenarray >= 0 and size >= 0
given: |
  lenarray = draw_length()
  size = draw_bound(int64)
  fromarray = draw_index(int64, lenarray, below=size, wrap=True, faulty=True)
definition: |
  for j in range(lenarray):
      if not -size <= fromarray[j] < size:
          fail("index out of range", attempt=fromarray[j])
      toarray[j] = from_start(fromarray[j], size)
ensures: |
  assert all(0 <= x < size for x in toarray)
  assert all(shift == 0 or shift == size for shift in range_lengths(fromarray, toarray))
tests:
  - name: both ends can be reached both ways
    inputs: {fromarray: [0, 2, -1, -3], lenarray: 4, size: 3}
    outputs: {toarray: [0, 2, 2, 0]}
  - name: the first bad subscript is reported as it was given, without its position
    inputs: {fromarray: [0, -4, 3], lenarray: 3, size: 3}
    error: {message: index out of range, attempt: -4}
