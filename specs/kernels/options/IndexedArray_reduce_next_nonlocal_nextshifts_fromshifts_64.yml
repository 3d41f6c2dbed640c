name: awkward_IndexedArray_reduce_next_nonlocal_nextshifts_fromshifts_64
summary: For each present entry of an index, its shift plus the missing entries before it.
specializations:
  awkward_IndexedArray32_reduce_next_nonlocal_nextshifts_fromshifts_64: {I: int32}
  awkward_IndexedArrayU32_reduce_next_nonlocal_nextshifts_fromshifts_64: {I: uint32}
  awkward_IndexedArray64_reduce_next_nonlocal_nextshifts_fromshifts_64: {I: int64}
uses: [../../shared/missing.yml]
args:
  nextshifts: out int64[count_present(index)]
  index: in I[length]
  length: int64
  shifts: in int64[length]
requires: |
  assert length >= 0
given: |
  length = draw_length()
  index = draw_option_index(I, length)
  shifts = draw_ints(int64, length, 0, draw_bound(int64))
definition: |
  kept = 0
  for i in range(length):
      if index[i] >= 0:
          nextshifts[kept] = shifts[i] + i - kept
          kept += 1
ensures: |
  # Packing does not change where a shift takes its entry.
  places = [i + shifts[i] for i in present_positions(index)]
  assert [k + nextshifts[k] for k in range(len(nextshifts))] == places
tests:
  - name: the shifts of missing entries are ignored
    inputs: {index: [-1, 0, -3, 6], length: 4, shifts: [99, 5, 99, 0]}
    outputs: {nextshifts: [6, 2]}
  - name: with nothing missing the shifts are copied
    inputs: {index: [1, 0], length: 2, shifts: [3, 1]}
    outputs: {nextshifts: [3, 1]}
