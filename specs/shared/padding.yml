# Padding lists with missing values, up to a target length.
uses: [lists.yml]
functions: |
  # Whether `block` counts up from `start` for at most `length` entries, and is -1 after that.
  def is_padded(block, start, length):
      kept = min(length, len(block))
      return counts_from(block[:kept], start) and all(x == -1 for x in block[kept:])

  # How many missing values bring every list up to the target.
  def padding_needed(lengths, target):
      return sum(target - n for n in lengths if n < target)

  # A target, often beside one of the lengths, and small enough to pad every list to. It may be
  # negative.
  def draw_target(lengths):
      target = draw_length()
      if len(lengths) > 0 and draw_bool():
          target = lengths[draw_position(len(lengths))]
      affordable = 2 + (sum(lengths) + 65536) // (len(lengths) + 1)
      return min(target + draw_int(-2, 2), affordable)

  # For a kernel that only counts, the padded lists may be billions long.
  def draw_vast_target(lengths):
      return min(draw_bound(int64), 1 << 33) if draw_bool() else draw_target(lengths)
