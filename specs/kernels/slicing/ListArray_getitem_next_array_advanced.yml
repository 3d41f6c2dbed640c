name: awkward_ListArray_getitem_next_array_advanced
summary: The position that each list's own subscript selects, when several index arrays move together.
specializations:
  awkward_ListArray32_getitem_next_array_advanced_64: {I: int32}
  awkward_ListArrayU32_getitem_next_array_advanced_64: {I: uint32}
  awkward_ListArray64_getitem_next_array_advanced_64: {I: int64}
uses: [../../shared/slices.yml]
args:
  tocarry: out int64[lenstarts]
  toadvanced: out int64[lenstarts]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  fromarray: in int64[]
  fromadvanced: in int64[lenstarts]
  lenstarts: int64
  lencontent: int64
requires: |
  assert lenstarts >= 0
  assert lengths_fit(I, fromstarts, fromstops)
  assert all(0 <= k < len(fromarray) for k in fromadvanced)
given: |
  fromstarts, fromstops, lencontent, below = draw_ranges_to_subscript(I)
  lenstarts = len(fromstarts)
  fromarray = draw_index(int64, 1 + draw_length(most=lenstarts), below, wrap=True, faulty=True)
  fromadvanced = draw_index(int64, lenstarts, below=len(fromarray))
definition: |
  for i in range(lenstarts):
      length = fromstops[i] - fromstarts[i]
      x = fromarray[fromadvanced[i]]
      if fromstops[i] < fromstarts[i]:
          fail("stops[i] < starts[i]", at=i)
      if length != 0 and fromstops[i] > lencontent:
          fail("stops[i] > len(content)", at=i)
      if not -length <= x < length:
          fail("index out of range", at=i, attempt=x)
      tocarry[i] = fromstarts[i] + from_start(x, length)
      toadvanced[i] = i
ensures: |
  assert counts_from(toadvanced, 0)
  for i in range(lenstarts):
      p, x = tocarry[i], fromarray[fromadvanced[i]]
      assert fromstarts[i] <= p < fromstops[i] <= lencontent
      assert x == p - fromstarts[i] or x == p - fromstops[i]
tests:
  - name: toadvanced numbers the lists, whatever fromadvanced holds
    inputs: {fromstarts: [4, 0, 2], fromstops: [7, 2, 4], fromarray: [0, -1],
             fromadvanced: [1, 1, 0], lenstarts: 3, lencontent: 7}
    outputs: {tocarry: [6, 1, 2], toadvanced: [0, 1, 2]}
  - name: a subscript need only suit the lists that use it
    inputs: {fromstarts: [0, 3, 3], fromstops: [3, 4, 4], fromarray: [2, 0],
             fromadvanced: [0, 1, 0], lenstarts: 3, lencontent: 4}
    error: {message: index out of range, at: 2, attempt: 2}
