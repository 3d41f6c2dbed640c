name: language_python
summary: A def around the body, raise, enumerate, and each way in which a return can leave.
args:
  found: out int64_t[4]
  places: out int64[3 * n]
  x: in int32_t[n]
  n: int64
  mode: size_t
given: |
  n = draw_length(most=300)
  x = draw_ints(int32, n, -3, 9)
  mode = draw_int(0, 5)
definition: |
  def twice(v):
      total = 0; total += v
      return total + v

  def kernel(found, places, xs: list[int], n: int, mode) -> None:
      """Its third parameter is `x`,
      by position."""
      if mode == 0: return
      for i, v in enumerate(xs):
          if v == -3 and mode == 5:
              raise ValueError("too " "low")
          places[i] = twice(v) + i;
      for (count, j) in enumerate(range(n - 1, -1, -2), 10):
          places[n + j] = count
      found[0] = sum(i * v for i, v in enumerate(xs[1:], start=1))
      if mode > 1:
          if mode == 2:
              return None
          n -= 1
      found[1] = n + len(xs)
      for i in serial(range(n), "it stops at the first pair"):
          for j in range(i):
              if xs[j] == xs[i]:
                  found[2] = i
                  return
      found[2] = -1
      while serial(n > 0, "it stops at the last zero"):
          n -= 1
          if xs[n] == 0:
              found[3] = n
              return
tests:
  - inputs: {x: [1], n: 1, mode: 0}
    outputs: {found: [], places: []}
  - inputs: {x: [4, 0, 7], n: 3, mode: 1}
    outputs: {found: [14, 6, -1, 1], places: [8, 1, 16, 11, ~, 10]}
  - inputs: {x: [4, 0, 7], n: 3, mode: 2}
    outputs: {found: [14], places: [8, 1, 16, 11, ~, 10]}
  - inputs: {x: [0, 0, 0, 5], n: 4, mode: 3}
    outputs: {found: [15, 7, 1], places: [0, 1, 2, 13, ~, 11, ~, 10]}
  - inputs: {x: [1, -3], n: 2, mode: 5}
    error: {message: too low}
