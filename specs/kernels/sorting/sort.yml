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
requires: |
  assert length >= 0 and offsetslength >= 0 and valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  content = draw_content(T, offsets)
  length = draw_content_length(offsets)
  fromptr = [content[j] if j < len(content) else T(j % 3) for j in range(length)]
  offsetslength = 0 if len(offsets) == 1 and draw_bool() else len(offsets)
  ascending, stable = not draw_bool(), not draw_bool()
definition: |
  for j in range(capped(offsets[0], length) if offsetslength > 0 else 0):
      toptr[j] = fromptr[j]
  for b in range(offsetslength - 1):
      first, stop = capped(offsets[b], length), capped(offsets[b + 1], length)
      ordered = sorted(fromptr[first:stop], reverse=not ascending)
      for k in range(stop - first):
          toptr[distinct(first + k)] = ordered[k]
ensures: |
  assert all(same(toptr[j], fromptr[j]) for j in range(len(toptr)) if j < offsets[0])
  for b in range(offsetslength - 1):
      first, stop = capped(offsets[b], length), capped(offsets[b + 1], length)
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
  - name: offsets are capped at the length
    inputs: {fromptr: [1, 0], length: 2, offsets: [0, 5, 9], offsetslength: 3, ascending: true, stable: true}
    outputs: {toptr: [0, 1]}
  - name: NaN comes before -inf (scikit-hep/awkward#4240)
    inputs: {fromptr: [0.0, -.inf, .nan], length: 3, offsets: [0, 3], offsetslength: 2,
             ascending: true, stable: true}
    outputs: {toptr: [.nan, -.inf, 0.0]}
  - name: tied zeros keep their order
    inputs: {fromptr: [0.0, -1, -0.0, 0.0], length: 4, offsets: [0, 4], offsetslength: 2,
             ascending: true, stable: true}
    outputs: {toptr: [-1, 0.0, -0.0, 0.0]}
equivalent_mutants:
  'capped(offsets[0], length) if offsetslength > 0 else 0 -> capped(offsets[0], length) if offsetslength > 0 else -1':
    both ranges are empty
