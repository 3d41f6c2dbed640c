name: awkward_ListOffsetArray_reduce_local_nextparents_64
summary: The number of the list that each element belongs to, counting elements from the first list.
specializations:
  awkward_ListOffsetArray32_reduce_local_nextparents_64: {I: int32}
  awkward_ListOffsetArrayU32_reduce_local_nextparents_64: {I: uint32}
  awkward_ListOffsetArray64_reduce_local_nextparents_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  nextparents: out I[nextparents_length]
  offsets: in I[length + 1]
  length: int64
  nextparents_length: int64
requires: |
  assert length >= 0 and nextparents_length >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(I, far=True)
  length = len(offsets) - 1
  span = offsets[length] - offsets[0]
  nextparents_length = draw_int(0, span) if draw_bool() else span + draw_int(0, 2)
definition: |
  for i in range(length):
      for p in range(offsets[i] - offsets[0], min(offsets[i + 1] - offsets[0], nextparents_length)):
          nextparents[p] = i
ensures: |
  for p in range(min(nextparents_length, offsets[length] - offsets[0])):
      assert offsets[nextparents[p]] <= offsets[0] + p < offsets[nextparents[p] + 1]
tests:
  - name: the output starts at the first list, and its surplus is left alone
    inputs: {offsets: [5, 7, 7, 8], length: 3, nextparents_length: 4}
    outputs: {nextparents: [0, 0, 2, ~]}
  - name: a short output cuts the lists off
    inputs: {offsets: [0, 1, 4, 6], length: 3, nextparents_length: 3}
    outputs: {nextparents: [0, 1, 1]}
