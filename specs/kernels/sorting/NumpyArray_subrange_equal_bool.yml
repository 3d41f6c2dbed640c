name: awkward_NumpyArray_subrange_equal_bool
summary: Whether the last two equally long ranges of bools are equal, leaving out the final range.
uses: [../../shared/subranges.yml]
args:
  tmpptr: in bool[ranges_end(fromstarts, fromstops)]
  fromstarts: in int64[length - 1]
  fromstops: in int64[length - 1]
  length: int64
  toequal: out bool[1]
requires: |
  assert length >= 0 and valid_ranges(fromstarts, fromstops)
given: |
  tmpptr, fromstarts, fromstops = draw_subranges(bool)
  length = len(fromstarts)
definition: |
  # In order of length, the pair that decides are neighbours.
  order = sorted(range(length - 1), key=lambda i: range_length(fromstarts, fromstops, i))
  pair = max((k for k in range(length - 2) if range_length(fromstarts, fromstops, order[k])
              == range_length(fromstarts, fromstops, order[k + 1])), key=lambda k: order[k], default=-1)
  if pair == -1:
      toequal[0] = False
  else:
      p, q = order[pair], order[pair + 1]
      toequal[0] = all(tmpptr[fromstarts[p] + j] == tmpptr[fromstarts[q] + j]
                       for j in range(range_length(fromstarts, fromstops, p)))
ensures: |
  assert toequal[0] == last_pair_is_equal(tmpptr, fromstarts, fromstops)
tests:
  - name: ranges 0 and 2 are the only pair
    inputs: {tmpptr: [0, 1, 1, 0, 1], fromstarts: [0, 2, 3, 1], fromstops: [2, 3, 5, 3], length: 4}
    outputs: {toequal: [true]}
  - name: a later unequal pair erases a match
    inputs: {tmpptr: [1, 1, 0], fromstarts: [0, 1, 2, 2], fromstops: [1, 2, 3, 3], length: 4}
    outputs: {toequal: [false]}
  - name: the final range is no candidate
    inputs: {tmpptr: [1], fromstarts: [0, 0], fromstops: [1, 1], length: 2}
    outputs: {toequal: [false]}
equivalent_mutants:
  'sorted(..., reverse=False) -> sorted(..., reverse=True)':
    the sort is stable either way, so equally long ranges keep their neighbours
