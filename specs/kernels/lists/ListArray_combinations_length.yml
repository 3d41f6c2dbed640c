name: awkward_ListArray_combinations_length
summary: How many increasing n-tuples each list has, as offsets and in total.
specializations:
  awkward_ListArray32_combinations_length_64: {I: int32}
  awkward_ListArrayU32_combinations_length_64: {I: uint32}
  awkward_ListArray64_combinations_length_64: {I: int64}
uses: [../../shared/combinations.yml]
args:
  totallen: out int64[1]
  tooffsets: out int64[length + 1]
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
  n, replacement = draw_int(1, 5), draw_bool()
  starts, stops, content = draw_ranges(I, vast=True)
  length = len(starts)
  # Half of a pool of 62 to 67 is where 64 bits run out.
  if length < 64 and draw_int(0, 3) == 3:
      n = draw_int(28, 35)
      for i in range(length):
          starts[i], stops[i] = 0, draw_int(58, 68) - pool_size(0, n, replacement)
definition: |
  total = 0
  tooffsets[0] = 0
  for i in range(length):
      total += count_tuples(stops[i] - starts[i], n, replacement)
      if total < 0:
          fail("too many combinations", at=i)
      tooffsets[i + 1] = total
  totallen[0] = total
ensures: |
  assert tooffsets[0] == 0 and tooffsets[length] == totallen[0]
  for i in range(length):
      m, count = stops[i] - starts[i], tooffsets[i + 1] - tooffsets[i]
      if m == 0 or n == 1:
          assert count == m
      else:
          # A tuple either begins with the list's first position, or lacks it.
          begin = count_tuples(m if replacement else m - 1, n - 1, replacement)
          assert count == begin + count_tuples(m - 1, n, replacement)
tests:
  - name: lists shorter than n have no tuples
    inputs: {n: 3, replacement: false, starts: [0, 5, 7], stops: [5, 7, 10], length: 3}
    outputs: {totallen: [11], tooffsets: [0, 10, 10, 11]}
  - name: with replacement only an empty list has none
    inputs: {n: 3, replacement: true, starts: [0, 1, 1], stops: [1, 1, 4], length: 3}
    outputs: {totallen: [11], tooffsets: [0, 1, 1, 11]}
  - name: a count that fits is exact, though 31 times it does not fit
    inputs: {n: 31, replacement: false, starts: [0], stops: [62], length: 1}
    outputs: {totallen: [465428353255261088], tooffsets: [0, 465428353255261088]}
  - name: a count that does not fit is refused
    inputs: {n: 33, replacement: false, starts: [0], stops: [67], length: 1}
    error: {message: too many combinations, at: 0}
  - name: so is a total that does not fit
    inputs: {n: 33, replacement: false, starts: [0, 0], stops: [66, 66], length: 2}
    error: {message: too many combinations, at: 1}
  - name: the largest count of all fits
    inputs: {n: 1, replacement: false, starts: [0], stops: [9223372036854775807], length: 1}
    outputs: {totallen: [9223372036854775807], tooffsets: [0, 9223372036854775807]}
  - name: a count that does not fit is refused even after the largest total
    inputs: {n: 2, replacement: false, starts: [0, 0, 0, 0], length: 4,
             stops: [4294967296, 64682, 10549, 8589934592]}
    error: {message: too many combinations, at: 3}
equivalent_mutants:
  'min(min(n, pool - n), 33) -> min(n, pool - n)': &overflowed the count has overflowed by then
  'min(min(n, pool - n), 33) -> min(min(n, pool - n), 34)': *overflowed
  'NONE - rest -> 9223372036854775806 - rest': past the first step, no binomial is 2^63 - 1
  '31 -> 30': &either both ways give the same count
  '(count | pool) >> 31 == 0 -> (count | pool) >> 31 == -1': *either
  'if (count | pool) >> 31 == 0 -> if False': *either
  '31 -> 30 (2)': *either
  'pool >> 31 == 0 -> pool >> 31 == -1': *either
  'n == 1 -> n == 2': *either
  'n == 2 -> n == 1': *either
  'n == 1 or n == 2 -> n == 1 and n == 2': *either
  'n == 1 or n == 2 -> n == 1': *either
  'n == 1 or n == 2 -> n == 2': *either
  'if (n == 1 or n == 2) and pool >> 31 == 0 -> if False': *either
  'n == 1 -> n == 0': n is 0 only when there is no list
