name: awkward_index_rpad_and_clip_axis1
summary: The starts and stops of `length` consecutive lists of `target` elements.
symbol: awkward_index_rpad_and_clip_axis1_64
uses: [../../shared/regular.yml]
args:
  tostarts: out int64[length]
  tostops: out int64[length]
  target: int64
  length: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  target = draw_row_size() - draw_int(0, 2)
definition: |
  for i in range(length):
      tostarts[i] = i * target
      tostops[i] = (i + 1) * target
ensures: |
  assert length == 0 or (tostarts[0] == 0 and tostarts[1:] == tostops[:length - 1])
  assert all(n == target for n in range_lengths(tostarts, tostops))
tests:
  - name: each list starts where the last stopped
    inputs: {target: 4, length: 3}
    outputs: {tostarts: [0, 4, 8], tostops: [4, 8, 12]}
  - name: a negative target is not refused
    inputs: {target: -2, length: 2}
    outputs: {tostarts: [0, -2], tostops: [-2, -4]}
