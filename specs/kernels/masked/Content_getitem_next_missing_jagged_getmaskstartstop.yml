name: awkward_Content_getitem_next_missing_jagged_getmaskstartstop
summary: Deals lists out to the present entries of an index; a missing entry gets an empty list.
uses: [../../shared/missing.yml]
args:
  index_in: in int64[length]  # only the signs matter
  offsets_in: in int64[count_present(index_in) + 1 if length > 0 else 0]
  mask_out: out int64[length]
  starts_out: out int64[length]
  stops_out: out int64[length]
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  index_in = draw_option_index(int64, length)
  offsets_in = draw_offsets(int64, lists=count_present(index_in), far=True, vast=True)
definition: |
  dealt = 0
  for i in range(length):
      starts_out[i] = offsets_in[dealt]
      if index_in[i] >= 0:
          mask_out[i] = i
          dealt += 1
      else:
          mask_out[i] = -1
      stops_out[i] = offsets_in[dealt]
ensures: |
  present = present_positions(index_in)
  assert [x for x in mask_out if x != -1] == present
  assert [stops_out[i] for i in present] == offsets_in[1:]
  for i in range(length):
      assert starts_out[i] == (stops_out[i - 1] if i > 0 else offsets_in[0])
      assert index_in[i] >= 0 or (mask_out[i] == -1 and starts_out[i] == stops_out[i])
tests:
  - name: a missing entry's empty list lies at the current boundary
    inputs: {index_in: [-1, 0, -4, 1, -1], offsets_in: [2, 5, 9], length: 5}
    outputs: {mask_out: [-1, 1, -1, 3, -1], starts_out: [2, 2, 5, 5, 9], stops_out: [2, 5, 5, 9, 9]}
  - name: lists go out in order, whatever the entries say
    inputs: {index_in: [7, 0], offsets_in: [0, 1, 3], length: 2}
    outputs: {mask_out: [0, 1], starts_out: [0, 1], stops_out: [1, 3]}
