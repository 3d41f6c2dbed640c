name: awkward_UnionArray_regular_index_getsize
summary: How many contents a union's tags call for, which is at least one.
specializations:
  awkward_UnionArray8_regular_index_getsize: {T: int8}
  awkward_UnionArray64_regular_index_getsize: {T: int64}
args:
  size: out int64[1]
  fromtags: in T[length]
  length: int64
requires: |
  assert length >= 0
  assert all(tag < highest(int64) for tag in fromtags)
given: |
  length = draw_length()
  fromtags = [min(tag, highest(int64) - 1) for tag in draw_values(T, length)]
definition: |
  size[0] = 1 + max(0, max(fromtags, default=0))
ensures: |
  assert size[0] >= 1 and all(tag < size[0] for tag in fromtags)
  assert size[0] == 1 or any(tag == size[0] - 1 for tag in fromtags)
tests:
  - name: the largest int8 tag does not wrap
    inputs: {fromtags: [0, 127, 3], length: 3}
    outputs: {size: [128]}
  - name: negative tags are ignored
    inputs: {fromtags: [-4, -2], length: 2}
    outputs: {size: [1]}
  - name: no tags
    inputs: {fromtags: [], length: 0}
    outputs: {size: [1]}
equivalent_mutants:
  'max(..., default=0) -> max(..., default=-1)': the outer max raises it to 0
