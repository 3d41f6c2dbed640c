name: language_half_forms
summary: However the planner rewrites a loop, each store of a half still rounds.
types: {H: [float16, bfloat16]}
symbol: language_half_forms_{H}
args:
  bins: inout H[3]
  peaks: inout H[3]
  angles: inout H[3]
  last: inout H[3]
  single: inout H[3]
  running: out H[n + 1]
  found: out float32[n]
  keys: in int8[n]
  values: in H[n]
  wide: in float32[n]
  n: int64
given: |
  n = draw_length(most=300)
  keys, values, wide = draw_ints(int8, n, 0, 2), draw_values(H, n), draw_values(float32, n)
  bins, peaks, angles = draw_values(H, 3), draw_values(H, 3), draw_values(H, 3)
  last, single = draw_values(H, 3), draw_values(H, 3)
definition: |
  running[0] = 0
  for i in range(n):
      bins[keys[i]] += wide[i]
      peaks[keys[i]] = max(peaks[keys[i]], wide[i])
      angles[keys[i]] = atan2(angles[keys[i]], wide[i])
      last[keys[i]] = wide[i]
  for i in serial(range(n), "each step rounds"):
      if wide[i] > single[0]:
          single[0] = wide[i]
  for i in range(n):
      if values[i] > single[2]:
          single[2] = values[i]
  for i in range(n):
      peaks[keys[i]] = min(peaks[keys[i]], values[i])
  for i in serial(range(n), "each step rounds"):
      single[1] += wide[i]
  for i in serial(range(n), "each step rounds"):
      running[i + 1] = max(running[i], wide[i])
  rounded = temp(H, n)
  for i in range(n):
      rounded[i] = wide[i]
  for i in serial(range(n), "sorts and adds in one thread"):
      near = sorted(values[max(i - 2, 0):i + 1], reverse=True)
      found[i] = near[0] + tree_sum(rounded[max(i - 6, 0):i + 1])
