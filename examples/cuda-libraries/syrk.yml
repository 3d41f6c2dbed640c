name: syrk
summary: One triangle of C = alpha A A' + beta C, in column-major order. The rest keeps its bytes.
types: {T: [float32, float64]}
symbol: syrk_{T}
args:
  lower: bool
  n: int32
  k: int32
  alpha: T
  a: in T[lda * k]
  lda: int32
  beta: T
  c: inout T[ldc * n]
  ldc: int32
functions: |
  # A factor of 0 drops what it multiplies, even a NaN.
  def scaled(factor, x):
      return factor * x if factor != 0 else 0

  def draw_factor(T):
      return T(draw_int(-1, 2)) if draw_bool() else draw_float(T, 0.001, 1000)
requires: |
  assert k >= 0 and lda >= max(n, 1) and ldc >= max(n, 1)
given: |
  lower = draw_bool()
  n = draw_length(most=140 if draw_int(0, 7) == 7 else 5)
  k = draw_length(most=200000 // (n * n + 1))
  lda, ldc = max(n, 1) + draw_int(0, 3), max(n, 1) + draw_int(0, 3)
  a, c = draw_values(T, lda * k), draw_values(T, ldc * n)
  alpha, beta = draw_factor(T), draw_factor(T)
  if draw_bool():
      beta = -beta
definition: |
  for column in range(n):
      for row in range(column if lower else 0, n if lower else column + 1):
          dot = sum(a[row + j * lda] * a[column + j * lda] for j in range(k))
          c[row + column * ldc] = scaled(alpha, dot) + scaled(beta, c[row + column * ldc])
freedom: {rounding: true}
tests:
  - name: A is [[1, 3], [2, 4]]
    inputs: {lower: true, n: 2, k: 2, alpha: 2, a: [1, 2, 3, 4], lda: 2, beta: 1, c: [1, 1, 1, 1],
             ldc: 2}
    outputs: {c: [21, 29, 1, 41]}
