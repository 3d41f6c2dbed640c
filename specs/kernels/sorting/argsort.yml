name: awkward_argsort
summary: The positions that sort each list, counted from the list's start. NaNs come first.
types:
  T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]
  I: [int32, uint32, int64, uint64]
symbol: awkward_argsort_{T}_{I}
uses: [../../shared/sorting.yml]
args:
  toptr: out int64[length]
  fromptr: in T[length]
  length: int64
  offsets: in I[offsetslength]
  offsetslength: int64
  ascending: bool
  stable: bool
requires: |
  assert length >= 0 and offsetslength >= 0 and valid_offsets([int64(x) for x in offsets])
given: |
  lists = draw_offsets(int64)
  content = draw_content(T, lists)
  length = draw_content_length(lists)
  fromptr = [content[j] if j < len(content) else T(j % 3) for j in range(length)]
  offsets = [I(x) for x in lists]
  offsetslength = 0 if len(lists) == 1 and draw_bool() else len(lists)
  ascending, stable = not draw_bool(), not draw_bool()
definition: |
  for b in range(offsetslength - 1):
      first, stop = capped(offsets[b], length), capped(offsets[b + 1], length)
      order = sorted(range(first, stop), key=lambda j: fromptr[j], reverse=not ascending)
      for k in range(stop - first):
          toptr[distinct(first + k)] = order[k] - first
  for j in range(length):
      if offsetslength == 0 or not int64(offsets[0]) <= j < int64(offsets[offsetslength - 1]):
          toptr[j] = j
ensures: |
  listed = temp(bool, length)
  for b in range(offsetslength - 1):
      first, stop = capped(offsets[b], length), capped(offsets[b + 1], length)
      assert is_permutation(toptr[first:stop])
      for k in range(first, stop):
          listed[k] = True
      for k in range(first + 1, stop):
          x, y = fromptr[first + toptr[k - 1]], fromptr[first + toptr[k]]
          assert not precedes(y, x, ascending)
          assert not stable or precedes(x, y, ascending) or toptr[k - 1] < toptr[k]
  assert all(listed[j] or toptr[j] == j for j in range(length))
freedom:
  ties: not stable
tests:
  - name: a descending sort keeps ties in order too
    inputs: {fromptr: [0, 1, 0, 1, 0, 1], length: 6, offsets: [0, 4, 4, 6], offsetslength: 4,
             ascending: false, stable: true}
    outputs: {toptr: [1, 3, 0, 2, 1, 0]}
  - name: a position in no list stands for itself
    inputs: {fromptr: [1, 1, 0, 0], length: 4, offsets: [1, 3], offsetslength: 2, ascending: true, stable: true}
    outputs: {toptr: [0, 1, 0, 3]}
  - name: offsets are capped at the length
    inputs: {fromptr: [1, 0], length: 2, offsets: [0, 5, 9], offsetslength: 3, ascending: true, stable: true}
    outputs: {toptr: [1, 0]}
  - name: without offsets nothing is sorted
    inputs: {fromptr: [1, 0], length: 2, offsets: [], offsetslength: 0, ascending: true, stable: true}
    outputs: {toptr: [0, 1]}
  - name: NaNs lead even when descending, and the zeros tie
    inputs: {fromptr: [-0.0, .nan, 0.0, .inf, .nan], length: 5, offsets: [0, 5], offsetslength: 2,
             ascending: false, stable: true}
    outputs: {toptr: [1, 4, 3, 0, 2]}
