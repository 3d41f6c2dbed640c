name: reference_shortcuts
summary: Each shortcut of a loop, a NaN or a sort, beside a form that looks like it and must not take it.
functions: |
  def falling(j, has_ties):
      return -j // 2 if has_ties else -j
args:
  products: out int64[2 * n]
  kept: out int8[sum(x > 0 for x in bytes)]
  gathered: out int64[n]
  guarded: out int64[n]
  bits: out int64[8 * n]
  totals: out int64[5]
  above: out bool[n]
  nonzero: out bool[4 * n]
  floats: out float64[4 * n]
  running: out int64[n]
  ranks: out int64[n]
  changed: inout int64[n]
  values: in int64[n]
  bytes: in int8[n]
  reals: in float64[n]
  factor: int64
  flag: bool
  n: int64
given: |
  n = draw_length()
  changed, values = draw_values(int64, n), draw_values(int64, n)
  bytes, reals = draw_values(int8, n), draw_values(float64, n)
  factor, flag = draw_value(int64), draw_bool()
definition: |
  for i in range(n // 2, n):
      products[2 * i] = factor * i + i * n
      products[2 * i + 1] = (i + 1) * factor + (i + 2) * factor

  count = 0
  for i in range(n):
      if bytes[i] > 0:
          kept[count] = bytes[i] + i
          count += 1
  count = 0
  for i in range(n):
      if 0 <= values[i] < n:
          gathered[count] = values[values[i]]
          count += 1
  count = 0
  for i in range(n + 1):
      if i < n and values[i] > 0:
          guarded[count] = values[i]
          count += 1

  for i in range(n):
      first, second = reals[i], reals[n - 1 - i] * (i % 2)
      nonzero[4 * i] = (first != 0) | (second != 0)
      nonzero[4 * i + 1] = (float32(first) != 0) | (float32(second) != 0)
      nonzero[4 * i + 2] = (first != 1) | (second != 0)
      nonzero[4 * i + 3] = (float32(first) != 0) | (second != 0)

  for p in range(8 * n):
      if p % 8 == 3:
          continue
      bits[p] = p if (bytes[p // 8] >> p % 8 & 1 != 0) == flag else -1
  steps = 0
  for p in serial(range(n * 4), "it stops early"):
      if p == 5:
          break
      steps += 1
  totals[0] = steps
  totals[1] = sum(x != 77 for x in bytes)
  totals[2] = sum(bytes[i] < 0 for i in range(n // 3, n) if i % 2 == 0)
  totals[3] = sum(int64(x) for x in bytes)
  totals[4] = sum(x - factor for x in values)

  for i in range(n):
      small = bytes[i] % 8 > (values[i] % 64 - 8) // (bytes[i] // 32)
      above[i] = small != (values[i] > factor // values[n - 1 - i])

  for i in range(n):
      x = reals[i]
      made = x * x - x
      copied = made
      either = x
      if bytes[i] > 0:
          either = made + 1
      only_compared = x / x
      floats[4 * i] = copied
      floats[4 * i + 1] = either
      floats[4 * i + 2] = 1.0 if only_compared < 2 else x
      floats[4 * i + 3] = 1.0 if same(made, -x - x) else 0.0

  sums = temp(int64, n)
  for i in serial(range(n), "it reads what it fills"):
      sums[i] = sums[i // 2] + values[i]
  for i in range(n):
      running[i] = sums[i]
      changed[i] = old(changed)[n - 1 - i]

  order = sorted(range(n), key=lambda j: falling(j, flag))
  for i in range(n):
      ranks[i] = order[i]
# The checked build has the same sort, so only this can tell that it is wrong.
ensures: |
  for i in range(1, n):
      a, b = falling(ranks[i - 1], flag), falling(ranks[i], flag)
      assert a < b or (a == b and ranks[i - 1] < ranks[i])
