name: numeric_top_k
summary: Where in each list its k largest elements are, largest first. A NaN is largest, and -1 pads.
types: {T: [float32]}
symbol: numeric_top_k_{T}
uses: [../../shared/lists.yml]
args:
  top: out int64[lists * k]
  x: in T[offsets[lists]]
  offsets: in int64[lists + 1]
  lists: int64
  k: int64
functions: |
  def outranks(x, y):
      return x > y or (isnan(x) and not isnan(y))
requires: |
  assert lists >= 0 and k >= 0 and valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  lists, x = len(offsets) - 1, draw_content(T, offsets)
  k = draw_length(most=2 + (offsets[lists] + 64) // (lists + 1))
definition: |
  for b in range(lists):
      xs = x[offsets[b]:offsets[b + 1]]
      order = sorted(range(len(xs)), key=lambda j: xs[j], reverse=True)
      for rank in range(k):
          top[b * k + rank] = order[rank] if rank < len(xs) else -1
ensures: |
  is_taken = temp(bool, len(x))
  for b in range(lists):
      first, length = offsets[b], offsets[b + 1] - offsets[b]
      assert all(j == -1 for j in top[b * k + min(k, length):(b + 1) * k])
      least = T(nan)
      for j in top[b * k:b * k + min(k, length)]:
          assert 0 <= j < length and not is_taken[first + j] and not outranks(x[first + j], least)
          is_taken[first + j] = True
          least = x[first + j]
      assert all(is_taken[j] or not outranks(x[j], least) for j in range(first, first + length))
freedom:
  ties: "True"
tests:
  - name: positions count from the start of the list, and a short list is padded
    inputs: {x: [3, 9, 4, 1, 7], offsets: [0, 4, 4, 5], lists: 3, k: 2}
    outputs: {top: [1, 2, -1, -1, 0, -1]}
  - name: a NaN comes first, and the earlier of a tie
    inputs: {x: [5, .inf, 5, .nan], offsets: [0, 4], lists: 1, k: 3}
    outputs: {top: [3, 1, 0]}
