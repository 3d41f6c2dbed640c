# What the numeric kernels have in common. List b is elements offsets[b] to offsets[b + 1].
uses: [lists.yml]
functions: |
  def are_finite(xs):
      return not any(isnan(x) or isinf(x) for x in xs)

  # Lists of any floats, or of moderate ones, whose answer no single element decides.
  def draw_float_lists(T):
      offsets = draw_offsets(int64)
      lists = len(offsets) - 1
      if draw_bool():
          return draw_floats(T, offsets[lists], -20, 20), offsets, lists
      return draw_content(T, offsets), offsets, lists
