name: awkward_IndexedOptionArray_rpad_and_clip_mask_axis1
summary: Numbers the zero bytes of a mask from 0, and gives -1 for the others.
symbol: awkward_IndexedOptionArray_rpad_and_clip_mask_axis1_64
uses: [../../shared/missing.yml]
args:
  toindex: out int64[length]
  frommask: in int8[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  frommask = draw_mask(int8, length)
definition: |
  kept = 0
  for i in range(length):
      if frommask[i] == 0:
          toindex[i] = kept
          kept += 1
      else:
          toindex[i] = -1
ensures: |
  assert numbers_in_order(toindex)
  assert present_positions(toindex) == valid_positions(frommask, False)
tests:
  - name: any non-zero byte is missing
    inputs: {frommask: [1, 0, -128, 0, 0], length: 5}
    outputs: {toindex: [-1, 0, -1, 1, 2]}
  - name: everything is missing
    inputs: {frommask: [2, 1], length: 2}
    outputs: {toindex: [-1, -1]}
