# Orders, runs of equal values, and how to draw them.
uses: [lists.yml]
functions: |
  # Whether every sort puts x before y. NaNs come first in both directions.
  def precedes(x, y, ascending):
      return (x != x and y == y) or (x < y if ascending else x > y)

  def is_permutation(xs, first=0):
      seen = temp(bool, len(xs))
      for x in xs:
          if not first <= x < first + len(xs) or seen[x - first]:
              return False
          seen[x - first] = True
      return True

  # Usually where the lists end, but sometimes before or after.
  def draw_content_length(offsets):
      end = int64(offsets[len(offsets) - 1])
      kind = draw_int(0, 7)
      return end + draw_int(1, 40) if kind == 2 else draw_int(0, end) if kind == 3 else end

  # A sort's length, offsets and number of offsets. Now and then one of them is bad.
  def draw_sort_bounds(I, lists):
      length, offsets = draw_content_length(lists), [I(x) for x in lists]
      count = 0 if len(lists) == 1 and draw_bool() else len(lists)
      if draw_int(0, 15) == 11:
          for b in draw_spots(len(lists)):
              offsets[b] = draw_value(I) if draw_bool() else I(lists[max(b - 1, 0)] - 1)
          length = -draw_int(1, 2) if draw_int(0, 7) == 3 else length
          count = -draw_int(1, 2) if draw_int(0, 7) == 3 else count
      return length, offsets, count

  # How many elements differ from the one before.
  def changes(xs):
      return sum(xs[j] != xs[j - 1] for j in range(1, len(xs)))

  # A label for each element of the lists. Labels rise with gaps, or are anything at all.
  def draw_parents(offsets):
      lists = len(offsets) - 1
      labels = draw_values(int64, lists) if draw_bool() else [b for b in range(lists)]
      return [labels[b] for b in range(lists) for j in range(offsets[b], offsets[b + 1])]

  # Sorted as the callers of the unique kernels leave it, or in any order, with room for each empty list.
  def draw_runs(T, offsets):
      content = draw_content(T, offsets)
      if draw_bool():
          for b in range(len(offsets) - 1):
              ordered = sorted(content[offsets[b]:offsets[b + 1]])
              for k in range(len(ordered)):
                  content[offsets[b] + k] = ordered[k]
      spare = sum(n == 0 for n in offset_lengths(offsets))
      return [content[j] if j < len(content) else T(j % 3) for j in range(len(content) + spare)]

  # Whether `after` starts with one element for each run in each list of `before`, and is otherwise
  # the same. It says nothing of the element that an empty list emits.
  def runs_collapsed(before, offsets, after, tooffsets):
      for b in range(len(offsets) - 1):
          k = tooffsets[b]
          for j in range(offsets[b], offsets[b + 1]):
              k += j > offsets[b] and before[j] != after[k]
              if k >= tooffsets[b + 1] or not (before[j] == after[k] or same(before[j], after[k])):
                  return False
          if k + 1 != tooffsets[b + 1]:
              return False
      end = tooffsets[len(tooffsets) - 1]
      return tooffsets[0] == 0 and after[end:] == before[end:]
