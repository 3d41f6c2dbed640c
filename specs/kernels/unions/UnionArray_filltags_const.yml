name: awkward_UnionArray_filltags_const
summary: Fills part of a union's tags with one tag.
symbol: awkward_UnionArray_filltags_to8_const
args:
  totags: out int8[totagsoffset + length]
  totagsoffset: int64
  length: int64
  base: int64
requires: |
  assert totagsoffset >= 0 and length >= 0
given: |
  length, totagsoffset, base = draw_length(), draw_length(), draw_int(0, 300)
definition: |
  for i in range(length):
      totags[totagsoffset + i] = base
ensures: |
  assert all(tag % 256 == base % 256 for tag in totags[totagsoffset:])
tests:
  - name: the front is left alone
    inputs: {totagsoffset: 1, length: 2, base: 4}
    outputs: {totags: [~, 4, 4]}
  - name: a tag past 127 wraps
    inputs: {totagsoffset: 0, length: 1, base: 129}
    outputs: {totags: [-127]}
