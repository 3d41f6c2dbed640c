name: awkward_ListArray_localindex
summary: Each element's position within its list.
specializations:
  awkward_ListArray32_localindex_64: {I: int32}
  awkward_ListArrayU32_localindex_64: {I: uint32}
  awkward_ListArray64_localindex_64: {I: int64}
uses: [../../shared/lists.yml]
args:
  toindex: out int64[offsets[length]]
  offsets: in I[length + 1]
  length: int64
requires: |
  assert length >= 0
  assert valid_offsets(offsets)
given: |
  offsets = draw_offsets(I)
  length = len(offsets) - 1
definition: |
  for i in range(length):
      for j in range(offsets[i], offsets[i + 1]):
          toindex[j] = j - offsets[i]
ensures: |
  assert all(counts_from(toindex[offsets[i]:offsets[i + 1]], 0) for i in range(length))
tests:
  - name: numbering restarts in each list
    inputs: {offsets: [0, 3, 3, 5], length: 3}
    outputs: {toindex: [0, 1, 2, 0, 1]}
  - name: positions before the first list are left alone
    inputs: {offsets: [2, 4], length: 1}
    outputs: {toindex: [~, ~, 0, 1]}
