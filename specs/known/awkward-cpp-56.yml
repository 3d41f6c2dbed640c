# Where libawkward-cpu-kernels.so of awkward-cpp 56 (Awkward Array 2.13.0) differs from the catalogue.
# Its ListOffsetArray_argsort_strings has other arguments: check that with the spec in specs/earlier.
format: 1
library: awkward-cpp==56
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

  # 0 for a byte that cannot start a UTF-8 sequence.
  def width(lead):
      if lead < 0xC0 or lead >= 0xF8:
          return 1 if lead < 0x80 else 0
      return 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4

  # The first lead byte that is bad or whose sequence is cut off, or -1.
  def first_flaw(text, offsets):
      for i in range(len(offsets) - 1):
          j, stop = offsets[i], offsets[i + 1]
          while j < stop:
              after = j + width(text[j])
              if not j < after <= stop:
                  return j
              j = after
      return -1

  def meets_bad_lead(text, offsets):
      j = first_flaw(text, offsets)
      return j >= 0 and width(text[j]) == 0

  # Whether the first flaw is a cut-off sequence, with at least `more` bytes after its string.
  def meets_cut_sequence(text, offsets, more=0):
      j = first_flaw(text, offsets)
      return j >= 0 and width(text[j]) > 0 and any(j < x <= len(text) - more for x in offsets)

  # What argsort_strings compares: up to the first zero byte.
  def compared(text):
      return text[:min((j for j in range(len(text)) if text[j] == 0), default=len(text))]

  # Too many strings to sort within a case's budget count as having one.
  def has_tie(data, starts, stops):
      if len(starts) > 8192:
          return True
      by_length = sorted(range(len(starts)), key=lambda i: stops[i] - starts[i])
      order = sorted(by_length, key=lambda i: compared(data[starts[i]:stops[i]]))
      for k in range(1, len(order)):
          a, b = data[starts[order[k - 1]]:stops[order[k - 1]]], data[starts[order[k]]:stops[order[k]]]
          if len(a) == len(b) and compared(a) == compared(b):
              return True
      return False

  def long_group_has_tie(parents, data, starts, stops):
      first = 0
      for stop in range(1, len(parents) + 1):
          if stop == len(parents) or parents[stop] != parents[first]:
              if stop - first > 16 and has_tie(data, starts[first:stop], stops[first:stop]):
                  return True
              first = stop
      return False

  def has_bad_offsets(offsets, length):
      return any(uint64(offsets[b]) > uint64(length) or offsets[b] < offsets[max(b - 1, 0)]
                 for b in range(len(offsets)))
differences:
  - kernel: awkward_ListOffsetArray_getitem_boolmask
    missing: true
    reason: It came later.
  - kernel: [awkward_sort, awkward_argsort]
    when: length < 0 or offsetslength < 0 or has_bad_offsets(offsets, length)
    reason: It does not check its offsets, and cuts lists short where the content ends.
  - kernel: awkward_ListArrayU32_getitem_next_at_64
    when: any(fromstops[i] < fromstarts[i] for i in range(lenstarts))
    reason: The length of a reversed list wraps.
  - kernel: awkward_NumpyArray_utf8_to_utf32_padded
    when: first_flaw(fromptr, fromoffsets) >= 0
    reason: It refuses a bad lead byte, and completes a cut-off sequence from the bytes that follow.
  - kernel: awkward_NumpyArray_prepare_utf8_to_utf32_padded
    when: meets_bad_lead(fromptr, fromoffsets)
    reason: It never returns from a byte that cannot start a UTF-8 sequence.
  - kernel: awkward_NumpyArray_prepare_utf8_to_utf32_padded
    when: meets_cut_sequence(fromptr, fromoffsets, more=1)
    reason: A cut-off UTF-8 sequence displaces the later strings, and the last past the end of the data.
  - kernel: awkward_ListOffsetArray_argsort_strings
    when: >-
      not is_ascending and not is_stable
      and long_group_has_tie(fromparents, stringdata, stringstarts, stringstops)
    reason: Its descending order puts each of two equal strings before the other, and the sort runs out of bounds.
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
