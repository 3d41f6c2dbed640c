name: nrm2
types: {T: [float32, float64]}
symbol: nrm2_{T}
args: {out: 'out T[1]', x: 'in T[n]', n: int32}
freedom: {rounding: true}
given: |
  n = draw_length()
  x = draw_values(T, n)
definition: |
  out[0] = sqrt(sum(v * v for v in x))
