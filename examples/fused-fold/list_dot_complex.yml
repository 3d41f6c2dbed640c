name: list_dot_complex64
summary: The same for complex numbers, each two adjacent floats. The left one is conjugated.
args:
  dots: out float32[2 * lists]
  left: in float32[2 * offsets[lists]]
  right: in float32[2 * offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
functions: |
  def real_part(a, b, j):
      return a[2 * j] * b[2 * j] + a[2 * j + 1] * b[2 * j + 1]

  def imaginary_part(a, b, j):
      return a[2 * j] * b[2 * j + 1] - a[2 * j + 1] * b[2 * j]
given: |
  offsets = draw_offsets(int64)
  left, right = draw_content(float32, offsets, width=2), draw_content(float32, offsets, width=2)
  lists = len(offsets) - 1
definition: |
  for i in range(lists):
      first, stop = offsets[i], offsets[i + 1]
      dots[2 * i] = sum(real_part(left, right, j) for j in range(first, stop))
      dots[2 * i + 1] = sum(imaginary_part(left, right, j) for j in range(first, stop))
tests:
  - name: (1 - 2i)(3 + 4i) + (-i)(i) = 12 - 2i
    inputs: {left: [1, 2, 0, 1], right: [3, 4, 0, 1], offsets: [0, 2, 2], lists: 2}
    outputs: {dots: [12, -2, 0, 0]}
