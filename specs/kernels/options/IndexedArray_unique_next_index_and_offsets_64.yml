name: awkward_IndexedArray_unique_next_index_and_offsets_64
summary: Numbers the lists' elements, ending a list with -1 if its next output position is flagged.
uses: [../../shared/lists.yml, ../../shared/missing.yml]
functions: |
  def nulls_added(offsets, flags):
      added = 0
      for stop in offsets[1:]:
          added += flags[stop - offsets[0] + added] == 1
      return added

  def output_length(offsets, flags):
      return offsets[len(offsets) - 1] - offsets[0] + nulls_added(offsets, flags)
args:
  toindex: out int64[max(1, output_length(fromoffsets, fromnulls))]
  tooffsets: out int64[startslength + 1]
  fromoffsets: in int64[startslength + 1]
  fromnulls: in int64[]
  startslength: int64
requires: |
  assert startslength >= 0 and increasing(fromoffsets)
  # No argument says where the flags end, so the last list's flag must exist.
  if startslength > 0:
      earlier = nulls_added(fromoffsets[:startslength], fromnulls)
      assert fromoffsets[startslength] - fromoffsets[0] + earlier < len(fromnulls)
given: |
  fromoffsets = draw_offsets(int64, far=True)
  startslength = len(fromoffsets) - 1
  flags = fromoffsets[startslength] - fromoffsets[0] + startslength
  fromnulls = draw_ints(int64, flags, 0, draw_int(1, 2))
definition: |
  first = fromoffsets[0]
  tooffsets[0] = first
  added = 0
  for b in serial(range(startslength), "which flag a list reads depends on all the earlier lists"):
      if fromnulls[fromoffsets[b + 1] - first + added] == 1:
          added += 1
      tooffsets[b + 1] = fromoffsets[b + 1] + added
  toindex[0] = 0  # Awkward writes this even when every list stays empty
  for b in range(startslength):
      for j in range(tooffsets[b], tooffsets[b + 1]):
          element = fromoffsets[b] + (j - tooffsets[b])
          toindex[j - first] = element - first if element < fromoffsets[b + 1] else -1
ensures: |
  first = fromoffsets[0]
  assert tooffsets[0] == first and numbers_in_order(toindex)
  for b in range(startslength):
      size = fromoffsets[b + 1] - fromoffsets[b]
      row = toindex[tooffsets[b] - first:tooffsets[b + 1] - first]
      assert count_present(row[:size]) == size and count_present(row) == size
      assert len(row) - size == int64(fromnulls[tooffsets[b] - first + size] == 1)
tests:
  - name: a -1 moves the flags that later lists read
    inputs: {fromoffsets: [0, 2, 3], fromnulls: [0, 0, 1, 1, 0], startslength: 2}
    outputs: {toindex: [0, 1, -1, 2], tooffsets: [0, 3, 4]}
  - name: an empty list is tested too, and only 1 is a flag
    inputs: {fromoffsets: [5, 5, 6], fromnulls: [1, 0, 2], startslength: 2}
    outputs: {toindex: [-1, 0], tooffsets: [5, 6, 7]}
  - name: an empty result still writes a 0
    inputs: {fromoffsets: [0], fromnulls: [], startslength: 0}
    outputs: {toindex: [0], tooffsets: [0]}
