name: awkward_UnionArray_flatten_combine
summary: Turns a union of lists into lists of a union.
specializations:
  awkward_UnionArray32_flatten_combine_64: {I: int32}
  awkward_UnionArrayU32_flatten_combine_64: {I: uint32}
  awkward_UnionArray64_flatten_combine_64: {I: int64}
uses: [../../shared/unions.yml]
functions: |
  def flat_length(offsets, tags, index):
      return sum(picked_length(offsets, tags[i], index[i]) for i in range(len(tags)))
args:
  totags: out int8[flat_length(offsetsraws, fromtags, fromindex)]
  toindex: out int64[flat_length(offsetsraws, fromtags, fromindex)]
  tooffsets: out int64[length + 1]
  fromtags: in int8[length]
  fromindex: in I[length]
  length: int64
  offsetsraws: in int64[][]
requires: |
  assert length >= 0
  assert all(picks_list(offsetsraws, fromtags[i], fromindex[i]) for i in range(length))
given: |
  fromtags, fromindex, offsetsraws = draw_union_of_lists(I, vast=False)
  length = len(fromtags)
definition: |
  total = 0
  tooffsets[0] = 0
  for i in range(length):
      tag, x = fromtags[i], fromindex[i]
      for j in range(offsetsraws[tag][x], offsetsraws[tag][x + 1]):
          totags[total] = tag
          toindex[total] = j
          total += 1
      tooffsets[i + 1] = total
ensures: |
  assert tooffsets[0] == 0
  for i in range(length):
      tag, x, start, stop = fromtags[i], fromindex[i], tooffsets[i], tooffsets[i + 1]
      assert stop - start == picked_length(offsetsraws, tag, x)
      assert all(totags[k] == tag for k in range(start, stop))
      assert all(toindex[k] - offsetsraws[tag][x] == k - start for k in range(start, stop))
tests:
  - name: each list's elements take its tag
    inputs: {fromtags: [1, 0, 0, 1], fromindex: [0, 1, 0, 0], length: 4,
             offsetsraws: [[0, 1, 1], [5, 7]]}
    outputs: {totags: [1, 1, 0, 1, 1], toindex: [5, 6, 0, 5, 6], tooffsets: [0, 2, 2, 3, 5]}
  - name: an empty union still has one offset
    inputs: {fromtags: [], fromindex: [], length: 0, offsetsraws: [[0]]}
    outputs: {totags: [], toindex: [], tooffsets: [0]}
