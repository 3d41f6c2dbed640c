name: awkward_ByteMaskedArray_toIndexedOptionArray
summary: Turns a byte mask into an index that holds each valid position, and -1 elsewhere.
symbol: awkward_ByteMaskedArray_toIndexedOptionArray64
uses: [../../shared/missing.yml]
args:
  toindex: out int64[length]
  mask: in int8[length]
  length: int64
  validwhen: bool
requires: |
  assert length >= 0
given: |
  length, validwhen = draw_length(), draw_bool()
  mask = draw_mask(int8, length)
definition: |
  for i in range(length):
      toindex[i] = i if byte_valid(mask[i], validwhen) else -1
ensures: |
  assert [x for x in toindex if x != -1] == valid_positions(mask, validwhen)
  assert all(toindex[x] == x for x in toindex if x != -1)
tests:
  - name: valid elements keep their positions
    inputs: {mask: [0, 1, 0, -2], length: 4, validwhen: true}
    outputs: {toindex: [-1, 1, -1, 3]}
  - name: the zeros are valid when validwhen is false
    inputs: {mask: [0, 1, 0, -2], length: 4, validwhen: false}
    outputs: {toindex: [0, -1, 2, -1]}
