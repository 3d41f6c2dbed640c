name: numeric_cumsum
summary: The inclusive prefix sums of each list.
types: {T: [float32]}
symbol: numeric_cumsum_{T}
uses: [../../shared/numeric.yml]
args:
  y: out T[offsets[lists]]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
requires: |
  assert lists >= 0 and valid_offsets(offsets)
given: |
  x, offsets, lists = draw_float_lists(T)
definition: |
  for b in range(lists):
      total = 0
      for j in serial(range(offsets[b], offsets[b + 1]), "each sum is the one before, plus an element"):
          total += x[j]
          y[j] = total
ensures: |
  for b in range(lists):
      for j in range(offsets[b], offsets[b + 1]):
          if isnan(x[j]) or (j > offsets[b] and isnan(x[j - 1])):
              assert isnan(y[j])
      if offsets[b] < offsets[b + 1] and not isnan(x[offsets[b]]):
          assert y[offsets[b]] == x[offsets[b]]
freedom:
  rounding: true
tests:
  - name: each list starts again, and what lies before the first is left alone
    inputs: {x: [9, 1, 2, 3.5, 10, -10], offsets: [1, 4, 4, 6], lists: 3}
    outputs: {y: [~, 1, 3, 6.5, 10, 0]}
  - name: every step rounds
    inputs: {x: [16777216, 1, 1], offsets: [0, 3], lists: 1}
    outputs: {y: [16777216, 16777216, 16777216]}
