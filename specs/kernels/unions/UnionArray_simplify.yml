name: awkward_UnionArray_simplify
summary: Gives a flat tag and index to the entries that reach one content of a nested union.
specializations:
  awkward_UnionArray8_32_simplify8_32_to8_64: {T: int8, Outer: int32, Inner: int32}
  awkward_UnionArray8_32_simplify8_U32_to8_64: {T: int8, Outer: int32, Inner: uint32}
  awkward_UnionArray8_32_simplify8_64_to8_64: {T: int8, Outer: int32, Inner: int64}
  awkward_UnionArray8_U32_simplify8_32_to8_64: {T: int8, Outer: uint32, Inner: int32}
  awkward_UnionArray8_U32_simplify8_U32_to8_64: {T: int8, Outer: uint32, Inner: uint32}
  awkward_UnionArray8_U32_simplify8_64_to8_64: {T: int8, Outer: uint32, Inner: int64}
  awkward_UnionArray8_64_simplify8_32_to8_64: {T: int8, Outer: int64, Inner: int32}
  awkward_UnionArray8_64_simplify8_U32_to8_64: {T: int8, Outer: int64, Inner: uint32}
  awkward_UnionArray8_64_simplify8_64_to8_64: {T: int8, Outer: int64, Inner: int64}
  awkward_UnionArray64_64_simplify8_64_to8_64: {T: int64, Outer: int64, Inner: int64}
uses: [../../shared/unions.yml]
args:
  totags: out int8[length]
  toindex: out int64[length]
  outertags: in T[length]
  outerindex: in Outer[length]
  innertags: in int8[]
  innerindex: in Inner[]
  towhich: int64
  innerwhich: int64
  outerwhich: int64
  length: int64
  base: int64
requires: |
  assert length >= 0
  inner = min(len(innertags), len(innerindex))
  assert all(0 <= outerindex[i] < inner for i in range(length) if outertags[i] == outerwhich)
given: |
  length, inner = draw_length(), 1 + draw_length()
  outertags, outerwhich = draw_tags(T, length)
  innertags, innerwhich = draw_tags(int8, inner)
  # The entries of other contents may hold anything.
  picks, others = draw_index(Outer, length, below=inner), draw_values(Outer, length)
  outerindex = [picks[i] if outertags[i] == outerwhich else others[i] for i in range(length)]
  innerindex = draw_index(Inner, inner, below=draw_bound(int64))
  towhich, base = draw_int(0, 300), draw_bound(int64)
definition: |
  for i in range(length):
      j = outerindex[i]
      if outertags[i] == outerwhich and innertags[j] == innerwhich:
          totags[i] = towhich
          toindex[i] = innerindex[j] + base
ensures: |
  nested = [i for i in range(length) if outertags[i] == outerwhich]
  chosen = [i for i in nested if innertags[outerindex[i]] == innerwhich]
  assert all(totags[i] % 256 == towhich % 256 for i in chosen)
  assert [toindex[i] - base for i in chosen] == [innerindex[outerindex[i]] for i in chosen]
tests:
  - name: both tags must match, and other entries are left alone
    inputs: {outertags: [1, 0, 1, 1], outerindex: [1, 99, 0, 2],
             innertags: [0, 2, 2], innerindex: [0, 4, 3],
             towhich: 5, innerwhich: 2, outerwhich: 1, length: 4, base: 10}
    outputs: {totags: [5, ~, ~, 5], toindex: [14, ~, ~, 13]}
  - name: the sum has 64 bits
    inputs: {outertags: [0], outerindex: [0], innertags: [0], innerindex: [2147483647],
             towhich: 0, innerwhich: 0, outerwhich: 0, length: 1, base: 4294967296}
    outputs: {totags: [0], toindex: [6442450943]}
