name: awkward_reduce_sumofpowers
summary: The sum of the nth powers of each list, added from left to right in float64.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_reduce_sumofpowers_float64_{T}_64
uses: [../../shared/reducers.yml]
functions: |
  # By repeated squaring, from the lowest bit of n. A negative power is the reciprocal of that.
  def power(x, n):
      result, square, rest = 1.0, x, uint64(abs(n))
      while rest != 0:
          if rest & 1 != 0:
              result *= square
          square *= square
          rest >>= 1
      return 1 / result if n < 0 else result
args:
  toptr: out float64[outlength]
  fromptr: in T[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  n: int64
requires: |
  assert reducible(offsets, outlength)
given: |
  fromptr, offsets, outlength = draw_lists(T)
  n = draw_int(-4, 12)
  if len(fromptr) <= 4096 and draw_int(0, 3) == 1:  # a power may take 64 steps
      n = draw_value(int64)
definition: |
  for b in range(outlength):
      toptr[b] = sum(power(float64(x), n) for x in fromptr[offsets[b]:offsets[b + 1]])
ensures: |
  for b in range(outlength):
      xs = fromptr[offsets[b]:offsets[b + 1]]
      if n == 0 or len(xs) == 0:
          assert toptr[b] == float64(len(xs))
      elif 0 < n <= 3 and adds_exactly(xs):
          assert toptr[b] == float64(sum(prod(int64(x) for k in range(n)) for x in xs))
      elif n % 2 == 0:
          assert (toptr[b] != toptr[b]) == has_nan(xs) and not toptr[b] < 0
freedom:
  nan_bits: true
tests:
  - name: a power with several bits
    inputs: {fromptr: [9, 2, 3, 1], offsets: [1, 3, 3, 4], outlength: 3, n: 5}
    outputs: {toptr: [275, 0, 1]}
  - name: anything to the power 0 is 1
    inputs: {fromptr: [0, .inf, .nan], offsets: [0, 3], outlength: 1, n: 0}
    outputs: {toptr: [3]}
  - name: a negative power is a reciprocal
    inputs: {fromptr: [2, 4, 0], offsets: [0, 2, 3], outlength: 2, n: -2}
    outputs: {toptr: [0.3125, .inf]}
  - name: the lowest n has no positive twin
    inputs: {fromptr: [1, 2], offsets: [0, 2], outlength: 1, n: -9223372036854775808}
    outputs: {toptr: [1]}
equivalent_mutants:
  'n < 0 -> n <= 0': the power 0 is 1, which is its own reciprocal
