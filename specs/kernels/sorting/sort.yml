name: awkward_sort
summary: Each list's elements in order. NaNs come first.
types: {T: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64]}
symbol: awkward_sort_{T}
uses: [../../shared/sorting.yml]
args:
  toptr: out T[length if offsetslength > 0 else 0]
  fromptr: in T[length if offsetslength > 0 else 0]
  length: int64
  offsets: in int64[offsetslength]
  offsetslength: int64
  ascending: bool
  stable: bool
given: |
  lists = draw_offsets(int64)
  content = draw_content(T, lists)
  length, offsets, offsetslength = draw_sort_bounds(int64, lists)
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
          if offsets[b] > length:
              fail("offsets exceed length", at=b)
          fail("offsets must be nondecreasing", at=b)
  for j in range(offsets[0] if offsetslength > 0 else 0):
      toptr[j] = fromptr[j]
  for b in range(offsetslength - 1):
      first, stop = offsets[b], offsets[b + 1]
      ordered = sorted(fromptr[first:stop], reverse=not ascending)
      for k in range(stop - first):
          toptr[first + k] = ordered[k]
ensures: |
  assert all(same(toptr[j], fromptr[j]) for j in range(len(toptr)) if j < offsets[0])
  for b in range(offsetslength - 1):
      first, stop = offsets[b], offsets[b + 1]
      before, after = fromptr[first:stop], toptr[first:stop]
      assert not any(precedes(after[k], after[k - 1], ascending) for k in range(1, len(after)))
      assert sorted(bits(x) for x in after) == sorted(bits(x) for x in before)
      if stable:
          # Only zeros and NaNs can tie and yet be told apart.
          assert [bits(x) for x in after if x == 0] == [bits(x) for x in before if x == 0]
          assert [bits(x) for x in after if x != x] == [bits(x) for x in before if x != x]
freedom:
  ties: not stable
tests:
  - name: what precedes the lists is copied, and what follows them is not
    inputs: {fromptr: [1, 0, 0, 1, 0, 1], length: 6, offsets: [2, 5, 5], offsetslength: 3,
             ascending: false, stable: true}
    outputs: {toptr: [1, 0, 1, 0, 0]}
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
  - name: NaN comes before -inf (scikit-hep/awkward#4240)
    inputs: {fromptr: [0.0, -.inf, .nan], length: 3, offsets: [0, 3], offsetslength: 2,
             ascending: true, stable: true}
    outputs: {toptr: [.nan, -.inf, 0.0]}
  - name: tied zeros keep their order
    inputs: {fromptr: [0.0, -1, -0.0, 0.0], length: 4, offsets: [0, 4], offsetslength: 2,
             ascending: true, stable: true}
    outputs: {toptr: [-1, 0.0, -0.0, 0.0]}
equivalent_mutants:
  'offsets[0] if offsetslength > 0 else 0 -> offsets[0] if offsetslength > 0 else -1':
    both ranges are empty
  'offsets[b] > length -> offsets[b] >= length':
    an offset at the length gets here only after a greater one, which has already failed
