name: awkward_index_rpad_and_clip_axis0
summary: An index that cuts an array to `target` elements, or pads it to that many with -1.
symbol: awkward_index_rpad_and_clip_axis0_64
uses: [../../shared/padding.yml]
args:
  toindex: out int64[target]
  target: int64
  length: int64
requires: |
  assert target >= 0 and length >= 0
given: |
  target = draw_length()
  length = draw_bound(int64) if draw_bool() else draw_length(most=target + 1)
definition: |
  for i in range(target):
      toindex[i] = i if i < length else -1
ensures: |
  assert is_padded(toindex, 0, length)
tests:
  - name: a short array is padded
    inputs: {target: 4, length: 2}
    outputs: {toindex: [0, 1, -1, -1]}
  - name: a long array is cut
    inputs: {target: 2, length: 5}
    outputs: {toindex: [0, 1]}
