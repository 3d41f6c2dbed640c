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
requires: |
  assert k >= 1 and lda >= max(n, 1) and ldc >= max(n, 1)
given: |  # every partial sum is exact; BLAS does not fix the sign of a zero, so none is negative
  lower = draw_bool()
  n, k = draw_length(most=70), 1 + draw_length(most=200)
  lda, ldc = max(n, 1) + draw_int(0, 3), max(n, 1) + draw_int(0, 3)
  alpha, beta = T(draw_int(1, 4)), T(draw_int(0, 4))
  a = draw_ints(int64, lda * k, -100, 100)
  c = draw_ints(int64, ldc * n, -100, 100)
definition: |
  for column in range(n):
      for row in range(column if lower else 0, n if lower else column + 1):
          dot = sum(a[row + j * lda] * a[column + j * lda] for j in range(k))
          c[row + column * ldc] = alpha * dot + beta * c[row + column * ldc]
tests:
  - name: A is [[1, 3], [2, 4]]
    inputs: {lower: true, n: 2, k: 2, alpha: 2, a: [1, 2, 3, 4], lda: 2, beta: 1, c: [1, 1, 1, 1],
             ldc: 2}
    outputs: {c: [21, 29, 1, 41]}
