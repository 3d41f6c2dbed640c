name: awkward_ByteMaskedArray_overlay_mask
summary: Joins two byte masks into one that is non-zero where either says missing.
symbol: awkward_ByteMaskedArray_overlay_mask8
uses: [../../shared/missing.yml]
args:
  tomask: out int8[length]
  theirmask: in int8[length]  # non-zero is missing, whatever validwhen is
  mymask: in int8[length]
  length: int64
  validwhen: bool
requires: |
  assert length >= 0
given: |
  length, validwhen = draw_length(), draw_bool()
  theirmask = draw_mask(int8, length)
  mymask = draw_mask(int8, length)
definition: |
  for i in range(length):
      tomask[i] = theirmask[i] | int64(not byte_valid(mymask[i], validwhen))
ensures: |
  for i in range(length):
      assert (tomask[i] == 0) == (theirmask[i] == 0 and byte_valid(mymask[i], validwhen))
      assert tomask[i] // 2 == theirmask[i] // 2
tests:
  - name: only an element that both masks keep is valid
    inputs: {theirmask: [0, 0, 1, 1], mymask: [0, 7, 0, 7], length: 4, validwhen: true}
    outputs: {tomask: [1, 0, 1, 1]}
  - name: the result is a bitwise or, not 0 or 1
    inputs: {theirmask: [2, 2, -128, -128], mymask: [0, 1, 0, -1], length: 4, validwhen: false}
    outputs: {tomask: [2, 3, -128, -127]}
