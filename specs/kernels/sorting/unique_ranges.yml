name: awkward_unique_ranges
summary: Packs the first element of each run of equal values in each list to the front, in place.
types: {T: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_unique_ranges_{T}
uses: [../../shared/sorting.yml]
args:
  # Every list emits an element, so empty ones may need room past the last offset.
  toptr: inout T[max((fromoffsets[b] + offsetslength - 1 - b for b in range(offsetslength)), default=0)]
  fromoffsets: in int64[offsetslength]
  offsetslength: int64
  tooffsets: out int64[offsetslength]
requires: |
  assert offsetslength >= 1 and valid_offsets(fromoffsets)
given: |
  if draw_int(0, 3) == 1:
      fromoffsets = draw_offsets(int64, lists=draw_length(most=40), longest=40)
  else:
      fromoffsets = draw_offsets(int64, shortest=1)
  offsetslength = len(fromoffsets)
  toptr = draw_runs(T, fromoffsets)
definition: |
  tooffsets[0] = 0
  if all(fromoffsets[b] < fromoffsets[b + 1] for b in range(offsetslength - 1)):
      kept = 0
      for b in range(offsetslength - 1):
          for j in range(fromoffsets[b], fromoffsets[b + 1]):
              if j == fromoffsets[b] or old(toptr)[j] != old(toptr)[j - 1]:
                  toptr[kept] = old(toptr)[j]
                  kept += 1
          tooffsets[b + 1] = kept
  else:
      # Callers remove empty lists, but Awkward's own test data has some.
      last = -1
      for b in serial(range(offsetslength - 1), "an empty list emits an element, which may overwrite unread input"):
          last += 1
          toptr[last] = toptr[fromoffsets[b]]
          for j in range(max(fromoffsets[b], last) + 1, fromoffsets[b + 1]):
              if toptr[j] != toptr[last]:
                  last += 1
                  toptr[last] = toptr[j]
          tooffsets[b + 1] = last + 1
ensures: |
  assert all(n > 0 for n in offset_lengths(tooffsets))
  if all(tooffsets[b] <= fromoffsets[b] for b in range(offsetslength - 1)):
      assert runs_collapsed(old(toptr), fromoffsets, toptr, tooffsets)
tests:
  - name: runs end with their lists, and the tail keeps its values
    inputs: {toptr: [9, 1, 1, 2, 2, 2, 3], fromoffsets: [1, 4, 7], offsetslength: 3}
    outputs: {toptr: [1, 2, 2, 3, 2, 2, 3], tooffsets: [0, 2, 4]}
  - name: every NaN is kept once, and a run of zeros keeps its first
    inputs: {toptr: [.nan, .nan, -0.0, 0.0, 1], fromoffsets: [0, 5], offsetslength: 2}
    outputs: {toptr: [.nan, .nan, -0.0, 1, 1], tooffsets: [0, 4]}
  - name: an empty list emits the element at its start, and so the 6 is overwritten
    inputs: {toptr: [5, 6, 7, 7, 8], fromoffsets: [0, 0, 5], offsetslength: 3}
    outputs: {toptr: [5, 5, 7, 8, 8], tooffsets: [0, 1, 4]}
equivalent_mutants:
  'b + 1 -> b + 0': it only sends every input to the serial loop, which gives the same answer
  'if all -> if False': the serial loop gives the same answer
