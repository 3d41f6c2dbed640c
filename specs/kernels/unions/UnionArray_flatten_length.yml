name: awkward_UnionArray_flatten_length
summary: How many elements the lists of a union hold in all.
specializations:
  awkward_UnionArray32_flatten_length_64: {I: int32}
  awkward_UnionArrayU32_flatten_length_64: {I: uint32}
  awkward_UnionArray64_flatten_length_64: {I: int64}
uses: [../../shared/unions.yml]
args:
  total_length: out int64[1]
  fromtags: in int8[length]
  fromindex: in I[length]
  length: int64
  offsetsraws: in int64[][]
requires: |
  assert length >= 0
  assert all(picks_list(offsetsraws, fromtags[i], fromindex[i]) for i in range(length))
given: |
  fromtags, fromindex, offsetsraws = draw_union_of_lists(I, vast=True)
  length = len(fromtags)
definition: |
  total = 0
  for i in range(length):
      total += picked_length(offsetsraws, fromtags[i], fromindex[i])
  total_length[0] = total
ensures: |
  starts = sum(offsetsraws[fromtags[i]][fromindex[i]] for i in range(length))
  stops = sum(offsetsraws[fromtags[i]][fromindex[i] + 1] for i in range(length))
  assert starts + total_length[0] == stops
tests:
  - name: a list that is picked twice counts twice
    inputs: {fromtags: [1, 0, 0, 1], fromindex: [0, 1, 0, 0], length: 4,
             offsetsraws: [[0, 1, 1], [5, 7]]}
    outputs: {total_length: [5]}
  - name: a content that no tag names is not read
    inputs: {fromtags: [1], fromindex: [1], length: 1, offsetsraws: [[], [0, 2, 6]]}
    outputs: {total_length: [4]}
