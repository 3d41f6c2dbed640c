# What makes a set of lists well formed.
functions: |
  # Never decreasing; neighbours may be equal.
  def increasing(xs):
      return all(xs[i - 1] <= xs[i] for i in range(1, len(xs)))

  def valid_offsets(offsets):
      return increasing(offsets) and all(x >= 0 for x in offsets)

  # An empty range may lie anywhere, even below 0.
  def valid_ranges(starts, stops):
      return all(starts[i] == stops[i] or 0 <= starts[i] < stops[i] for i in range(len(starts)))

  # How long the content behind these ranges must be.
  def ranges_end(starts, stops):
      return max((stops[i] for i in range(len(starts)) if starts[i] < stops[i]), default=0)

  # Whether the type I can hold the length of every range that is not reversed.
  def lengths_fit(I, starts, stops):
      return all(I(stops[i] - starts[i]) >= 0 for i in range(len(starts)) if starts[i] < stops[i])

  # How many offsets a kernel needs if it reads none when there are no lists.
  def offsets_read(lists):
      return lists + 1 if lists > 0 else 0

  def range_lengths(starts, stops):
      return [stops[i] - starts[i] for i in range(len(starts))]

  def offset_lengths(offsets):
      return [offsets[i] - offsets[i - 1] for i in range(1, len(offsets))]

  # Whether xs is first, first + step, first + 2 * step and so on.
  def counts_from(xs, first, step=1):
      return all(xs[j] == first + j * step for j in range(len(xs)))
