name: awkward_missing_repeat
summary: Repeats an index for each row of a regular array, pointing each copy into its row.
symbol: awkward_missing_repeat_64
uses: [../../shared/regular.yml]
args:
  outindex: out int64[repetitions * indexlength]
  index: in int64[indexlength]
  indexlength: int64
  repetitions: int64
  regularsize: int64
requires: |
  assert indexlength >= 0 and repetitions >= 0 and regularsize >= 0
given: |
  repetitions, indexlength = draw_grid()
  regularsize = draw_row_size()
  index = draw_index(int64, indexlength, below=regularsize, missing=True)
definition: |
  for i in range(repetitions):
      for j in range(indexlength):
          outindex[i * indexlength + j] = index[j] + i * regularsize if index[j] >= 0 else index[j]
ensures: |
  assert repetitions == 0 or outindex[:indexlength] == index
  for k in range(indexlength, len(outindex)):
      above = outindex[k - indexlength]
      assert outindex[k] - above == (0 if above < 0 else regularsize)
tests:
  - name: each repetition points into its own row
    inputs: {index: [2, 0], indexlength: 2, repetitions: 3, regularsize: 4}
    outputs: {outindex: [2, 0, 6, 4, 10, 8]}
  - name: a missing entry keeps its value
    inputs: {index: [-1, 1, -5], indexlength: 3, repetitions: 2, regularsize: 2}
    outputs: {outindex: [-1, 1, -5, -1, 3, -5]}
