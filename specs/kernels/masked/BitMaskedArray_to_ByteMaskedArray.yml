name: awkward_BitMaskedArray_to_ByteMaskedArray
summary: Unpacks a bit mask into bytes, where 1 means missing.
uses: [../../shared/missing.yml]
args:
  tobytemask: out int8[8 * bitmasklength]
  frombitmask: in uint8[bitmasklength]
  bitmasklength: int64
  validwhen: bool
  lsb_order: bool
requires: |
  assert bitmasklength >= 0
given: |
  bitmasklength = draw_length()
  frombitmask = draw_values(uint8, bitmasklength)
  validwhen, lsb_order = draw_bool(), draw_bool()
definition: |
  for p in range(8 * bitmasklength):
      tobytemask[p] = not bit_valid(frombitmask, p, validwhen, lsb_order)
ensures: |
  assert all(0 <= flag <= 1 for flag in tobytemask)
  for i in range(bitmasklength):
      missing = packed(tobytemask[8 * i:8 * i + 8], lsb_order)
      assert frombitmask[i] == (255 - missing if validwhen else missing)
tests:
  - name: lowest bit first, and a set bit is missing
    inputs: {frombitmask: [3, 128], bitmasklength: 2, validwhen: false, lsb_order: true}
    outputs: {tobytemask: [1, 1, {repeat: 0, times: 13}, 1]}
  - name: highest bit first, and a set bit is valid
    inputs: {frombitmask: [161], bitmasklength: 1, validwhen: true, lsb_order: false}
    outputs: {tobytemask: [0, 1, 0, 1, 1, 1, 1, 0]}
