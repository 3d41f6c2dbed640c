name: awkward_MaskedArray_getitem_next_jagged_project
summary: Keeps the starts and stops of the lists whose index entry is present.
specializations:
  awkward_MaskedArray32_getitem_next_jagged_project: {I: int32}
  awkward_MaskedArrayU32_getitem_next_jagged_project: {I: uint32}
  awkward_MaskedArray64_getitem_next_jagged_project: {I: int64}
uses: [../../shared/missing.yml]
args:
  index: in I[length]  # only the signs matter
  starts_in: in int64[length]
  stops_in: in int64[length]
  starts_out: out int64[count_present(index)]
  stops_out: out int64[count_present(index)]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  index = draw_option_index(I, length)
  starts_in = draw_values(int64, length)
  stops_in = draw_values(int64, length)
definition: |
  kept = 0
  for i in range(length):
      if index[i] >= 0:
          starts_out[kept] = starts_in[i]
          stops_out[kept] = stops_in[i]
          kept += 1
ensures: |
  present = present_positions(index)
  assert starts_out == [starts_in[i] for i in present]
  assert stops_out == [stops_in[i] for i in present]
tests:
  - name: the lists of missing entries are dropped
    inputs: {index: [0, -1, 9, -3], starts_in: [0, 2, 2, 7], stops_in: [2, 2, 7, 8], length: 4}
    outputs: {starts_out: [0, 2], stops_out: [2, 7]}
  - name: ranges are copied without being checked
    inputs: {index: [1, 0], starts_in: [5, -2], stops_in: [3, -2], length: 2}
    outputs: {starts_out: [5, -2], stops_out: [3, -2]}
