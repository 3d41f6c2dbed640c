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
