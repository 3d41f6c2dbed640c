name: awkward_localindex
summary: The numbers from 0 to `length` - 1.
symbol: awkward_localindex_64
uses: [../../shared/lists.yml]
args:
  toindex: out int64[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
definition: |
  for i in range(length):
      toindex[i] = i
ensures: |
  assert length == 0 or toindex[0] == 0
  assert all(gap == 1 for gap in offset_lengths(toindex))
tests:
  - name: numbering starts at 0
    inputs: {length: 3}
    outputs: {toindex: [0, 1, 2]}
  - name: nothing is written for no elements
    inputs: {length: 0}
    outputs: {toindex: []}
