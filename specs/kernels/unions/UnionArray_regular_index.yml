name: awkward_UnionArray_regular_index
summary: Numbers each entry of a union among those with its tag, and counts each tag.
specializations:
  awkward_UnionArray8_32_regular_index: {T: int8, I: int32}
  awkward_UnionArray8_U32_regular_index: {T: int8, I: uint32}
  awkward_UnionArray8_64_regular_index: {T: int8, I: int64}
  awkward_UnionArray64_32_regular_index: {T: int64, I: int32}
  awkward_UnionArray64_U32_regular_index: {T: int64, I: uint32}
  awkward_UnionArray64_64_regular_index: {T: int64, I: int64}
args:
  toindex: out I[length]
  current: out I[size]
  size: int64
  fromtags: in T[length]
  length: int64
requires: |
  assert length >= 0 and size >= 0
  assert all(0 <= tag < size for tag in fromtags)
given: |
  length = draw_length()
  size = draw_int(1, 128) if draw_bool() else 1 + draw_length()
  fromtags = draw_index(T, length, below=size)
definition: |
  for tag in range(size):
      current[tag] = 0
  for i in range(length):
      toindex[i] = current[fromtags[i]]
      current[fromtags[i]] += 1
ensures: |
  # Grouped by tag, the index counts from 0 in each group, up to that tag's total.
  order = sorted(range(length), key=lambda i: fromtags[i])
  assert sum(current) == length
  assert [fromtags[i] for i in order] == [tag for tag in range(size) for k in range(current[tag])]
  assert [toindex[i] for i in order] == [k for tag in range(size) for k in range(current[tag])]
tests:
  - name: each tag has its own count
    inputs: {size: 2, fromtags: [1, 0, 1, 1, 0], length: 5}
    outputs: {toindex: [0, 0, 1, 2, 1], current: [2, 3]}
  - name: a tag that never occurs counts 0
    inputs: {size: 4, fromtags: [2, 2], length: 2}
    outputs: {toindex: [0, 1], current: [0, 0, 2, 0]}
