name: awkward_IndexedArray_simplify
summary: Composes an index of an index into one.
specializations:
  awkward_IndexedArray32_simplify32_to64: {Outer: int32, Inner: int32}
  awkward_IndexedArray32_simplifyU32_to64: {Outer: int32, Inner: uint32}
  awkward_IndexedArray32_simplify64_to64: {Outer: int32, Inner: int64}
  awkward_IndexedArrayU32_simplify32_to64: {Outer: uint32, Inner: int32}
  awkward_IndexedArrayU32_simplifyU32_to64: {Outer: uint32, Inner: uint32}
  awkward_IndexedArrayU32_simplify64_to64: {Outer: uint32, Inner: int64}
  awkward_IndexedArray64_simplify32_to64: {Outer: int64, Inner: int32}
  awkward_IndexedArray64_simplifyU32_to64: {Outer: int64, Inner: uint32}
  awkward_IndexedArray64_simplify64_to64: {Outer: int64, Inner: int64}
uses: [../../shared/missing.yml]
args:
  toindex: out int64[outerlength]
  outerindex: in Outer[outerlength]
  outerlength: int64
  innerindex: in Inner[innerlength]
  innerlength: int64
requires: |
  assert outerlength >= 0 and innerlength >= 0
given: |
  outerlength, innerlength = draw_length(), draw_length()
  outerindex = draw_index(Outer, outerlength, below=innerlength, missing=True, faulty=True)
  innerindex = draw_values(Inner, innerlength)
definition: |
  for i in range(outerlength):
      j = outerindex[i]
      if j >= innerlength:
          fail("index out of range", at=i, attempt=j)
      toindex[i] = innerindex[j] if j >= 0 else -1
ensures: |
  reached = [innerindex[j] for j in outerindex if j >= 0]
  assert [toindex[i] for i in present_positions(outerindex)] == reached
  assert all(toindex[i] == -1 for i in range(outerlength) if outerindex[i] < 0)
tests:
  - name: the outer index picks from the inner one
    inputs: {outerindex: [2, 0, 2], outerlength: 3, innerindex: [7, 8, 9], innerlength: 3}
    outputs: {toindex: [9, 7, 9]}
  - name: an outer negative becomes -1, and an inner one keeps its value
    inputs: {outerindex: [-5, 1], outerlength: 2, innerindex: [0, -5], innerlength: 2}
    outputs: {toindex: [-1, -5]}
  - name: the inner length is one too far
    inputs: {outerindex: [1, 2], outerlength: 2, innerindex: [0, 0], innerlength: 2}
    error: {message: index out of range, at: 1, attempt: 2}
