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
given: |
  lists = draw_offsets(int64)
  content = draw_content(T, lists)
  length, offsets, offsetslength = draw_sort_bounds(I, lists)
  fromptr = [content[j] if j < len(content) else T(j % 3) for j in range(length)]
  ascending, stable = not draw_bool(), not draw_bool()
definition: |
  if length < 0:
      fail("length must be non-negative")
  if offsetslength < 0:
      fail("offsetslength must be non-negative")
  for b in range(offsetslength):
      if offsets[b] < offsets[max(b - 1, 0)] or uint64(offsets[b]) > uint64(length):
          if offsets[b] < 0:
              fail("offsets must be non-negative", at=b)
          if uint64(offsets[b]) > uint64(length):
              fail("offsets exceed length", at=b)
          fail("offsets must be nondecreasing", at=b)
  for b in range(offsetslength - 1):
      first, stop = int64(offsets[b]), int64(offsets[b + 1])
      order = sorted(range(first, stop), key=lambda j: fromptr[j], reverse=not ascending)
      for k in range(stop - first):
          toptr[distinct(first + k)] = order[k] - first
  if offsetslength > 0:
      for j in range(int64(offsets[0])):
          toptr[j] = j
  for j in range(int64(offsets[offsetslength - 1]) if offsetslength > 0 else 0, length):
      toptr[j] = j
ensures: |
  listed = temp(bool, length)
  for b in range(offsetslength - 1):
      first, stop = int64(offsets[b]), int64(offsets[b + 1])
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
  - name: so does each, where one offset makes no list
    inputs: {fromptr: [2, 1, 0], length: 3, offsets: [2], offsetslength: 1, ascending: true, stable: true}
    outputs: {toptr: [0, 1, 2]}
  - name: the first offset past the content is reported
    inputs: {fromptr: [1, 0], length: 2, offsets: [0, 2, 3, 9], offsetslength: 4, ascending: true, stable: true}
    error: {message: offsets exceed length, at: 2}
  - name: a reversed list is refused
    inputs: {fromptr: [1, 0], length: 2, offsets: [1, 0], offsetslength: 2, ascending: true, stable: true}
    error: {message: offsets must be nondecreasing, at: 1}
  - name: a negative offset has its own message
    inputs: {fromptr: [1, 0], length: 2, offsets: [0, -1], offsetslength: 2, ascending: true, stable: true}
    error: {message: offsets must be non-negative, at: 1}
  - name: the length is checked first
    inputs: {fromptr: [], length: -1, offsets: [], offsetslength: -1, ascending: true, stable: true}
    error: {message: length must be non-negative}
  - name: and then the number of offsets
    inputs: {fromptr: [], length: 0, offsets: [], offsetslength: -1, ascending: true, stable: true}
    error: {message: offsetslength must be non-negative}
  - name: without offsets nothing is sorted
    inputs: {fromptr: [1, 0], length: 2, offsets: [], offsetslength: 0, ascending: true, stable: true}
    outputs: {toptr: [0, 1]}
  - name: NaNs lead even when descending, and the zeros tie
    inputs: {fromptr: [-0.0, .nan, 0.0, .inf, .nan], length: 5, offsets: [0, 5], offsetslength: 2,
             ascending: false, stable: true}
    outputs: {toptr: [1, 4, 3, 0, 2]}
equivalent_mutants:
  'cast(offsets[b]) > cast(length) -> cast(offsets[b]) >= cast(length) (2)':
    an offset at the length gets here only after a greater one, which has already failed
  'offsetslength > 0 -> offsetslength > 1 (2)':
    one offset makes no list, so every position stands for itself either way
