name: awkward_RegularArray_getitem_jagged_expand
summary: Repeats one jagged slice's starts and stops for every row.
symbol: awkward_RegularArray_getitem_jagged_expand_64
uses: [../../shared/regular.yml]
args:
  multistarts: out int64[regularlength * regularsize]
  multistops: out int64[regularlength * regularsize]
  singleoffsets: in int64[regularsize + 1]
  regularsize: int64
  regularlength: int64
requires: |
  assert regularlength >= 0 and regularsize >= 0
given: |
  regularlength, regularsize = draw_grid()
  singleoffsets = draw_offsets(int64, lists=regularsize, vast=True)
definition: |
  for i in range(regularlength):
      for j in range(regularsize):
          multistarts[i * regularsize + j] = singleoffsets[j]
          multistops[i * regularsize + j] = singleoffsets[j + 1]
ensures: |
  for i in range(regularlength):
      assert row_of(multistarts, i, regularsize) == singleoffsets[:regularsize]
      assert row_of(multistops, i, regularsize) == singleoffsets[1:]
tests:
  - name: each row gets a copy of the slice
    inputs: {singleoffsets: [1, 4, 6], regularsize: 2, regularlength: 2}
    outputs: {multistarts: [1, 4, 1, 4], multistops: [4, 6, 4, 6]}
  - name: rows of no elements get nothing
    inputs: {singleoffsets: [5], regularsize: 0, regularlength: 3}
    outputs: {multistarts: [], multistops: []}
