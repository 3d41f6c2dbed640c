name: nrm2
specializations: {cblas_snrm2: {T: float32}, cblas_dnrm2: {T: float64}}
args: {n: int32, x: 'in T[n]', incx: int32, norm: 'out T[1]'}
returns: norm
freedom: {rounding: true}
given: |
  n, incx = draw_length(), 1
  x = draw_values(T, n)
definition: |
  norm[0] = sqrt(sum(v * v for v in x))
