name: awkward_ListOffsetArray_reduce_nonlocal_outstartsstops_64
summary: Divides `distincts` into equal blocks, and gives the range of each without its trailing -1s.
args:
  outstarts: out int64[outlength]
  outstops: out int64[outlength]
  distincts: in int64[lendistincts]
  lendistincts: int64
  outlength: int64
requires: |
  assert outlength >= 0 and lendistincts >= 0
  assert lendistincts % outlength == 0
given: |
  outlength, size = draw_grid()
  lendistincts = outlength * size
  distincts = draw_ints(int64, lendistincts, -2, 2)
  kept = draw_ints(int64, outlength, 0, size)
  for j in range(lendistincts):
      if j % size >= kept[j // size]:
          distincts[j] = -1
definition: |
  size = lendistincts // outlength
  for k in range(outlength):
      start = k * size
      outstarts[k] = start
      outstops[k] = max((j + 1 for j in range(start, start + size) if distincts[j] != -1), default=start)
ensures: |
  for k in range(outlength):
      end = outstarts[k + 1] if k + 1 < outlength else lendistincts
      assert outstarts[k] * outlength == k * lendistincts and outstarts[k] <= outstops[k] <= end
      assert outstops[k] == outstarts[k] or distincts[outstops[k] - 1] != -1
      assert all(x == -1 for x in distincts[outstops[k]:end])
tests:
  - name: only trailing entries are cut, and only -1 is absent
    inputs: {distincts: [0, 1, -1, -1, -1, -1, -1, -2, -1], lendistincts: 9, outlength: 3}
    outputs: {outstarts: [0, 3, 6], outstops: [2, 3, 8]}
  - name: with no columns every range is empty
    inputs: {distincts: [], lendistincts: 0, outlength: 2}
    outputs: {outstarts: [0, 0], outstops: [0, 0]}
