name: awkward_Index_nones_as_index
summary: Replaces each -1 with a new number, counting on from how many other entries there are.
symbol: awkward_Index_nones_as_index_64
args:
  toindex: inout int64[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  nones, others = draw_mask(bool, length), draw_values(int64, length)
  toindex = [-1 if nones[i] else others[i] for i in range(length)]
definition: |
  fresh = sum(x != -1 for x in toindex)
  for i in range(length):
      if toindex[i] == -1:
          toindex[i] = fresh
          fresh += 1
ensures: |
  before = old(toindex)
  assert all(toindex[i] == before[i] for i in range(length) if before[i] != -1)
  numbered = [toindex[i] for i in range(length) if before[i] == -1]
  assert numbered == [n for n in range(length - len(numbered), length)]
tests:
  - name: an option index becomes a permutation
    inputs: {toindex: [-1, 1, -1, 0], length: 4}
    outputs: {toindex: [2, 1, 3, 0]}
  - name: other entries are counted, whatever their values
    inputs: {toindex: [-2, -1, 40], length: 3}
    outputs: {toindex: [-2, 2, 40]}
  - name: numbering starts at 0 when every entry is missing (scikit-hep/awkward#2769)
    inputs: {toindex: [-1], length: 1}
    outputs: {toindex: [0]}
