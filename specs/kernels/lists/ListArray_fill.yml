name: awkward_ListArray_fill
summary: Copies starts and stops into part of longer arrays, adding a base to each.
specializations:
  awkward_ListArray_fill_to64_from32: {I: int32}
  awkward_ListArray_fill_to64_fromU32: {I: uint32}
  awkward_ListArray_fill_to64_from64: {I: int64}
uses: [../../shared/lists.yml]
args:
  tostarts: out int64[tostartsoffset + length]
  tostartsoffset: int64
  tostops: out int64[tostopsoffset + length]
  tostopsoffset: int64
  fromstarts: in I[length]
  fromstops: in I[length]
  length: int64
  base: int64
requires: |
  assert length >= 0 and tostartsoffset >= 0 and tostopsoffset >= 0
given: |
  fromstarts, fromstops, content = draw_ranges(I, faulty=True, vast=True)
  length = len(fromstarts)
  tostartsoffset, tostopsoffset = draw_int(0, 40), draw_int(0, 40)
  base = draw_bound(int64)
definition: |
  for i in range(length):
      tostarts[tostartsoffset + i] = fromstarts[i] + base
      tostops[tostopsoffset + i] = fromstops[i] + base
ensures: |
  starts, stops = tostarts[tostartsoffset:], tostops[tostopsoffset:]
  assert range_lengths(starts, stops) == range_lengths(fromstarts, fromstops)
  assert all(shift == base for shift in range_lengths(fromstarts, starts))
tests:
  - name: each output has its own offset, and what precedes it is left alone
    inputs: {tostartsoffset: 1, tostopsoffset: 2, fromstarts: [0, 3], fromstops: [3, 3], length: 2,
             base: 10}
    outputs: {tostarts: [~, 10, 13], tostops: [~, ~, 13, 13]}
  - name: the sums are not kept in the index type
    inputs: {tostartsoffset: 0, tostopsoffset: 0, fromstarts: [1], fromstops: [2], length: 1,
             base: 4294967295}
    outputs: {tostarts: [4294967296], tostops: [4294967297]}
