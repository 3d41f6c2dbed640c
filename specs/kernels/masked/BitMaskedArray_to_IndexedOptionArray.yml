name: awkward_BitMaskedArray_to_IndexedOptionArray
summary: Unpacks a bit mask into an index that holds each valid position, and -1 elsewhere.
symbol: awkward_BitMaskedArray_to_IndexedOptionArray64
uses: [../../shared/missing.yml]
args:
  toindex: out int64[8 * bitmasklength]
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
      toindex[p] = p if bit_valid(frombitmask, p, validwhen, lsb_order) else -1
ensures: |
  assert all(toindex[p] == p or toindex[p] == -1 for p in range(len(toindex)))
  set_bits = [(x >= 0) == validwhen for x in toindex]
  for i in range(bitmasklength):
      assert frombitmask[i] == packed(set_bits[8 * i:8 * i + 8], lsb_order)
tests:
  - name: lowest bit first, and positions run on into the next byte
    inputs: {frombitmask: [5, 2], bitmasklength: 2, validwhen: true, lsb_order: true}
    outputs: {toindex: [0, -1, 2, {repeat: -1, times: 6}, 9, {repeat: -1, times: 6}]}
  - name: highest bit first, and a clear bit is valid
    inputs: {frombitmask: [161], bitmasklength: 1, validwhen: false, lsb_order: false}
    outputs: {toindex: [-1, 1, -1, 3, 4, 5, 6, -1]}
