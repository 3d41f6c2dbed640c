name: awkward_IndexedArray_reduce_next_nonlocal_nextshifts_64
summary: For each present entry of an index, how many missing ones come before it.
specializations:
  awkward_IndexedArray32_reduce_next_nonlocal_nextshifts_64: {I: int32}
  awkward_IndexedArrayU32_reduce_next_nonlocal_nextshifts_64: {I: uint32}
  awkward_IndexedArray64_reduce_next_nonlocal_nextshifts_64: {I: int64}
uses: [../../shared/missing.yml]
args:
  nextshifts: out int64[count_present(index)]
  index: in I[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  index = draw_option_index(I, length)
definition: |
  kept = 0
  for i in range(length):
      if index[i] >= 0:
          nextshifts[kept] = i - kept
          kept += 1
ensures: |
  # Shifting each packed entry puts it back where it was.
  assert [k + nextshifts[k] for k in range(len(nextshifts))] == present_positions(index)
tests:
  - name: the count is never reset
    inputs: {index: [-1, 0, 8, -2, -1, 3, -1], length: 7}
    outputs: {nextshifts: [1, 1, 3]}
  - name: with nothing missing nothing shifts
    inputs: {index: [5, 0], length: 2}
    outputs: {nextshifts: [0, 0]}
