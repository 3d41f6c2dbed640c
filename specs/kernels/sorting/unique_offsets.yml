name: awkward_unique_offsets
summary: Puts the empty lists back into offsets that describe only the others.
types: {T: [int8, int16, int32, int64]}
symbol: awkward_unique_offsets_{T}
uses: [../../shared/sorting.yml]
functions: |
  def count_runs(xs):
      return changes(xs) + min(len(xs), 1)
args:
  tooffsets: out T[startslength + max(length - count_runs(starts), 1)]
  length: int64
  fromoffsets: in int64[length]
  starts: in int64[startslength]
  startslength: int64
requires: |
  assert length >= 1 and startslength >= 0
given: |
  lists = draw_offsets(int64, far=True)
  startslength = len(lists) - 1
  starts = lists[:startslength]
  length = max(draw_content_length([changes(lists) + 1]), 1)
  fromoffsets = draw_offsets(int64, lists=length - 1, shortest=1, far=True)
definition: |
  runs = 0
  for p in range(startslength):
      if p == 0 or starts[p] != starts[p - 1]:
          runs += 1
      if runs <= length:
          tooffsets[p] = fromoffsets[runs - 1]
  tooffsets[startslength] = fromoffsets[length - 1]
  for i in range(runs + 1, length):
      tooffsets[startslength + i - runs] = fromoffsets[i]
ensures: |
  assert tooffsets[startslength] == T(fromoffsets[length - 1])
  if length >= count_runs(starts):
      heads = [p for p in range(startslength) if p == 0 or starts[p] != starts[p - 1]]
      assert all(tooffsets[heads[r]] == T(fromoffsets[r]) for r in range(len(heads)))
      assert all(tooffsets[p] == tooffsets[p - 1] for p in range(1, startslength) if starts[p] == starts[p - 1])
tests:
  - name: lists that start together are empty
    inputs: {length: 3, fromoffsets: [0, 2, 3], starts: [0, 0, 4, 9], startslength: 4}
    outputs: {tooffsets: [0, 0, 2, 3, 3]}
  - name: runs without an offset are left unwritten
    inputs: {length: 1, fromoffsets: [5], starts: [0, 1, 2], startslength: 3}
    outputs: {tooffsets: [5, ~, ~, 5]}
  - name: offsets without a run follow the end
    inputs: {length: 4, fromoffsets: [0, 1, 2, 3], starts: [0], startslength: 1}
    outputs: {tooffsets: [0, 3, 2, 3]}
  - name: offsets wrap to the output's type
    types: {T: int8}
    inputs: {length: 2, fromoffsets: [0, 200], starts: [0], startslength: 1}
    outputs: {tooffsets: [0, -56]}
