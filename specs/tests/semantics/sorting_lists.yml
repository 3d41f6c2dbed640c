name: language_sorting_lists
summary: A loop may read a sorted list in any order, and be of any length beside it.
types: {T: [int8, float32, float64]}
symbol: language_sorting_lists_{T}
args:
  picks: out int32[sum(counts)]
  values: in T[offsets[n]]
  offsets: in int64[n + 1]
  counts: in int64[n]
  n: int64
requires: |
  assert all(count >= 0 for count in counts)
given: |
  offsets = draw_offsets(int64)
  n = len(offsets) - 1
  values = draw_content(T, offsets)
  counts = [offsets[(i + 1) % n + 1] - offsets[(i + 1) % n] for i in range(n)]
definition: |
  at = 0
  for i in range(n):
      order = sorted(range(offsets[i], offsets[i + 1]), key=lambda j: values[j], reverse=i % 2 == 1)
      for k in range(counts[i]):
          picks[at] = order[(-1 - k) % len(order)] if len(order) > 0 else -1
          at += 1
tests:
  - inputs: {values: [2, 1, 2, 0, 5, 0], offsets: [0, 3, 6, 6], counts: [4, 3, 1], n: 3}
    outputs: {picks: [2, 0, 1, 2, 5, 3, 4, -1]}
