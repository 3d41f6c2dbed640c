name: awkward_IndexedArray_overlay_mask
summary: Copies an index, putting -1 of the index's own type wherever a mask is non-zero.
specializations:
  awkward_IndexedArray32_overlay_mask8_to64: {I: int32}
  awkward_IndexedArrayU32_overlay_mask8_to64: {I: uint32}
  awkward_IndexedArray64_overlay_mask8_to64: {I: int64}
args:
  toindex: out int64[length]
  mask: in int8[length]
  fromindex: in I[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  mask = draw_mask(int8, length)
  fromindex = draw_values(I, length)
definition: |
  for i in range(length):
      toindex[i] = I(-1) if mask[i] != 0 else fromindex[i]
ensures: |
  hidden = highest(uint32) if I == uint32 else -1
  assert all(toindex[i] == hidden for i in range(length) if mask[i] != 0)
  assert all(toindex[i] == fromindex[i] for i in range(length) if mask[i] == 0)
tests:
  - name: an entry that was already negative keeps its value
    inputs: {mask: [0, 1, 0, -128], fromindex: [4, 4, -7, -7], length: 4}
    outputs: {toindex: [4, -1, -7, -1]}
  - name: as in Awkward, an unsigned index gets 2^32 - 1, which does not read as missing
    types: {I: uint32}
    inputs: {mask: [1, 0], fromindex: [0, 1], length: 2}
    outputs: {toindex: [4294967295, 1]}
