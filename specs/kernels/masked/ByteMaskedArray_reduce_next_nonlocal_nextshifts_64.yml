name: awkward_ByteMaskedArray_reduce_next_nonlocal_nextshifts_64
summary: For each valid element of a byte mask, how many missing ones come before it.
uses: [../../shared/missing.yml]
args:
  nextshifts: out int64[count_valid(mask, valid_when)]
  mask: in int8[length]
  length: int64
  valid_when: bool
requires: |
  assert length >= 0
given: |
  length, valid_when = draw_length(), draw_bool()
  mask = draw_mask(int8, length)
definition: |
  kept = 0
  for i in range(length):
      if byte_valid(mask[i], valid_when):
          nextshifts[kept] = i - kept
          kept += 1
ensures: |
  # Shifting each packed element puts it back where it was.
  assert [k + nextshifts[k] for k in range(len(nextshifts))] == valid_positions(mask, valid_when)
tests:
  - name: the count is never reset
    inputs: {mask: [1, 0, 0, -1, 0, 2, 0], length: 7, valid_when: true}
    outputs: {nextshifts: [0, 2, 3]}
  - name: the zeros are valid when valid_when is false
    inputs: {mask: [9, 0, 0], length: 3, valid_when: false}
    outputs: {nextshifts: [1, 1]}
