# Where libawkward-cpu-kernels.so of awkward-cpp 60 (Awkward Array 2.16.0) differs from the catalogue.
# Pass this file to `lockstep check --against` with `--known`. docs/awkward-faults.md has an input for
# each entry.
format: 1
library: awkward-cpp==60
functions: |
  # In floating point, which cannot overflow here.
  def rough_tuples(length, n, replacement):
      pool = length + n - 1 if replacement else length
      factors = min(n, pool - n)
      count = prod(float64(pool - k) / float64(k + 1) for k in range(factors))
      return count if factors >= 0 else 0.0, float64(max(factors, 1))

  def tuples_overflow(starts, stops, n, replacement):
      total = 0.0
      for i in range(len(starts)):
          count, factors = rough_tuples(stops[i] - starts[i], n, replacement)
          total += count
          if max(total, count * factors) > 9.22e18:
              return True
      return False

  # Where a slice's bound falls in a list, from `low` to `length` + `low`.
  def fitted(bound, omitted, length, low):
      if bound == NONE:
          return omitted
      return min(max(bound + length if bound < 0 else bound, low), length + low)

  def slice_never_ends(length, start, stop, step):
      if step == 0:
          return fitted(start, length - 1, length, -1) > fitted(stop, -1, length, -1)
      return False

  def slice_overflows(length, start, stop, step):
      first = fitted(start, 0, length, 0)
      return step > highest(int64) - first and first < fitted(stop, length, length, 0)

  def first_reversed(starts, stops):
      return min((i for i in range(len(starts)) if stops[i] < starts[i]), default=0)
differences:
  - kernel: awkward_unique_ranges
    when: any(toptr[j] != toptr[j] for j in fromoffsets[:offsetslength - 1])
    reason: It emits a list's leading NaN twice, which can overwrite the input and run past its end.
  - kernel: awkward_reduce_sumofpowers
    when: n < 0 and any(not same(x, T(0)) and x != 1 for x in fromptr[offsets[0]:])
    reason: A negative power is the platform's pow() there, and a reciprocal here.
  - kernel: awkward_ListArray_min_range
    when: lenstarts == 0
    reason: It reads the first start and stop even when there are no lists.
  - kernel: awkward_ListArray_broadcast_tooffsets
    when: any(x > fromoffsets[offsetslength - 1] for x in fromoffsets[1:])
    reason: It writes past tocarry before it reaches the offset that decreases.
  - kernel: awkward_ListArray_getitem_jagged_apply
    when: >-
      sum(slicestops[i] - slicestarts[i]
          for i in range(first_reversed(slicestarts, slicestops), sliceouterlen)) < 0
    reason: It writes past tocarry before it reaches the slice that is reversed.
  - kernel: awkward_ListArray_getitem_next_at
    when: >-
      any(fromstops[i] < fromstarts[i] and at < lowest(int64) + (fromstarts[i] - fromstops[i])
          for i in range(lenstarts))
    reason: Adding a reversed list's length to `at` overflows, and the subscript is accepted.
  - kernel: [awkward_ListArray_getitem_next_range, awkward_ListArray_getitem_next_range_carrylength]
    when: any(slice_never_ends(fromstops[i] - fromstarts[i], start, stop, step) for i in range(lenstarts))
    reason: A step of 0 never ends there, and is an error here.
  - kernel: [awkward_ListArray_getitem_next_range, awkward_ListArray_getitem_next_range_carrylength]
    when: any(slice_overflows(fromstops[i] - fromstarts[i], start, stop, step) for i in range(lenstarts))
    reason: Adding a step near 2^63 overflows the position, and the slice goes on from a negative one.
  - kernel: awkward_ListArray_combinations_length
    when: tuples_overflow(starts, stops, n, replacement)
    reason: A product or the total overflows there. Here the count is exact, or an error if it cannot fit.
  - kernel: awkward_ListArray_combinations
    when: not replacement and n >= 20 and any(stops[i] - starts[i] >= 20 for i in range(length))
    reason: It takes 2^m steps for a list of m elements when n is near or above m, however few the tuples.
  - kernel: awkward_RegularArray_combinations_64
    when: not replacement and n >= 20 and size >= 20 and length > 0
    reason: It takes 2^size steps a row when n is near or above size, however few the tuples.
  - kernel: [awkward_NumpyArray_subrange_equal, awkward_NumpyArray_subrange_equal_bool]
    when: length > 1100
    reason: It compares every pair of ranges, which takes too long for many.
  - kernel: awkward_ListOffsetArray_reduce_nonlocal_nextshifts_64
    when: any(not offsets[outer_offsets[0]] <= p < offsets[outer_offsets[outlength]] for p in nextcarry)
    reason: It follows entries of nextcarry that are in no bin, to unwritten memory or out of bounds.
  - kernel: [awkward_sorting_ranges, awkward_sorting_ranges_length]
    missing: true
    reason: Awkward has dropped them.
  - kernel: awkward_ListOffsetArray_reduce_local_nextparents_64
    missing: true
    reason: Awkward has dropped it.
