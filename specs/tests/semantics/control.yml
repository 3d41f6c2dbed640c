name: language_control
summary: Stepped ranges, jumps, functions, chained comparisons, and operands that are skipped.
args:
  results: out int64[5 * n]
  starts: in int64[n]
  stops: in int64[n]
  steps: in int64[n]
  n: int64
functions: |
  def walk(start, stop, step, most=3):
      count, last = 0, -1
      for j in range(start, stop, step):
          if j == 0:
              continue
          if count == most:
              break
          count, last = count + 1, j
      return count, last

  def divisor(a, b):
      while b != 0:
          a, b = b, a % b
      return a

  def width(T):
      if T == int8:
          return 1
      return 8
given: |
  n = draw_length()
  starts, stops, steps = draw_values(int64, n), draw_values(int64, n), draw_values(int64, n)
definition: |
  for i in range(n):
      count, last = walk(starts[i], step=steps[i], stop=stops[i])
      results[5 * i] = count
      results[5 * i + 1] = last
      results[5 * i + 2] = divisor(starts[i], stops[i])
      results[5 * i + 3] = 0 <= starts[i] < n and steps[starts[i]] > 0
      results[5 * i + 4] = width(int8) - width(int64) if i + 1 == n else stops[i + 1]
ensures: |
  assert [results[5 * i + 4] for i in range(n - 1)] == stops[1:]
  assert len(stops[n:0]) == 0 and [1, 2] != [1, 2, 0] and [nan] == [nan]
  assert sum(x for row in [[1, 2], [], [4]] for x in row) == 7
tests:  # each row is count, last, divisor, the chain, the choice
  - inputs: {starts: [0, 4, 6, 2], stops: [12, -6, 9, 1], steps: [2, -4, 0, 1], n: 4}
    outputs:
      results: [3, 6, 12, 1, -6,
                2, -4, -2, 0, 9,
                0, -1, 3, 0, 1,
                0, -1, 1, 0, -7]
  - name: a step that would pass the limit ends the range
    inputs: {starts: [0x7ffffffffffffffe], stops: [0x7fffffffffffffff], steps: [5], n: 1}
    outputs: {results: [1, 0x7ffffffffffffffe, 1, 0, -7]}
