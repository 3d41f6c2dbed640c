name: awkward_ListOffsetArray_reduce_nonlocal_preparenext_64
summary: Regroups the elements of each bin of rows by column.
uses: [../../shared/bins.yml]
args:
  nextcarry: out int64[nextlen]
  nextoffsets: out int64[outlength * maxcount + 1]
  nextlen: int64
  maxnextparents: out int64[1]
  distincts: out int64[distinctslen]
  distinctslen: int64
  offsetscopy: in int64[]  # never read
  offsets: in int64[offsets_read(length)]
  length: int64
  outer_offsets: in int64[outlength + 1]
  outlength: int64
  maxcount: int64
functions: |
  def count_elements(offsets, outer_offsets, maxcount):
      rows = offset_lengths(offsets)[min(outer_offsets):max(outer_offsets)]
      return sum(min(n, maxcount) for n in rows)

  # The last of the lists that is not empty, or -1.
  def last_filled(offsets, lists):
      low, high = -1, lists
      while high - low > 1:
          middle = (low + high) // 2
          if offsets[middle] < offsets[lists]:
              low = middle
          else:
              high = middle
      return low
requires: |
  assert outlength >= 0 and maxcount >= 0 and distinctslen >= 0
  assert valid_bins(offsets, length, outer_offsets)
  assert nextlen >= count_elements(offsets, outer_offsets, maxcount)
given: |
  offsets = draw_offsets(int64, far=True)
  offsetscopy = offsets
  length = len(offsets) - 1
  outer_offsets = draw_bins(offsets)
  outlength = len(outer_offsets) - 1
  maxcount = max(max(offset_lengths(offsets), default=0) + draw_int(-2, 1), 0)
  distinctslen = max(outlength * maxcount + draw_int(-2, 2), 0)
  nextlen = offsets[length] - offsets[0]
definition: |
  # A counting sort. A group's place is where its next element goes, counted from the group's end.
  groups = outlength * maxcount
  place = temp(int64, groups)
  for b in range(outlength):
      for r in range(outer_offsets[b], outer_offsets[b + 1]):
          for c in range(min(offsets[r + 1] - offsets[r], maxcount)):
              place[b * maxcount + c] -= 1

  total = 0
  nextoffsets[0] = 0
  for g in range(groups):
      first = total
      total -= place[g]
      nextoffsets[g + 1] = total
      if g < distinctslen:
          distincts[g] = g if total > first else -1
  for g in range(groups, distinctslen):
      distincts[g] = -1
  maxnextparents[0] = last_filled(nextoffsets, groups)

  for b in range(outlength):
      for r in range(outer_offsets[b], outer_offsets[b + 1]):
          for c in range(min(offsets[r + 1] - offsets[r], maxcount)):
              end = nextoffsets[b * maxcount + c + 1]
              nextcarry[distinct(end + place[b * maxcount + c])] = offsets[r] + c
              place[b * maxcount + c] += 1
ensures: |
  sizes = offset_lengths(nextoffsets)
  assert nextoffsets[0] == 0 and sum(sizes) == count_elements(offsets, outer_offsets, maxcount)
  row_at = [r for r in range(length) for p in range(offsets[r], offsets[r + 1])]
  for g in range(len(sizes)):
      b, group = g // maxcount, nextcarry[nextoffsets[g]:nextoffsets[g + 1]]
      assert all(gap > 0 for gap in offset_lengths(group))
      for p in group:
          r = row_at[p - offsets[0]]
          assert outer_offsets[b] <= r < outer_offsets[b + 1] and p - offsets[r] == g % maxcount
  last = maxnextparents[0]
  assert (last == -1 or sizes[last] > 0) and all(n == 0 for n in sizes[last + 1:])
  assert all(distincts[g] == (-1 if g > last or sizes[g] == 0 else g) for g in range(distinctslen))
tests:
  - name: every bin has a group for each column, even an empty one
    inputs: {offsets: [0, 2, 2, 5, 6], offsetscopy: [], length: 4, outer_offsets: [0, 3, 4],
             outlength: 2, maxcount: 3, nextlen: 6, distinctslen: 6}
    outputs: {nextcarry: [0, 2, 1, 3, 4, 5], nextoffsets: [0, 2, 4, 5, 6, 6, 6],
              maxnextparents: [3], distincts: [0, 1, 2, 3, -1, -1]}
  - name: columns past maxcount and rows outside the bins are dropped
    inputs: {offsets: [4, 6, 8, 9], offsetscopy: [], length: 3, outer_offsets: [0, 2], outlength: 1,
             maxcount: 1, nextlen: 5, distinctslen: 2}
    outputs: {nextcarry: [4, 6], nextoffsets: [0, 2], maxnextparents: [0], distincts: [0, -1]}
equivalent_mutants:
  '(low + high) // 2 -> (low + high) // 1': the search then goes down one by one
