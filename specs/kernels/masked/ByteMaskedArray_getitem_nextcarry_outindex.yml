name: awkward_ByteMaskedArray_getitem_nextcarry_outindex
summary: The valid positions of a byte mask, and an index that puts the gaps back between them.
symbol: awkward_ByteMaskedArray_getitem_nextcarry_outindex_64
uses: [../../shared/missing.yml]
args:
  tocarry: out int64[count_valid(mask, validwhen)]
  outindex: out int64[length]
  mask: in int8[length]
  length: int64
  validwhen: bool
requires: |
  assert length >= 0
given: |
  length, validwhen = draw_length(), draw_bool()
  mask = draw_mask(int8, length)
definition: |
  kept = 0
  for i in range(length):
      if byte_valid(mask[i], validwhen):
          tocarry[kept] = i
          outindex[i] = kept
          kept += 1
      else:
          outindex[i] = -1
ensures: |
  assert numbers_in_order(outindex)
  assert tocarry == present_positions(outindex)
  assert all(byte_valid(mask[i], validwhen) for i in tocarry)
tests:
  - name: valid elements are numbered from 0
    inputs: {mask: [0, -3, 0, 1, 1], length: 5, validwhen: true}
    outputs: {tocarry: [1, 3, 4], outindex: [-1, 0, -1, 1, 2]}
  - name: nothing is valid
    inputs: {mask: [1, 64], length: 2, validwhen: false}
    outputs: {tocarry: [], outindex: [-1, -1]}
