# Reducing across lists instead of within them. `offsets` divides elements into rows, and
# `outer_offsets` divides rows into bins. A group is one column of one bin.
uses: [lists.yml]
functions: |
  def valid_bins(offsets, length, outer_offsets):
      return valid_offsets(offsets) and valid_offsets(outer_offsets) and max(outer_offsets) <= length

  # Bins for some of these rows, usually all. They are few enough for each to have every column.
  def draw_bins(offsets):
      lengths = offset_lengths(offsets)
      outer_offsets = draw_offsets(int64, within=len(lengths))
      affordable = 1 + (2 * (len(lengths) + sum(lengths)) + 4096) // (max(lengths, default=0) + 1)
      return outer_offsets[max(len(outer_offsets) - 1 - affordable, 0):]
