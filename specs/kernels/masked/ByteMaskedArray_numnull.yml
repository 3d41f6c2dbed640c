name: awkward_ByteMaskedArray_numnull
summary: How many elements a byte mask marks as missing.
uses: [../../shared/missing.yml]
args:
  numnull: out int64[1]
  mask: in int8[length]
  length: int64
  validwhen: bool
requires: |
  assert length >= 0
given: |
  length, validwhen = draw_length(), draw_bool()
  mask = draw_mask(int8, length)
definition: |
  numnull[0] = sum(not byte_valid(byte, validwhen) for byte in mask)
ensures: |
  zeros = len([byte for byte in mask if byte == 0])
  assert numnull[0] == (zeros if validwhen else length - zeros)
tests:
  - name: any non-zero byte is true
    inputs: {mask: [0, 1, -1, 16], length: 4, validwhen: false}
    outputs: {numnull: [3]}
  - name: the zeros are missing when validwhen is true
    inputs: {mask: [0, 1, -1, 16], length: 4, validwhen: true}
    outputs: {numnull: [1]}
  - name: an empty mask still writes its count
    inputs: {mask: [], length: 0, validwhen: true}
    outputs: {numnull: [0]}
