name: awkward_ListArray_getitem_jagged_expand
summary: Repeats one jagged slice for every list, each of which must have an element for each of its rows.
specializations:
  awkward_ListArray32_getitem_jagged_expand_64: {I: int32}
  awkward_ListArrayU32_getitem_jagged_expand_64: {I: uint32}
  awkward_ListArray64_getitem_jagged_expand_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  multistarts: out int64[length * jaggedsize]
  multistops: out int64[length * jaggedsize]
  singleoffsets: in int64[offsets_read(jaggedsize)]
  tocarry: out int64[length * jaggedsize]
  fromstarts: in I[length]
  fromstops: in I[length]
  jaggedsize: int64
  length: int64
requires: |
  assert length >= 0 and jaggedsize >= 0
  assert lengths_fit(I, fromstarts, fromstops)
given: |
  length, jaggedsize = draw_grid()
  singleoffsets = draw_offsets(int64, lists=jaggedsize, vast=True)
  fromstarts, fromstops, content = draw_ranges(
      I, lists=length, shortest=jaggedsize, longest=jaggedsize, faulty=True, far=True)
  for i in draw_spots(length):
      fromstarts[i], fromstops[i] = 1, jaggedsize + 2 * draw_bool()
definition: |
  for i in range(length):
      if fromstops[i] < fromstarts[i]:
          fail("stops[i] < starts[i]", at=i)
      if fromstops[i] - fromstarts[i] != jaggedsize:
          fail("cannot fit jagged slice into nested list", at=i)
      for j in range(jaggedsize):
          multistarts[i * jaggedsize + j] = singleoffsets[j]
          multistops[i * jaggedsize + j] = singleoffsets[j + 1]
          tocarry[i * jaggedsize + j] = fromstarts[i] + j
ensures: |
  for i in range(length):
      first, stop = i * jaggedsize, (i + 1) * jaggedsize
      assert multistarts[first:stop] == singleoffsets[:jaggedsize]
      assert multistops[first:stop] == singleoffsets[1:]
      assert tocarry[first:stop] == [p for p in range(fromstarts[i], fromstops[i])]
tests:
  - name: each list gets a copy of the slice
    inputs: {singleoffsets: [1, 4, 6], fromstarts: [7, 0], fromstops: [9, 2], jaggedsize: 2,
             length: 2}
    outputs: {multistarts: [1, 4, 1, 4], multistops: [4, 6, 4, 6], tocarry: [7, 8, 0, 1]}
  - name: a slice with no rows still checks the lists
    inputs: {singleoffsets: [0], fromstarts: [3, 3], fromstops: [3, 4], jaggedsize: 0, length: 2}
    error: {message: cannot fit jagged slice into nested list, at: 1}
  - name: a reversed list has its own message
    inputs: {singleoffsets: [0, 1], fromstarts: [3], fromstops: [2], jaggedsize: 1, length: 1}
    error: {message: "stops[i] < starts[i]", at: 0}
