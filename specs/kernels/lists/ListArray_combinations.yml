name: awkward_ListArray_combinations
summary: Every increasing n-tuple of positions in each list, in lexicographic order.
specializations:
  awkward_ListArray32_combinations_64: {I: int32}
  awkward_ListArrayU32_combinations_64: {I: uint32}
  awkward_ListArray64_combinations_64: {I: int64}
uses: [../../shared/combinations.yml]
args:
  tocarry: out int64[n][sum(count_tuples(m, n, replacement) for m in range_lengths(starts, stops))]
  toindex: out int64[n]
  fromindex: scratch int64[n]
  n: int64
  replacement: bool
  starts: in I[length]
  stops: in I[length]
  length: int64
requires: |
  assert length >= 0
  assert n >= 1 or n == length == 0
  assert valid_ranges(starts, stops)
given: |
  n, replacement = draw_tuple_size(), draw_bool()
  starts, stops, content = draw_ranges(I, far=True)
  length = len(starts)
  if n > 5:
      length = min(length, 64)
  longest = affordable_length(length, n, replacement)
  for i in range(length):
      stops[i] = starts[i] + min(stops[i] - starts[i], longest)
definition: |
  total = 0
  for i in range(length):
      pool = pool_size(stops[i] - starts[i], n, replacement)
      count = binomial(pool, n)
      for t in range(count):
          rest, later = pool, count - 1 - t
          for k in serial(range(n - 1), "each member of a tuple follows from the one before"):
              rest, later = next_member(rest, n - k, later)
              tocarry[k][distinct(total + t)] = starts[i] + pool - 1 - rest - k * replacement
          tocarry[n - 1][distinct(total + t)] = starts[i] + pool - 1 - later - (n - 1) * replacement
      total += count
  for k in range(n):
      toindex[k] = total
ensures: |
  first = 0
  for i in range(length):
      last = first + count_tuples(stops[i] - starts[i], n, replacement)
      assert are_ordered_tuples(tocarry, first, last, starts[i], stops[i], replacement)
      first = last
  assert all(x == first for x in toindex)
tests:
  - name: pairs hold absolute positions, and a short list has none
    inputs: {n: 2, replacement: false, starts: [1, 4, 5], stops: [4, 5, 7], length: 3}
    outputs: {tocarry: [[1, 1, 2, 5], [2, 3, 3, 6]], toindex: [4, 4]}
  - name: with replacement a position may repeat, but an empty list still has none
    inputs: {n: 3, replacement: true, starts: [0, 2], stops: [2, 2], length: 2}
    outputs: {tocarry: [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]], toindex: [4, 4, 4]}
equivalent_mutants:
  'n - 1 -> n - 2 (4)': the search starts one lower, and ends at the same place
