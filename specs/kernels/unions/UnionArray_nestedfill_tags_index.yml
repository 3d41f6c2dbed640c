name: awkward_UnionArray_nestedfill_tags_index
summary: Appends one content's elements to each list of a union, and moves the lists' cursors on.
specializations:
  awkward_UnionArray8_32_nestedfill_tags_index_64: {T: int8, I: int32}
  awkward_UnionArray8_U32_nestedfill_tags_index_64: {T: int8, I: uint32}
  awkward_UnionArray8_64_nestedfill_tags_index_64: {T: int8, I: int64}
  awkward_UnionArray64_64_nestedfill_tags_index_64: {T: int64, I: int64}
uses: [../../shared/lists.yml]
functions: |
  def filled_end(starts, counts):
      return max((starts[i] + counts[i] for i in range(len(starts)) if counts[i] > 0), default=0)
args:
  totags: out T[filled_end(tmpstarts, fromcounts)]
  toindex: out I[filled_end(tmpstarts, fromcounts)]
  tmpstarts: inout int64[length]
  tag: T
  fromcounts: in int64[length]
  length: int64
requires: |
  assert length >= 0
  assert valid_offsets(tmpstarts) and all(count >= 0 for count in fromcounts)
  assert increasing([tmpstarts[i] + fromcounts[i] for i in range(length)])
given: |
  offsets = draw_offsets(int64)
  length = len(offsets) - 1
  tmpstarts = offsets[:length]
  if draw_int(0, 3) < 3:
      # As callers have it: this content takes all of each list, or leaves room for the others.
      others = draw_ints(int64, length, 0, draw_int(0, 5))
      fromcounts = [max(0, offsets[i + 1] - offsets[i] - others[i]) for i in range(length)]
  else:
      fromcounts = [offsets[min(i + 2, length)] - offsets[i] for i in range(length)]
  tag = draw_value(T)
definition: |
  placed = 0
  for i in range(length):
      start = tmpstarts[i]
      # Where lists overlap, the later one wins.
      room = tmpstarts[i + 1] - start if i + 1 < length else NONE
      for r in range(min(fromcounts[i], room)):
          totags[distinct(start + r)] = tag
          toindex[distinct(start + r)] = placed + r
      placed += fromcounts[i]
  for i in range(length):
      tmpstarts[i] += fromcounts[i]
ensures: |
  before = old(tmpstarts)
  assert [tmpstarts[i] - before[i] for i in range(length)] == fromcounts
  filled = [j for i in range(length) for j in range(before[i], tmpstarts[i])]
  for k in range(len(filled)):
      j = filled[k]
      assert totags[j] == tag and k <= toindex[j] < len(filled) and filled[toindex[j]] == j
tests:
  - name: the index counts on across the gaps left for other contents
    inputs: {tmpstarts: [1, 4, 4], tag: 3, fromcounts: [2, 0, 1], length: 3}
    outputs: {totags: [~, 3, 3, ~, 3], toindex: [~, 0, 1, ~, 2], tmpstarts: [3, 4, 5]}
  - name: an element that a later list overwrites still uses up its number
    inputs: {tmpstarts: [0, 1], tag: 2, fromcounts: [2, 2], length: 2}
    outputs: {totags: [2, 2, 2], toindex: [0, 2, 3], tmpstarts: [2, 3]}
  - name: empty lists write nothing
    inputs: {tmpstarts: [0, 6], tag: 1, fromcounts: [0, 0], length: 2}
    outputs: {totags: [], toindex: [], tmpstarts: [0, 6]}
equivalent_mutants:
  'i + 1 -> i + 2': &overwritten in order, the next list overwrites all that `room` cuts off
  'if i + 1 < length -> if False': *overwritten
  'loaded - start -> loaded + start': *overwritten
  'min(fromcounts[i], room) -> fromcounts[i]': *overwritten
  'room = NONE -> room = 9223372036854775806': no buffer can be that long
