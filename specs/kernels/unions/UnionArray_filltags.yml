name: awkward_UnionArray_filltags
summary: Copies a union's tags into part of a longer array, moving them up by a base.
symbol: awkward_UnionArray_filltags_to8_from8
args:
  totags: out int8[totagsoffset + length]
  totagsoffset: int64
  fromtags: in int8[length]
  length: int64
  base: int64
requires: |
  assert totagsoffset >= 0 and length >= 0
given: |
  length, totagsoffset, base = draw_length(), draw_length(), draw_int(0, 300)
  fromtags = draw_values(int8, length)
definition: |
  for i in range(length):
      totags[totagsoffset + i] = fromtags[i] + base
ensures: |
  filled = totags[totagsoffset:]
  assert all((filled[i] - fromtags[i]) % 256 == base % 256 for i in range(length))
tests:
  - name: the front is left alone
    inputs: {totagsoffset: 1, fromtags: [1, 0, 2], length: 3, base: 3}
    outputs: {totags: [~, 4, 3, 5]}
  - name: a tag past 127 wraps
    inputs: {totagsoffset: 0, fromtags: [0, 1], length: 2, base: 127}
    outputs: {totags: [127, -128]}
