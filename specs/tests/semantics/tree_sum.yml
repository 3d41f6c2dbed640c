name: language_tree_sum
summary: tree_sum adds neighbours, then pairs, wherever it runs. A dropped element keeps its place.
types: {T: [float32, float64]}
symbol: language_tree_sum_{T}
args:
  sums: out T[lists]
  positive: out T[lists]
  alone: out T[lists]
  total: out T[1]
  values: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
functions: |
  def in_one_thread(xs):
      return tree_sum(xs)
given: |
  offsets = draw_offsets(int64)
  values = draw_content(T, offsets)
  lists = len(offsets) - 1
definition: |
  total[0] = tree_sum(values)
  for i in range(lists):
      xs = values[offsets[i]:offsets[i + 1]]
      sums[i] = tree_sum(xs)
      positive[i] = tree_sum(x for x in xs if x > 0)
      alone[i] = in_one_thread(xs)
ensures: |
  assert sums == alone and tree_sum(range(5)) == 10
tests:
  - name: from left to right, each 1 would be lost
    types: {T: float32}
    inputs:
      values: [0x1p24, 0, 1, 1, 1, 0x1p24, -1, 1, 1, -0.0, .inf, -.inf]
      offsets: [0, 5, 9, 9, 10, 12]
      lists: 5
    outputs:
      sums: [16777220, 16777216, 0, 0, .nan]
      positive: [16777220, 16777218, 0, 0, .inf]
      alone: [16777220, 16777216, 0, 0, .nan]
      total: [.nan]
