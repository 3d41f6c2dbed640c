name: list_dot
summary: The dot product of each pair of lists. Integers wrap.
types: {T: [int32, int64, float32]}
symbol: list_dot_{T}
args:
  dots: out T[lists]
  left: in T[offsets[lists]]
  right: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
given: |
  offsets = draw_offsets(int64)
  left, right = draw_content(T, offsets), draw_content(T, offsets)
  lists = len(offsets) - 1
definition: |
  for i in range(lists):
      dots[i] = sum(left[j] * right[j] for j in range(offsets[i], offsets[i + 1]))
tests:
  - inputs: {left: [1, 2, 3], right: [4, -5, 6], offsets: [0, 2, 2, 3], lists: 3}
    outputs: {dots: [-6, 0, 18]}
  - types: {T: int32}
    inputs: {left: [65536, 3], right: [65536, 1], offsets: [0, 2], lists: 1}
    outputs: {dots: [3]}
