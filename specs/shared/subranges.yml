# For the two subrange_equal kernels, which look at every range but the last.
uses: [lists.yml]
functions: |
  def range_length(starts, stops, i):
      return stops[i] - starts[i]

  def draw_subranges(T):
      if draw_bool():
          starts, stops, size = draw_ranges(int64)
          return draw_values(T, size), starts, stops
      offsets = draw_offsets(int64)
      return draw_content(T, offsets), offsets[:len(offsets) - 1], offsets[1:]

  # The verdict on the first pair of equally long ranges that a search from the end meets.
  def last_pair_is_equal(content, starts, stops):
      for p in range(len(starts) - 2, -1, -1):
          for q in range(len(starts) - 1, p, -1):
              size = stops[p] - starts[p]
              if size == stops[q] - starts[q]:
                  return not any(content[starts[p] + j] != content[starts[q] + j] for j in range(size))
      return False
