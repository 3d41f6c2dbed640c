# Unions: entry i is element index[i] of the content that tags[i] names.
functions: |
  # Tags of a union with any number of contents, and a tag to look for. That is usually one of
  # them, but sometimes matches one only in its low 8 bits.
  def draw_tags(T, count):
      tags = draw_index(T, count, below=draw_int(1, 128))
      which = tags[draw_position(count)] if count > 0 else 0
      return tags, which + (256 if draw_int(0, 7) == 7 else 0)

  # A union whose contents are all lists: tags, an index, and each content's offsets.
  def draw_union_of_lists(I, vast):
      count, contents = draw_length(), draw_int(1, 128 if draw_bool() else 3)
      cuts = draw_offsets(int64, lists=contents, shortest=1, from_zero=True)
      offsets = draw_offsets(int64, lists=cuts[contents], far=True, vast=vast)
      tags = draw_index(int8, count, below=contents)
      index = draw_index_each(I, [cuts[t + 1] - cuts[t] for t in tags])
      return tags, index, [offsets[cuts[t]:cuts[t + 1] + 1] for t in range(contents)]

  def picks_list(offsets, tag, x):
      if not (0 <= tag < len(offsets) and 0 <= x < len(offsets[tag]) - 1):
          return False
      return offsets[tag][x] <= offsets[tag][x + 1]

  def picked_length(offsets, tag, x):
      return offsets[tag][x + 1] - offsets[tag][x]
