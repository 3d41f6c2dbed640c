name: awkward_ListOffsetArray_local_preparenext_64
summary: The positions that sort an index, which for a permutation are its inverse.
uses: [../../shared/sorting.yml]
args:
  tocarry: out int64[length]
  fromindex: in int64[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  fromindex = draw_values(int64, length) if draw_bool() else draw_permutation(int64, length)
definition: |
  order = sorted(range(length), key=lambda j: fromindex[j])
  for k in range(length):
      tocarry[k] = order[k]
ensures: |
  assert is_permutation(tocarry) and increasing([fromindex[j] for j in tocarry])
freedom:
  ties: "True"
tests:
  - name: a permutation need not start at 0
    inputs: {fromindex: [7, 5, 6], length: 3}
    outputs: {tocarry: [1, 2, 0]}
  - name: values are signed
    inputs: {fromindex: [4294967296, -1, 3], length: 3}
    outputs: {tocarry: [1, 2, 0]}
