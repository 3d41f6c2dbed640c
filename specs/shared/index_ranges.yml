# Ranges over an option index. They may overlap, and a reversed one is empty.
uses: [missing.yml]
functions: |
  def ranges_inside(index, starts, stops):
      filled = [i for i in range(len(starts)) if starts[i] < stops[i]]
      return all(starts[i] >= 0 and stops[i] <= len(index) for i in filled)

  def present_in_ranges(index, starts, stops):
      return sum(count_present(index[starts[i]:stops[i]]) for i in range(len(starts)))

  def draw_index_ranges(I):
      starts, stops, length = draw_ranges(int64)
      for i in draw_spots(len(starts)):
          starts[i], stops[i] = stops[i], starts[i]
      return draw_option_index(I, length), starts, stops
