# Arrays whose lists all have one size, and lie in rows.
uses: [lists.yml]
functions: |
  # The size of rows that a kernel never visits: often past 32 bits, but the position of a row still
  # fits in 64.
  def draw_row_size():
      return min(draw_bound(int64), 1 << 33)

  def row_of(xs, i, size):
      return xs[i * size:(i + 1) * size]
