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
given: |  # whole numbers this small make every product and sum exact
  n = draw_length()
  alpha = T(draw_int(-1000, 1000))
  incx, incy = [1, 2, 3, -1, -2][draw_int(0, 4)], [1, 2, 3, -1, -2][draw_int(0, 4)]
  x = draw_ints(int64, n * abs(incx), -1000, 1000)
  y = draw_ints(int64, n * abs(incy), -1000, 1000)
definition: |
  for i in range(n):
      y[position(i, n, incy)] += alpha * x[position(i, n, incx)]
tests:
  - inputs: {n: 2, alpha: 10, x: [1, 2], incx: -1, y: [3, 4, 5, 6], incy: 2}
    outputs: {y: [23, 4, 15, 6]}
