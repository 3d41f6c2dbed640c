name: awkward_UnionArray_validity
summary: Checks that each entry of a union names a content, and an element inside it.
specializations:
  awkward_UnionArray8_32_validity: {I: int32}
  awkward_UnionArray8_U32_validity: {I: uint32}
  awkward_UnionArray8_64_validity: {I: int64}
args:
  tags: in int8[length]
  index: in I[length]
  length: int64
  numcontents: int64
  lencontents: in int64[numcontents if length > 0 else 0]
requires: |
  assert length >= 0 and numcontents >= 0
given: |
  length, numcontents = draw_length(), draw_int(0, 128)
  lencontents = draw_ints(int64, numcontents, 1 - draw_bool(), 1 + draw_bound(int64))
  tags = draw_index(int8, length, below=numcontents, faulty=True)
  bounds = [lencontents[tag] if 0 <= tag < numcontents else 1 for tag in tags]
  index = draw_index_each(I, bounds, faulty=True)
definition: |
  for i in range(length):
      if tags[i] < 0:
          fail("tags[i] < 0", at=i)
      if index[i] < 0:
          fail("index[i] < 0", at=i)
      if tags[i] >= numcontents:
          fail("tags[i] >= len(contents)", at=i)
      if index[i] >= lencontents[tags[i]]:
          fail("index[i] >= len(content[tags[i]])", at=i)
ensures: |
  assert all(0 <= tag < numcontents for tag in tags)
  assert all(0 <= index[i] < lencontents[tags[i]] for i in range(length))
tests:
  - name: each content has its own length
    inputs: {tags: [1, 0], index: [4, 0], length: 2, numcontents: 2, lencontents: [1, 5]}
    outputs: {}
  - name: a negative tag is reported before a negative index
    inputs: {tags: [0, -1], index: [0, -1], length: 2, numcontents: 1, lencontents: [1]}
    error: {message: "tags[i] < 0", at: 1}
  - name: a negative index is reported before a tag that is too large
    inputs: {tags: [1], index: [-1], length: 1, numcontents: 1, lencontents: [1]}
    error: {message: "index[i] < 0", at: 0}
  - name: the number of contents is not a tag
    inputs: {tags: [1], index: [0], length: 1, numcontents: 1, lencontents: [1]}
    error: {message: "tags[i] >= len(contents)", at: 0}
  - name: an earlier entry's fault wins, whatever its kind
    inputs: {tags: [0, -1], index: [1, 0], length: 2, numcontents: 2, lencontents: [1, 5]}
    error: {message: "index[i] >= len(content[tags[i]])", at: 0}
