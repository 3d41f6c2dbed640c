name: language_unreached
summary: Iterations after the first failure hold wild subscripts and vast trip counts, and do no harm.
args:
  out: out int64[length]
  kinds: in int64[length]
  where: in int64[length]
  table: in int64[4]
  length: int64
requires: |
  first = min((i for i in range(length) if kinds[i] < 0), default=length)
  assert all(0 <= x < 4 for x in where[:first])
given: |
  length = draw_length()
  kinds = draw_ints(int64, length, 0, 1)
  where = draw_ints(int64, length, 0, 3)
  table = draw_ints(int64, 4, 0, 9)
  for spot in draw_spots(length):
      kinds[spot] = -1
      for i in range(spot, length):
          where[i] = 1 << 50
definition: |
  total = 0
  for i in range(length):
      if kinds[i] < 0:
          fail("bad kind", at=i, attempt=total)
      if table[where[i]] == 9:
          fail("bad entry", at=i)
      for j in range(where[i]):
          if table[j] == 8:
              fail("bad inner entry", at=i, attempt=j)
          total += table[j]
      out[i] = total
tests:
  - name: the details of a failure may read a counter that the failure guards
    inputs: {kinds: [0, -1, 0], where: [2, 1125899906842624, -7], table: [1, 2, 3, 4], length: 3}
    error: {message: bad kind, at: 1, attempt: 3}
  - name: an inner failure in an earlier iteration wins
    inputs: {kinds: [0, 0, -1], where: [0, 2, 1125899906842624], table: [1, 8, 3, 4], length: 3}
    error: {message: bad inner entry, at: 1, attempt: 1}
  - name: with no failure
    inputs: {kinds: [0, 1], where: [2, 3], table: [1, 2, 3, 4], length: 2}
    outputs: {out: [3, 9]}
