name: decided
summary: What a compiler would warn of, if it were written in C as it stands.
types: {T: [int8, uint8, uint32, int64, uint64]}
symbol: decided_{T}
args:
  y: out int64[n]
  x: in T[n]
  mask: in bool[n]
  never_read: in float32[n]
  narrow: T
  flag: bool
  n: int64
functions: |
  def ignoring(a, b, c):
      return a

  def is_odd(a):
      return a % 2 == 1
given: |
  n = draw_length()
  x, mask = draw_values(T, n), draw_values(bool, n)
  never_read = draw_values(float32, n)
  narrow, flag = draw_int(0, 9), draw_bool()
definition: |
  only_set = 0
  for i in range(n):
      only_set = i
      v = x[i]
      v = v
      w = int64(v)
      t = (x[i] < 0) + (x[i] >= 0) + (0 > narrow) + (x[i] > 300) + (v == v) + (x[i] != x[i])
      t += ((v & 4) == 3) + ((v | 4) != 0) + bool(v | 8) + ((v & 1) == (1 & v)) + (uint8(v) == 256)
      t += (v < 3 and v > 5) + (v != 1 or v != 2) + (flag or not flag) + (mask[i] > 1) + (flag == 2)
      t += (is_odd(w) & is_odd(i)) + (is_odd(w) | mask[i]) + ~flag + ~(w < 3) + ((w < 3) == 2)
      t += (2 ^ 8) + (w <= 9223372036854775807) + bool(2 if flag else 3) + int8(300) + (flag and True)
      t += ((1 if flag else 2) == 3) + (~x[i] == x[0]) + (not w == 1) + (flag < False)
      y[i] = t + ignoring(i, x[0:i], w)
