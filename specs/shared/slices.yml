# Python's subscripts and slices, applied to each of many lists.
uses: [lists.yml]
functions: |
  # A negative subscript counts from the end.
  def from_start(x, length):
      return x + length if x < 0 else x

  # The slice start:stop:step of a list, as the bounds of a range with the same step. NONE stands for
  # an omitted bound.
  def slice_bounds(length, start, stop, step):
      low, high = 0, length
      first, last = low, high
      if step <= 0:
          low, high = -1, length - 1
          first, last = high, low
      if start != NONE:
          first = min(max(from_start(start, length), low), high)
      if stop != NONE:
          last = min(max(from_start(stop, length), low), high)
      return first, last

  # The length of range(first, last, step). No step makes it overflow.
  def range_length(first, last, step):
      return max(-((first - last) // step), 0)

  def slice_length(length, start, stop, step):
      first, last = slice_bounds(length, start, stop, step)
      return range_length(first, last, step)

  def draw_slice_bound(longest):
      kind = draw_int(0, 3)
      if kind == 0:
          return NONE
      if kind == 1:
          return draw_int(-4, 4)
      return draw_position(longest + 1, wrap=True, faulty=True)

  # A start, stop and step for lists of these lengths.
  def draw_slice(lengths):
      longest = max(lengths, default=0)
      start, stop = draw_slice_bound(longest), draw_slice_bound(longest)
      step = draw_int(1, 3) * (-1 if draw_bool() else 1)
      if draw_int(0, 3) == 3:
          step = draw_value(int64) if draw_bool() else draw_int(-longest - 1, longest + 1)
      # A list of billions is crossed in a few strides.
      if longest >= 1 << 28 and -longest < step < longest:
          step = (longest // 64 + abs(step)) * min(max(step, -1), 1)
      return start, stop, step

  # Ranges to take subscripts of, the length of their content, and a bound below which a subscript
  # suits them all, except for a few that are faulty or have been cut short.
  def draw_ranges_to_subscript(I, lists=-1):
      shortest = (1 + draw_int(0, 7)) % 8
      starts, stops, content = draw_ranges(I, lists=lists, shortest=shortest, faulty=True, vast=True)
      below = min((n for n in range_lengths(starts, stops) if n > 0), default=1)
      for i in draw_spots(len(starts)):
          if starts[i] < stops[i]:
              stops[i] = starts[i] + draw_position(below)
      return starts, stops, content, below
