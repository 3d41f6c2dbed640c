name: axpy
summary: y = alpha x + y, with strides. A negative stride starts from the far end.
types: {T: [float32, float64]}
symbol: axpy_{T}
args:
  n: int32
  alpha: T
  x: in T[n * abs(incx)]
  incx: int32
  y: inout T[n * abs(incy)]
  incy: int32
functions: |
  def position(i, n, stride):
      return i * stride if stride > 0 else (n - 1 - i) * -stride
requires: |
  assert incx != 0 and incy != 0
given: |  # with an alpha of 0, BLAS may read nothing
  n = draw_length()
  alpha = draw_float(T, 0.001, 1000)
  incx, incy = [1, 2, 3, -1, -2][draw_int(0, 4)], [1, 2, 3, -1, -2][draw_int(0, 4)]
  x, y = draw_values(T, n * abs(incx)), draw_values(T, n * abs(incy))
definition: |
  for i in range(n):
      y[position(i, n, incy)] += alpha * x[position(i, n, incx)]
freedom: {rounding: true}
tests:
  - inputs: {n: 2, alpha: 10, x: [1, 2], incx: -1, y: [3, 4, 5, 6], incy: 2}
    outputs: {y: [23, 4, 15, 6]}
