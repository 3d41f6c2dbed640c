name: awkward_ByteMaskedArray_getitem_nextcarry
summary: The valid positions of a byte mask, in order.
symbol: awkward_ByteMaskedArray_getitem_nextcarry_64
uses: [../../shared/missing.yml]
args:
  tocarry: out int64[count_valid(mask, validwhen)]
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
          kept += 1
ensures: |
  assert all(0 <= i < length and byte_valid(mask[i], validwhen) for i in tocarry)
  assert all(tocarry[k - 1] < tocarry[k] for k in range(1, len(tocarry)))
tests:
  - name: any non-zero byte is true
    inputs: {mask: [0, 1, -128, 0, 2], length: 5, validwhen: true}
    outputs: {tocarry: [1, 2, 4]}
  - name: the zeros are valid when validwhen is false
    inputs: {mask: [0, 1, -128, 0, 2], length: 5, validwhen: false}
    outputs: {tocarry: [0, 3]}
