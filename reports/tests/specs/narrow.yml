# Each `return 9` is dead by a type alone, and no other line is.
name: narrow
args:
  result: out int64[length]
  bytes: in uint8[length]
  length: int64
functions: |
  def judge(x, i):
      if x + 1 > 256 or -x > 0 or x - 300 >= 0 or min(x, 5) == 6 or max(x, 5) <= 4:
          return 9
      if not (x if i > 0 else 0) != -1 and i > 0:
          return 9
      while x >= 256:
          return 9
      if int8(x) < 0:
          return 1
      if x + highest(int64) < 0:
          return 2
      if x >= 0:
          return 3
      return 9
given: |
  length = draw_length()
  bytes = draw_values(uint8, length)
definition: |
  for i in range(length):
      result[i] = judge(bytes[i], i)
