# What the reducers have in common: list b is elements offsets[b] to offsets[b + 1] of the content.
uses: [lists.yml]
functions: |
  def reducible(offsets, outlength):
      return outlength >= 0 and valid_offsets(offsets)

  def draw_lists(T, width=1):
      offsets = draw_offsets(int64)
      return draw_content(T, offsets, width=width), offsets, len(offsets) - 1

  # Callers pass `usual` unless the user gives an initial value, which may tie with an element.
  def draw_identity(T, usual, content):
      kind = draw_int(0, 3)
      if kind == 1:
          return draw_value(T)
      if kind == 2 and len(content) > 0:
          return content[draw_position(len(content))]
      return usual

  def has_nan(xs):
      return any(x != x for x in xs)

  # Few and small enough whole numbers that no order of adding them rounds, even in float32.
  def adds_exactly(xs):
      return len(xs) <= 4096 and all(abs(float64(x)) <= 4096 and float64(int64(x)) == float64(x) for x in xs)

  # Few and small enough whole numbers that their product fits every type that a product has.
  def multiplies_exactly(xs):
      return len(xs) <= 6 and adds_exactly(xs) and all(abs(int64(x)) <= 8 for x in xs)
