name: awkward_ByteMaskedArray_reduce_next_64
summary: Drops the missing elements from each list, and gives an index that puts them back.
uses: [../../shared/lists.yml, ../../shared/missing.yml]
args:
  nextcarry: out int64[count_valid(mask[offsets[0]:], validwhen)]
  nextoffsets: out int64[outlength + 1]
  outindex: out int64[offsets[outlength]]
  mask: in int8[offsets[outlength]]
  offsets: in int64[outlength + 1]
  outlength: int64
  validwhen: bool
requires: |
  assert outlength >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(int64)
  outlength, validwhen = len(offsets) - 1, draw_bool()
  mask = draw_mask(int8, offsets[outlength])
definition: |
  kept = 0
  nextoffsets[0] = 0
  for b in range(outlength):
      for i in range(offsets[b], offsets[b + 1]):
          if byte_valid(mask[i], validwhen):
              nextcarry[kept] = i
              outindex[i] = kept
              kept += 1
          else:
              outindex[i] = -1
      nextoffsets[b + 1] = kept
ensures: |
  assert numbers_in_order(outindex[offsets[0]:])
  assert nextoffsets[0] == 0 and nextoffsets[outlength] == len(nextcarry)
  for b in range(outlength):
      for k in range(nextoffsets[b], nextoffsets[b + 1]):
          i = nextcarry[k]
          assert offsets[b] <= i < offsets[b + 1]
          assert byte_valid(mask[i], validwhen) and outindex[i] == k
tests:
  - name: a list may be empty before or after
    inputs: {mask: [1, 0, -1, 0, 5], offsets: [0, 3, 3, 4, 5], outlength: 4, validwhen: true}
    outputs: {nextcarry: [0, 2, 4], nextoffsets: [0, 2, 2, 2, 3], outindex: [0, -1, 1, -1, 2]}
  - name: positions are absolute, and those before the first list are left alone
    inputs: {mask: [0, 0, 1, 0], offsets: [2, 4], outlength: 1, validwhen: false}
    outputs: {nextcarry: [3], nextoffsets: [0, 1], outindex: [~, ~, -1, 0]}
  - name: no lists
    inputs: {mask: [], offsets: [0], outlength: 0, validwhen: true}
    outputs: {nextcarry: [], nextoffsets: [0], outindex: []}
