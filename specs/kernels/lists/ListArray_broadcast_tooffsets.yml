name: awkward_ListArray_broadcast_tooffsets
summary: Checks that lists have the lengths that some offsets give them, and packs their positions.
specializations:
  awkward_ListArray32_broadcast_tooffsets_64: {I: int32}
  awkward_ListArrayU32_broadcast_tooffsets_64: {I: uint32}
  awkward_ListArray64_broadcast_tooffsets_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tocarry: out int64[sum(offset_lengths(fromoffsets))]
  fromoffsets: in int64[offsetslength]
  offsetslength: int64
  fromstarts: in I[offsetslength - 1]
  fromstops: in I[offsetslength - 1]
  lencontent: int64
requires: |
  assert offsetslength >= 0
given: |
  fromstarts, fromstops, lencontent = draw_ranges(I, faulty=True, far=True)
  offsetslength = len(fromstarts) + 1
  fromoffsets = temp(int64, offsetslength)
  fromoffsets[0] = draw_int(0, 3)
  for i in range(offsetslength - 1):
      fromoffsets[i + 1] = fromoffsets[i] + abs(fromstops[i] - fromstarts[i])
  for i in draw_spots(offsetslength):
      fromoffsets[i] += draw_int(-4, 2)
definition: |
  # The last offset sizes tocarry, so nothing is stored until all of them are known to be right.
  for i in range(offsetslength - 1):
      if fromstarts[i] != fromstops[i] and fromstops[i] > lencontent:
          fail("stops[i] > len(content)", at=i, attempt=fromstops[i])
      if fromoffsets[i + 1] < fromoffsets[i]:
          fail("broadcast's offsets must be monotonically increasing", at=i)
      if fromstops[i] - fromstarts[i] != fromoffsets[i + 1] - fromoffsets[i]:
          fail("cannot broadcast nested list", at=i)
  for i in range(offsetslength - 1):
      first, place = fromstarts[i], fromoffsets[i] - fromoffsets[0]
      for j in range(fromstops[i] - first):
          tocarry[distinct(place + j)] = first + j
ensures: |
  assert increasing(fromoffsets) and all(p < lencontent for p in tocarry)
  assert tocarry == [p for i in range(offsetslength - 1) for p in range(fromstarts[i], fromstops[i])]
tests:
  - name: tocarry starts at 0 wherever the offsets do, and an empty list may lie anywhere
    inputs: {fromoffsets: [3, 5, 5, 6], offsetslength: 4, fromstarts: [4, 99, 0],
             fromstops: [6, 99, 1], lencontent: 6}
    outputs: {tocarry: [4, 5, 0]}
  - name: a length that differs is refused
    inputs: {fromoffsets: [0, 1, 3], offsetslength: 3, fromstarts: [0, 1], fromstops: [1, 2],
             lencontent: 2}
    error: {message: cannot broadcast nested list, at: 1}
  - name: decreasing offsets are refused without overrunning tocarry
    inputs: {fromoffsets: [0, 5, 2], offsetslength: 3, fromstarts: [0, 0], fromstops: [5, 0],
             lencontent: 5}
    error: {message: "broadcast's offsets must be monotonically increasing", at: 1}
