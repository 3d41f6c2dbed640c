name: awkward_ByteMaskedArray_reduce_next_nonlocal_nextshifts_fromshifts_64
summary: For each valid element of a byte mask, its shift plus the missing elements before it.
uses: [../../shared/missing.yml]
args:
  nextshifts: out int64[count_valid(mask, valid_when)]
  mask: in int8[length]
  length: int64
  valid_when: bool
  shifts: in int64[length]
requires: |
  assert length >= 0
given: |
  length, valid_when = draw_length(), draw_bool()
  mask = draw_mask(int8, length)
  shifts = draw_ints(int64, length, 0, draw_bound(int64))
definition: |
  kept = 0
  for i in range(length):
      if byte_valid(mask[i], valid_when):
          nextshifts[kept] = shifts[i] + i - kept
          kept += 1
ensures: |
  # Packing does not change where a shift takes its element.
  places = [i + shifts[i] for i in valid_positions(mask, valid_when)]
  assert [k + nextshifts[k] for k in range(len(nextshifts))] == places
tests:
  - name: the shifts of missing elements are ignored
    inputs: {mask: [1, 0, -1, 0, 2], length: 5, valid_when: true, shifts: [4, 99, 0, 99, 1]}
    outputs: {nextshifts: [4, 1, 3]}
  - name: with nothing missing the shifts are copied
    inputs: {mask: [0, 0], length: 2, valid_when: false, shifts: [3, 1]}
    outputs: {nextshifts: [3, 1]}
