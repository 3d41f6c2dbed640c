name: awkward_reduce_centered_sumofsquares
summary: The sum of each list's squared distances from its mean, added from left to right in float64.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_centered_sumofsquares_float64_{T}_64
uses: [../../shared/reducers.yml]
functions: |
  def mean(xs):
      return sum(float64(x) for x in xs) / float64(len(xs))

  def square(x):
      return x * x
args:
  toptr: out float64[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  means: in float64[outlength]
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
  means = draw_values(float64, outlength)
  if draw_bool():
      means = [mean(fromptr[offsets[b]:offsets[b + 1]]) for b in range(outlength)]
definition: |
  for b in range(outlength):
      toptr[b] = sum(square(float64(x) - means[b]) for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      assert not toptr[b] < 0
      if len(xs) == 0:
          assert same(toptr[b], 0.0)
      elif adds_exactly(xs) and adds_exactly(means[b:b + 1]):
          m = int64(means[b])
          expanded = sum(int64(x) * int64(x) - 2 * m * int64(x) for x in xs) + len(xs) * m * m
          assert toptr[b] == float64(expanded)
freedom:
  nan_bits: true
tests:
  - name: an empty list ignores its mean
    inputs: {fromptr: [1, 0, 1, 1], offsets: [1, 3, 3, 4], outlength: 3, means: [0.5, .nan, 4]}
    outputs: {toptr: [0.5, 0, 9]}
  - name: an infinite element at an infinite mean gives NaN
    inputs: {fromptr: [.inf, 1], offsets: [0, 1, 2], outlength: 2, means: [.inf, .inf]}
    outputs: {toptr: [.nan, .inf]}
