name: language_folds
summary: Where each fold starts, the order in which it runs, and what it makes of ties and NaNs.
types: {T: [int64, float32]}
symbol: language_folds_{T}
args:
  totals: out T[3 * lists]
  winners: out int64[2 * lists]
  truths: out bool[2 * lists]
  values: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
given: |
  offsets = draw_offsets(int64)
  values = draw_content(T, offsets)
  lists = len(offsets) - 1
definition: |
  for b in range(lists):
      first, stop = offsets[b], offsets[b + 1]
      totals[3 * b] = sum(values[first:stop])
      totals[3 * b + 1] = prod(x for x in values[first:stop] if x != 0)
      totals[3 * b + 2] = min(values[first:stop], default=7)
      winners[2 * b] = max(range(first, stop), key=lambda j: values[j], default=-1)
      winners[2 * b + 1] = min((j for j in range(stop - 1, first - 1, -1) if values[j] != 0),
                               key=lambda j: values[j], default=-1)
      truths[2 * b] = any(values[first:stop])
      truths[2 * b + 1] = all(values[first:stop])
tests:
  - name: nothing, and then ties, of which the first visited wins
    inputs: {values: [0, 3, 2, 3, 2], offsets: [0, 0, 5], lists: 2}
    outputs: {totals: [0, 1, 7, 10, 36, 0], winners: [-1, -1, 1, 4],
              truths: [false, true, true, false]}
  - name: a leading NaN wins, also after a filter, and a later one is skipped
    inputs: {values: [nan(0x5), 1, 2, 1, nan(0x5), 0], offsets: [0, 3, 6], lists: 2}
    outputs: {totals: [.nan, .nan, nan(0x5), .nan, .nan, 0], winners: [0, 1, 3, 4],
              truths: [true, true, true, false]}
  - name: a sum runs left to right from +0, and the zeros tie
    types: {T: float32}
    inputs: {values: [16777216, 1, 1, -0.0, -0.0, 0], offsets: [0, 3, 4, 6], lists: 3}
    outputs: {totals: [16777216, 16777216, 1, 0, 1, -0.0, 0, 1, -0.0], winners: [0, 2, 3, -1, 4, -1],
              truths: [true, true, false, false, false, false]}
