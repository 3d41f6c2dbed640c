name: awkward_UnionArray_simplify_one
summary: Retags the entries of a union that have one tag, and moves their index up by a base.
specializations:
  awkward_UnionArray8_32_simplify_one_to8_64: {T: int8, I: int32}
  awkward_UnionArray8_U32_simplify_one_to8_64: {T: int8, I: uint32}
  awkward_UnionArray8_64_simplify_one_to8_64: {T: int8, I: int64}
  awkward_UnionArray64_64_simplify_one_to8_64: {T: int64, I: int64}
uses: [../../shared/unions.yml]
args:
  totags: out int8[length]
  toindex: out int64[length]
  fromtags: in T[length]
  fromindex: in I[length]
  towhich: int64
  fromwhich: int64
  length: int64
  base: int64
requires: |
  assert length >= 0
given: |
  length = draw_length()
  fromtags, fromwhich = draw_tags(T, length)
  fromindex = draw_index(I, length, below=draw_bound(int64), missing=True)
  towhich, base = draw_int(0, 300), draw_bound(int64)
definition: |
  for i in range(length):
      if fromtags[i] == fromwhich:
          totags[i] = towhich
          toindex[i] = fromindex[i] + base
ensures: |
  chosen = [i for i in range(length) if fromtags[i] == fromwhich]
  assert all(totags[i] % 256 == towhich % 256 for i in chosen)
  assert [toindex[i] - base for i in chosen] == [fromindex[i] for i in chosen]
tests:
  - name: entries with other tags are left alone
    inputs: {fromtags: [2, 0, 2], fromindex: [1, 0, 0], towhich: 1, fromwhich: 2, length: 3,
             base: 7}
    outputs: {totags: [1, ~, 1], toindex: [8, ~, 7]}
  - name: a tag that has wrapped is not found again
    inputs: {fromtags: [-128], fromindex: [0], towhich: 0, fromwhich: 128, length: 1, base: 0}
    outputs: {totags: [~], toindex: [~]}
