name: copy
args:
  to: out int32[n]
  source: in int32[n]
  n: int64
given: |
  n = draw_length()
  source = draw_values(int32, n)
definition: |
  for i in range(n):
      to[i] = source[i]
