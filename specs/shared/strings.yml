# Strings of bytes, and UTF-8 as Awkward reads it: a lead byte alone gives a sequence's width.
uses: [lists.yml]
functions: |
  def string(data, offsets, i):
      return data[offsets[i]:offsets[i + 1]]

  # Negative if a sorts before b, positive if after, and 0 if they are equal.
  def compare_bytes(a, b):
      for j in range(min(len(a), len(b))):
          if a[j] != b[j]:
              return a[j] - b[j]
      return len(a) - len(b)

  # Arbitrary strings, or picks from a few words that may differ only near their ends.
  def draw_strings(lists):
      if not draw_bool():
          offsets = draw_offsets(int64, lists=lists)
          return draw_content(uint8, offsets), offsets
      stem = draw_values(uint8, draw_int(0, 40 if lists <= 1024 else 2))
      words = draw_offsets(int64, lists=draw_int(1, 6), longest=3)
      endings = draw_content(uint8, words)
      picks = draw_index(int64, lists, below=len(words) - 1)
      offsets = temp(int64, lists + 1)
      for i in range(lists):
          offsets[i + 1] = offsets[i] + len(stem) + len(string(endings, words, picks[i]))
      data = temp(uint8, offsets[lists])
      for i in range(lists):
          for j in range(offsets[i + 1] - offsets[i]):
              data[offsets[i] + j] = stem[j] if j < len(stem) else endings[words[picks[i]] + j - len(stem)]
      return data, offsets

  # 0 for a byte that cannot start a sequence.
  def sequence_width(lead):
      if lead < 0x80:
          return 1
      if lead < 0xC0 or lead >= 0xF8:
          return 0
      return 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4

  # A bad lead byte counts as one, and so does a sequence that is cut off.
  def count_code_points(text):
      count, j = 0, 0
      while j < len(text):
          j += max(sequence_width(text[j]), 1)
          count += 1
      return count

  # Text with these numbers of code points, sometimes spoilt by a stray byte.
  def draw_utf8(I, points):
      widths = draw_ints(uint8, points[len(points) - 1], 1, 4)
      ends = temp(int64, len(widths) + 1)
      for p in range(len(widths)):
          ends[p + 1] = ends[p] + widths[p]
      text = draw_values(uint8, ends[len(widths)])
      proper = draw_bool()
      for p in range(len(widths)):
          marker = 0xF00 >> widths[p] if widths[p] > 1 else 0
          text[ends[p]] = marker | (text[ends[p]] & (0x7F >> widths[p] if widths[p] > 1 else 0x7F))
          for j in range(ends[p] + 1, ends[p + 1] if proper else 0):
              text[j] = 0x80 | (text[j] & 0x3F)
      for j in draw_spots(len(text)):
          text[j] = [0x80, 0xBF, 0xC0, 0xE0, 0xF0, 0xF7, 0xF8, 0xFF][draw_int(0, 7)]
      return text, [I(ends[p]) for p in points]
