name: awkward_ListOffsetArray_getitem_boolmask
summary: Turns each list of a jagged mask into the positions, within that list, that are set.
symbol: awkward_ListOffsetArray_getitem_boolmask_64
args:
  tooffsets: out int64[length + 1]
  tocarry: out int64[carrylength]
  mask: in int8[max(fromoffsets, default=0)]
  fromoffsets: in int64[length + 1]
  length: int64
  carrylength: int64
requires: |
  assert length >= 0 and fromoffsets[0] >= 0
given: |
  fromoffsets = draw_offsets(int64)
  length = len(fromoffsets) - 1
  mask = draw_mask(int8, fromoffsets[length])
  carrylength = sum(x != 0 for x in mask[fromoffsets[0]:])
  if draw_int(0, 7) == 5:
      carrylength += draw_int(-2, 2)
      for i in draw_spots(length):
          fromoffsets[i + 1] = fromoffsets[i] - draw_int(1, 3)
definition: |
  for i in range(length):
      if fromoffsets[i + 1] < fromoffsets[i]:
          fail("offsets must be monotonically increasing", at=i)
  if sum(mask[j] != 0 for j in range(fromoffsets[0], fromoffsets[length])) != carrylength:
      fail("carrylength must be the number of selected elements")
  kept = 0
  tooffsets[0] = 0
  for i in range(length):
      first = fromoffsets[i]
      for j in range(first, fromoffsets[i + 1]):
          if mask[j] != 0:
              tocarry[kept] = j - first
              kept += 1
      tooffsets[i + 1] = kept
ensures: |
  assert tooffsets[0] == 0 and tooffsets[length] == carrylength
  for i in range(length):
      flags = mask[fromoffsets[i]:fromoffsets[i + 1]]
      assert tocarry[tooffsets[i]:tooffsets[i + 1]] == [j for j in range(len(flags)) if flags[j]]
tests:
  - name: positions count from the start of their list
    inputs: {mask: [1, 1, 0, -1, 0, 0, 2], fromoffsets: [1, 4, 4, 7], length: 3, carrylength: 3}
    outputs: {tooffsets: [0, 2, 2, 3], tocarry: [0, 2, 2]}
  - name: nothing is set
    inputs: {mask: [0, 0], fromoffsets: [0, 2], length: 1, carrylength: 0}
    outputs: {tooffsets: [0, 0], tocarry: []}
  - name: too little room is refused, not overrun
    inputs: {mask: [1, 1], fromoffsets: [0, 2], length: 1, carrylength: 1}
    error: {message: carrylength must be the number of selected elements}
  - name: so is too much
    inputs: {mask: [1, 0], fromoffsets: [0, 2], length: 1, carrylength: 2}
    error: {message: carrylength must be the number of selected elements}
  - name: a reversed list is reported first
    inputs: {mask: [1, 1, 1], fromoffsets: [0, 3, 2], length: 2, carrylength: 0}
    error: {message: offsets must be monotonically increasing, at: 1}
