name: doubts
summary: Each way in which code can turn on a float whose sign rounding decides.
args:
  branch: out int64[n]
  moved: out int64[2]
  rows: out int64[2][n]
  counts: out float32[n]
  picked: out float32[n]
  folded: out float32[n]
  halves: inout float16[2]
  ranks: out int64[n]
  x: in float32[n]
  text: in uint8[n]
  n: int64
functions: |
  def noise(v):  # 0 but for rounding, unless v is whole or large
      return v if v == floor(v) else (v + 1000.5) / 3 * 3 - 1000.5 - v
  def split(v):
      for k in range(3):
          if v > k:
              return k, v
      return -1, 0.0 * v
given: |
  n = draw_length(most=6)
  x, halves = draw_values(float32, n), draw_values(float16, 2)
  text = draw_values(uint8, n)
definition: |
  for i in range(n):
      e = noise(x[i])
      step = 1 if e > 0 else 0
      if e > 0 or e != e:
          branch[i] = 1
      else:
          which, rest = split(e)
          branch[i] = which
      moved[step] = i
      rows[step][i] = i
      own = temp(float32, 2)
      own[0] += e
      count = 0
      for k in range(3 * step):
          count += 1
      for k in range(4):
          if e * k < 0:
              break
          count += 2
      counts[i] = count + own[0] + own[1]
      picked[i] = (e if e > 0 else -2 * e) + e ** step + e * e + sum(x[i:i + step])
      folded[i] = (sum(v for v in x if noise(v) > 0) + max((noise(v) for v in x if v > 0), default=0)
                   + float32(any(noise(v) > 0 for v in x)))
      halves[i % 2] += x[i]
  order = sorted(range(n), key=lambda j: text[j:j + (1 if noise(x[j]) >= 0 else 0)])
  for i in range(n):
      ranks[i] = order[i]
