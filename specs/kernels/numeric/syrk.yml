name: numeric_syrk
summary: The lower triangle of C = alpha A A' + beta C, for A of n rows and k columns, stored by rows.
types: {T: [float32, float64]}
symbol: numeric_syrk_{T}
args:
  c: inout T[n * n]
  a: in T[n * k]
  alpha: T
  beta: T
  n: int64
  k: int64
functions: |
  # As in BLAS, a factor of 0 drops what it multiplies, even a NaN.
  def scaled(factor, x):
      return factor * x if factor != 0 else 0

  def draw_factor(T):
      return T(draw_int(-1, 2)) if draw_bool() else draw_float(T, 0.001, 1000)
requires: |
  assert n >= 0 and k >= 0
given: |
  n = draw_length(most=40 if draw_int(0, 7) == 7 else 5)
  k = draw_length(most=40000 // (n * n + 1))
  a, c = draw_values(T, n * k), draw_values(T, n * n)
  alpha, beta = draw_factor(T), -draw_factor(T)
definition: |
  for i in range(n):
      for j in range(n):
          if j <= i:
              dot = tree_sum(a[i * k + l] * a[j * k + l] for l in range(k))
              c[i * n + j] = scaled(alpha, dot) + scaled(beta, c[i * n + j])
ensures: |
  for i in range(n):
      assert c[i * n + i + 1:(i + 1) * n] == old(c)[i * n + i + 1:(i + 1) * n]
      if alpha >= 0 and beta == 0:
          assert not c[i * n + i] < 0
freedom:
  rounding: true
tests:
  - name: the upper triangle is left alone
    inputs: {c: [1, 7, 2, 3], a: [1, 2, 3, 4, 5, 6], alpha: 2, beta: 10, n: 2, k: 3}
    outputs: {c: [38, 7, 84, 184]}
  - name: with a beta of 0, C may hold anything
    inputs: {c: [.nan], a: [3, 4], alpha: 1, beta: 0, n: 1, k: 2}
    outputs: {c: [25]}
  - name: with an alpha of 0, so may A
    inputs: {c: [5], a: [.inf], alpha: 0, beta: -1, n: 1, k: 1}
    outputs: {c: [-5]}
equivalent_mutants:
  'range(n) -> range(n + 1) (2)': column n is above the diagonal in every row
