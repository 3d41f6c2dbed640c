name: awkward_unique_ranges_bool
summary: Packs the first element of each run of equal bools in each list to the front, in place.
uses: [../../shared/sorting.yml]
args:
  # Every list emits an element, so empty ones may need room past the last offset.
  toptr: inout bool[max((fromoffsets[b] + offsetslength - 1 - b for b in range(offsetslength)), default=0)]
  fromoffsets: in int64[offsetslength]
  offsetslength: int64
  tooffsets: out int64[offsetslength]
requires: |
  assert offsetslength >= 1 and valid_offsets(fromoffsets)
  # An empty list emits the element at its start. That must not lead to changing unread input.
  kept = 0
  for b in range(offsetslength - 1):
      assert changes(toptr[fromoffsets[b]:kept + 1]) == 0
      kept += 1 + changes(toptr[fromoffsets[b]:fromoffsets[b + 1]])
given: |
  lists = draw_offsets(int64, shortest=0 if draw_int(0, 3) == 1 else 1)
  slack = sum(n == 0 for n in offset_lengths(lists))
  fromoffsets = [x + slack for x in lists]
  offsetslength = len(fromoffsets)
  toptr = draw_runs(bool, fromoffsets)
definition: |
  tooffsets[0] = 0
  kept = 0
  for b in range(offsetslength - 1):
      first = fromoffsets[b]
      for j in range(first, max(fromoffsets[b + 1], first + 1)):
          if j == first or old(toptr)[j] != old(toptr)[j - 1]:
              toptr[kept] = old(toptr)[j]
              kept += 1
      tooffsets[b + 1] = kept
ensures: |
  assert runs_collapsed(old(toptr), fromoffsets, toptr, tooffsets)
tests:
  - name: an unsorted list can keep more than two
    inputs: {toptr: [false, true, true, false, true, true, true], fromoffsets: [1, 5, 7], offsetslength: 3}
    outputs: {toptr: [true, false, true, true, true, true, true], tooffsets: [0, 3, 4]}
  - name: an empty list emits the element at its start
    inputs: {toptr: [false, false, true], fromoffsets: [0, 2, 2], offsetslength: 3}
    outputs: {toptr: [false, true, true], tooffsets: [0, 1, 2]}
