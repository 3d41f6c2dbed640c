name: awkward_IndexedArray_numnull_unique_64
summary: The numbers below a length, followed by one -1.
uses: [../../shared/missing.yml]
args:
  toindex: out int64[lenindex + 1]
  lenindex: int64
requires: |
  assert lenindex >= 0
given: |
  lenindex = draw_length()
definition: |
  for i in range(lenindex):
      toindex[i] = i
  toindex[lenindex] = -1
ensures: |
  assert numbers_in_order(toindex) and count_present(toindex) == lenindex
  assert toindex[lenindex] == -1
tests:
  - name: the missing entry comes last
    inputs: {lenindex: 3}
    outputs: {toindex: [0, 1, 2, -1]}
  - name: it is there even with no numbers
    inputs: {lenindex: 0}
    outputs: {toindex: [-1]}
equivalent_mutants:
  'range(lenindex) -> range(lenindex + 1)': the last statement overwrites the extra element
