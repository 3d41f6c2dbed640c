name: awkward_ListArray_getitem_next_array
summary: The positions that one array of subscripts selects from every list, for `array[:, subscripts]`.
specializations:
  awkward_ListArray32_getitem_next_array_64: {I: int32}
  awkward_ListArrayU32_getitem_next_array_64: {I: uint32}
  awkward_ListArray64_getitem_next_array_64: {I: int64}
uses: [../../shared/slices.yml]
args:
  tocarry: out int64[lenstarts * lenarray]
  toadvanced: out int64[lenstarts * lenarray]
  fromstarts: in I[lenstarts]
  fromstops: in I[lenstarts]
  fromarray: in int64[lenarray]
  lenstarts: int64
  lenarray: int64
  lencontent: int64
requires: |
  assert lenstarts >= 0 and lenarray >= 0
  assert lengths_fit(I, fromstarts, fromstops)
given: |
  lenstarts, lenarray = draw_grid()
  fromstarts, fromstops, lencontent, below = draw_ranges_to_subscript(I, lenstarts)
  fromarray = draw_index(int64, lenarray, below, wrap=True, faulty=True)
definition: |
  for i in range(lenstarts):
      length = fromstops[i] - fromstarts[i]
      if fromstops[i] < fromstarts[i]:
          fail("stops[i] < starts[i]", at=i)
      if length != 0 and fromstops[i] > lencontent:
          fail("stops[i] > len(content)", at=i)
      for j in range(lenarray):
          if not -length <= fromarray[j] < length:
              fail("index out of range", at=i, attempt=fromarray[j])
          tocarry[i * lenarray + j] = fromstarts[i] + from_start(fromarray[j], length)
          toadvanced[i * lenarray + j] = j
ensures: |
  for k in range(len(tocarry)):
      i, p, x = k // lenarray, tocarry[k], fromarray[toadvanced[k]]
      assert toadvanced[k] == k % lenarray
      assert fromstarts[i] <= p < fromstops[i] <= lencontent
      assert x == p - fromstarts[i] or x == p - fromstops[i]
tests:
  - name: a negative subscript counts from each list's end
    inputs: {fromstarts: [4, 0], fromstops: [7, 2], fromarray: [-1, 0], lenstarts: 2, lenarray: 2,
             lencontent: 7}
    outputs: {tocarry: [6, 4, 1, 0], toadvanced: [0, 1, 0, 1]}
  - name: the first list that is too short is reported, with its first bad subscript
    inputs: {fromstarts: [4, 0], fromstops: [7, 2], fromarray: [0, -3, 2], lenstarts: 2,
             lenarray: 3, lencontent: 7}
    error: {message: index out of range, at: 1, attempt: -3}
  - name: with no subscripts the lists are still checked, except the empty ones
    inputs: {fromstarts: [9, 0], fromstops: [9, 3], fromarray: [], lenstarts: 2, lenarray: 0,
             lencontent: 2}
    error: {message: "stops[i] > len(content)", at: 1}
