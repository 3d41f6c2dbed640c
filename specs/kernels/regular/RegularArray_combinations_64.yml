name: awkward_RegularArray_combinations_64
summary: Every increasing n-tuple of positions in each row, in lexicographic order.
uses: [../../shared/combinations.yml]
args:
  tocarry: out int64[n][length * count_tuples(size, n, replacement)]
  toindex: out int64[n]
  fromindex: scratch int64[n]
  n: int64
  replacement: bool
  size: int64
  length: int64
requires: |
  assert length >= 0 and size >= 0
  assert n >= 1 or n == length == 0
given: |
  n, replacement = draw_tuple_size(), draw_bool()
  length, size = draw_grid()
  if n > 5:
      length = min(length, 64)
  size = min(size, affordable_length(length, n, replacement))
definition: |
  pool = pool_size(size, n, replacement)
  count = binomial(pool, n)
  for i in range(length):
      for t in range(count):
          rest, later = pool, count - 1 - t
          for k in serial(range(n - 1), "each member of a tuple follows from the one before"):
              rest, later = next_member(rest, n - k, later)
              tocarry[k][i * count + t] = i * size + pool - 1 - rest - k * replacement
          tocarry[n - 1][i * count + t] = i * size + pool - 1 - later - (n - 1) * replacement
  for k in range(n):
      toindex[k] = length * count
ensures: |
  count = count_tuples(size, n, replacement)
  for i in range(length):
      assert are_ordered_tuples(tocarry, i * count, (i + 1) * count, i * size, (i + 1) * size, replacement)
  assert all(toindex[k] == len(tocarry[k]) for k in range(n))
tests:
  - name: pairs hold absolute positions
    inputs: {n: 2, replacement: false, size: 3, length: 2}
    outputs: {tocarry: [[0, 0, 1, 3, 3, 4], [1, 2, 2, 4, 5, 5]], toindex: [6, 6]}
  - name: with replacement a tuple may be longer than its row
    inputs: {n: 3, replacement: true, size: 2, length: 1}
    outputs: {tocarry: [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]], toindex: [4, 4, 4]}
  - name: without it such a row has none
    inputs: {n: 3, replacement: false, size: 2, length: 1}
    outputs: {tocarry: [[], [], []], toindex: [0, 0, 0]}
equivalent_mutants:
  'n - 1 -> n - 2 (4)': the search starts one lower, and ends at the same place
