name: awkward_UnionArray_project
summary: The index entries of a union that have one tag, and how many they are.
specializations:
  awkward_UnionArray8_32_project_64: {I: int32}
  awkward_UnionArray8_U32_project_64: {I: uint32}
  awkward_UnionArray8_64_project_64: {I: int64}
uses: [../../shared/unions.yml]
args:
  lenout: out int64[1]
  tocarry: out int64[sum(tag == which for tag in fromtags)]
  fromtags: in int8[length]
  fromindex: in I[length]
  length: int64
  which: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  fromtags, which = draw_tags(int8, length)
  fromindex = draw_values(I, length)
definition: |
  kept = 0
  for i in range(length):
      if fromtags[i] == which:
          tocarry[kept] = fromindex[i]
          kept += 1
  lenout[0] = kept
ensures: |
  assert lenout[0] == len(tocarry)
  assert tocarry == [fromindex[i] for i in range(length) if fromtags[i] == which]
tests:
  - name: entries keep their order
    inputs: {fromtags: [1, 0, 1, 2], fromindex: [5, 6, 3, 8], length: 4, which: 1}
    outputs: {lenout: [2], tocarry: [5, 3]}
  - name: the tag is compared in 64 bits
    inputs: {fromtags: [1], fromindex: [0], length: 1, which: 257}
    outputs: {lenout: [0], tocarry: []}
